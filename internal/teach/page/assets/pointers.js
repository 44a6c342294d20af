// Knows what points at each object, and when.
import { NONE, changes, lastStep, trace } from "model";

/** @typedef {{from: number, to: number}} Period steps up to but not including `to` */
/** @typedef {Period & {source: number, cell: number, target: number}} Pointer */

/** @type {(life: import("model").Life) => number} the first step after a life */
export const endOf = (life) => (life.died === NONE ? lastStep + 1 : life.died);

/** @type {(a: Period, b: Period) => boolean} */
export const overlap = (a, b) => a.from < b.to && b.from < a.to;

/** @type {Pointer[][]} by target */
export const pointersTo = trace.objects.map(() => []);

/** @type {Pointer[][]} by object and cell */
const latest = trace.objects.map(() => []);
for (const { step, object, cell, target } of changes) {
  if (latest[object][cell]) latest[object][cell].to = step;
  latest[object][cell] = undefined;
  if (target === NONE) continue;
  latest[object][cell] = { source: object, cell, target, from: step, to: endOf(trace.objects[object]) };
  pointersTo[target].push(latest[object][cell]);
}
