// Looks up the state at any step. The form of the data is that of Go's package trace.
// A step is one IR instruction of the program's own, which the manual calls a moment.
// An object's id is its index in trace.objects.
import { byId } from "dom";
import { ascending } from "numbers";

/** @typedef {{born: number, died: number}} Life */
/**
 * @typedef {Object} Change
 * @property {number} step
 * @property {number} object
 * @property {number} cell
 * @property {string} text
 * @property {number} target
 * @property {number} offset
 * @property {string} [address] of a pointer that has no target
 * @property {string} [label] in place of its cell's
 * @property {number} [literal] the string literal whose text a pointer shows, in place of a target
 */
/** @typedef {{step: number, object: number, cell: number, block: number, from: number, to: number}} Seat */

/** Stands for no step and for no index. */
export const NONE = -1;

/** The text of a cell that was never written, or is a copy of such a one. */
export const UNWRITTEN = "?";

// Go writes an empty list as null.
export const trace = JSON.parse(byId("trace").textContent, (_, value) => value ?? []);

export const lastStep = Math.max(0, trace.steps.length - 1);

/**
 * Counts the items that come at or before a step, by binary search.
 * @template T
 * @param {T[]} items in order of step
 * @param {number} step
 * @param {(item: T) => number} stepOf
 * @returns {number}
 */
export function countUpTo(items, step, stepOf = (item) => item) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stepOf(items[middle]) <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Returns the last item that comes at or before a step.
 * @template {{step: number}} T
 * @param {T[]} items in order of step
 * @param {number} step
 * @returns {T|undefined}
 */
export function latestAt(items, step) {
  const count = countUpTo(items, step, (item) => item.step);
  return items[count - 1];
}

/** @type {(id: number) => boolean} */
export const isHeapBlock = (id) => trace.objects[id].region === "heap";

/** @type {(life: Life) => number} the first step after a life, which may be just past the last step */
export const endOf = (life) => (life.died === NONE ? lastStep + 1 : life.died);

/** @type {(life: Life, step: number) => boolean} */
export const isAlive = (life, step) => life.born <= step && (life.died === NONE || step < life.died);

/** @type {(object: {lost: number}, step: number) => boolean} */
export const isLost = (object, step) => object.lost !== NONE && object.lost <= step;

/** @type {(lives: Life[], step: number) => number[]} */
function aliveAmong(lives, step) {
  const ids = [];
  for (let id = 0; id < lives.length && lives[id].born <= step; id++) {
    if (isAlive(lives[id], step)) ids.push(id);
  }
  return ids;
}

/** @type {(step: number) => number[]} the ids of the objects alive, oldest first */
export const objectsAt = (step) => aliveAmong(trace.objects, step);

/** @type {(step: number) => number[]} the ids of the stacks alive, oldest first */
export const stacksAt = (step) => aliveAmong(trace.stacks, step);

/** Whether the run has threads or contexts. */
export const hasSeveralStacks = trace.stacks.length > 1;

/** @type {(step: number) => number} the id of the stack that runs */
export const runningStackAt = (step) => latestAt(trace.turns, step)?.stack ?? 0;

/** @type {(stack: number, step: number) => {owner: string, activity: string}} */
export const stackStateAt = (stack, step) => latestAt(trace.stacks[stack].states, step);

/** @type {(step: number) => boolean} whether a step is on another stack than the one before it */
export const beginsTurn = (step) => step > 0 && runningStackAt(step) !== runningStackAt(step - 1);

/** @type {(frame: number) => number} the id of a frame's stack, or NONE for no frame */
export const stackOf = (frame) => (frame === NONE ? NONE : (trace.frames[frame].stack ?? 0));

/** @type {(step: number, stack?: number) => number[]} the ids of a stack's frames that are alive, outermost first */
export const framesAt = (step, stack = runningStackAt(step)) =>
  aliveAmong(trace.frames, step).filter((id) => stackOf(id) === stack);

/** @type {(step: number) => {function: string, file: number, line: number, ir: number}|undefined} */
export const placeAt = (step) => trace.places[trace.steps[step]];

/** What the reader has asked to see. The cells of boxes depend on it, and so does all that is worked out from them. */
export const detail = { internals: false, addresses: false };

export const hasInternals =
  trace.objects.some((object) => object.isConstant) ||
  trace.layouts.some(({ cells }) => cells.some((cell) => cell.isInternal));

/** @type {(() => void)[]} */
const preparations = [];

/** @param {() => void} prepare is called now, and whenever the detail changes, after those of imported modules */
export function forEachDetail(prepare) {
  preparations.push(prepare);
  prepare();
}

/** @param {keyof detail} name */
export function toggleDetail(name) {
  detail[name] = !detail[name];
  for (const prepare of preparations) prepare();
}

/** @type {{type: string, start?: number, cells: Object[]}[]} with only the cells that are shown */
let layouts;

/** @type {(id: number) => {type: string, start?: number, cells: Object[]}} */
export const layoutOf = (id) => layouts[trace.objects[id].layout];

/** @type {Change[]} of the cells that are shown, in any object */
export let allChanges;

/** @type {Change[]} without those within the blocks of containers, unless internals are shown */
export let changes;

/** @type {Seat[]} */
export let seats;

/** @type {Change[][][]} by object and cell */
let histories;

/** @type {(fields: Array, cell: number) => Change} */
function changeOf([step, object, , text, target = NONE, offset = 0, address, label], cell) {
  const change = { step, object, cell, text, target, offset, address, label };
  const showsLiteral = target !== NONE && text !== "" && !detail.internals;
  return showsLiteral ? { ...change, target: NONE, literal: target } : change;
}

forEachDetail(() => {
  const isShown = (cell) => !(detail.internals ? cell.isElement : cell.isInternal);
  layouts = trace.layouts.map((layout) => ({ ...layout, cells: layout.cells.filter(isShown) }));
  const indices = trace.layouts.map(({ cells }, i) => cells.map((cell) => layouts[i].cells.indexOf(cell)));
  const indexOf = ([, object, cell]) => indices[trace.objects[object].layout][cell] ?? NONE;
  const isOfShownCell = (fields) => indexOf(fields) !== NONE;

  allChanges = trace.changes.filter(isOfShownCell).map((fields) => changeOf(fields, indexOf(fields)));
  changes = allChanges.filter(({ object }) => detail.internals || !trace.objects[object].container);
  seats = trace.seats.filter(isOfShownCell).map((fields) => {
    const [step, object, , block, from, to] = fields;
    return { step, object, cell: indexOf(fields), block, from, to };
  });
  histories = trace.objects.map(() => []);
  for (const change of allChanges) {
    const historyByCell = histories[change.object];
    historyByCell[change.cell] ??= [];
    historyByCell[change.cell].push(change);
  }
});

/** @type {(cell: Object, change?: Change) => boolean} whether a cell is for an element that there is not just now */
export const isAbsent = (cell, change) =>
  Boolean(cell.isElement) && (!change || (!change.text && change.target === NONE));

/** @type {(id: number, cell: number, step: number) => Change|undefined} the change that gave a cell its value */
export function valueAt(id, cell, step) {
  const history = histories[id][cell] ?? [];
  return latestAt(history, step);
}

/** @type {(steps: number[]) => number[]} without repeats, and without NONE */
const inOrder = (steps) => [...new Set(steps)].filter((step) => step >= 0).sort(ascending);

const blocks = trace.objects.filter((object) => object.region === "heap");

/** The steps at which each kind of event shows, in order. */
export const events = {
  allocation: inOrder(blocks.map((block) => block.born)),
  free: inOrder(blocks.filter((block) => block.fate !== "collected").map((block) => block.died)),
  collection: inOrder(trace.collections.map((collection) => collection.step)),
  leak: inOrder(blocks.map((block) => block.lost)),
  warning: inOrder(trace.warnings.map((warning) => warning.step)),
  fault: trace.end.kind === "fault" ? [lastStep] : [],
};
