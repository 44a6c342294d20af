// Indexes what points at each object, and when.
import { NONE, changes, endOf, layoutOf, trace, valueAt } from "model";

/** @typedef {{from: number, to: number}} Period steps up to but not including `to` */
/** @typedef {Period & {source: number, cell: number, target: number}} Pointer one value of a pointer cell */

/** @type {(a: Period, b: Period) => boolean} */
export const overlap = (a, b) => a.from < b.to && b.from < a.to;

/** @returns {Pointer[][]} by target */
function indexPointers() {
  const byTarget = trace.objects.map(() => []);
  const currentByObjectAndCell = trace.objects.map(() => []);
  for (const { step, object, cell, target } of changes) {
    const current = currentByObjectAndCell[object];
    // A pointer lasts until its cell is overwritten, or else as long as its object.
    if (current[cell]) current[cell].to = step;
    if (target === NONE) {
      current[cell] = undefined;
    } else {
      current[cell] = { source: object, cell, target, from: step, to: endOf(trace.objects[object]) };
      byTarget[target].push(current[cell]);
    }
  }
  return byTarget;
}

/** Every pointer of the run, by the id of its target. */
export const pointersTo = indexPointers();

/** @type {(id: number, step: number) => number[]} the ids of what an object points at */
export function targetsOf(id, step) {
  const targets = layoutOf(id).cells.map((_, cell) => valueAt(id, cell, step)?.target ?? NONE);
  return targets.filter((target) => target !== NONE);
}
