// Looks up the state at any step. The form of the data is that of Go's package trace.
// A step is one IR instruction of the program's own, which the manual calls a moment.
// An object's id is its index in trace.objects.
import { byId } from "dom";
import { ascending } from "numbers";

/** @typedef {{born: number, died: number}} Life */
/** @typedef {{step: number, object: number, cell: number, text: string, target: number, offset: number}} Change */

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

/** @type {(id: number) => {type: string, cells: Object[]}} */
export const layoutOf = (id) => trace.layouts[trace.objects[id].layout];

/** @type {Change[]} */
export const changes = trace.changes.map(([step, object, cell, text, target = NONE, offset = 0]) => ({
  step,
  object,
  cell,
  text,
  target,
  offset,
}));

/** @type {Change[][][]} by object and cell */
const histories = trace.objects.map(() => []);
for (const change of changes) {
  const historyByCell = histories[change.object];
  historyByCell[change.cell] ??= [];
  historyByCell[change.cell].push(change);
}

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
  fault: trace.end.kind === "fault" ? [lastStep] : [],
};
