// Looks up the state at any step. The form of the data is that of Go's package trace.
// An object's id is its index in trace.objects.
import { byId } from "dom";

/** @typedef {{born: number, died: number}} Life */
/** @typedef {{step: number, object: number, cell: number, text: string, target: number, offset: number}} Change */

export const NONE = -1;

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
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stepOf(items[middle]) <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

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

/** @type {(step: number) => number[]} the ids of the frames alive, outermost first */
export const framesAt = (step) => aliveAmong(trace.frames, step);

/** @type {(step: number) => {function: string, file: number, line: number, ir: number}|undefined} */
export const placeAt = (step) => trace.places[trace.steps[step]];

/** @type {(id: number) => {type: string, cells: Object[]}} */
export const layoutOf = (id) => trace.layouts[trace.objects[id].layout];

/** @type {Change[]} */
export const changes = trace.changes.map(([step, object, cell, text, target = NONE, offset = 0]) =>
  ({ step, object, cell, text, target, offset }));

/** @type {Change[][][]} by object and cell */
const histories = trace.objects.map(() => []);
for (const change of changes) (histories[change.object][change.cell] ??= []).push(change);

/** @type {(id: number, cell: number, step: number) => Change|undefined} the change that gave a cell its value */
export function valueAt(id, cell, step) {
  const history = histories[id][cell] ?? [];
  return history[countUpTo(history, step, (change) => change.step) - 1];
}

/** @type {(steps: number[]) => number[]} */
const inOrder = (steps) => [...new Set(steps)].filter((step) => step >= 0).sort((a, b) => a - b);

const blocks = trace.objects.filter((object) => object.region === "heap");

/** The steps at which each kind of event shows, in order. */
export const events = {
  allocation: inOrder(blocks.map((block) => block.born)),
  free: inOrder(blocks.filter((block) => block.fate !== "collected").map((block) => block.died)),
  collection: inOrder(trace.collections.map((collection) => collection.step)),
  leak: inOrder(blocks.map((block) => block.lost)),
  fault: trace.end.kind === "fault" ? [lastStep] : [],
};
