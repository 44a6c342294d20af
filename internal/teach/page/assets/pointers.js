// Indexes what points at each object, and when. That decides which of a library's objects are drawn.
import {
  NONE,
  changes,
  detail,
  endOf,
  forEachDetail,
  isAlive,
  isLost,
  lastStep,
  latestAt,
  layoutOf,
  seats,
  trace,
  valueAt,
} from "model";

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

/** @type {Pointer[][]} every pointer of the run, by the id of its target */
export let pointersTo;

/** @type {Map<number, import("model").Seat[][]>} by block, the histories of the cells that ever stand for its bytes */
let seatsByBlock;

forEachDetail(() => {
  pointersTo = indexPointers();
  seatsByBlock = new Map();
  for (const history of Map.groupBy(seats, ({ object, cell }) => `${object} ${cell}`).values()) {
    for (const block of new Set(history.map((seat) => seat.block))) {
      if (!seatsByBlock.has(block)) seatsByBlock.set(block, []);
      seatsByBlock.get(block).push(history);
    }
  }
});

/** @type {(id: number, step: number) => number[]} the ids of what an object points at */
export function targetsOf(id, step) {
  const targets = layoutOf(id).cells.map((_, cell) => valueAt(id, cell, step)?.target ?? NONE);
  return targets.filter((target) => target !== NONE);
}

/**
 * Whether an object is shown only as a part of another: a live block of a container's. One that has leaked, or that a
 * fault concerns, is what the reader has come to see.
 * @type {(id: number, step: number) => boolean}
 */
export function isInsideContainer(id, step) {
  const object = trace.objects[id];
  if (detail.internals || !object.container || !isAlive(object, step)) return false;
  return !isLost(object, step) && !(id === trace.end.culprit && step === lastStep);
}

/** @type {(id: number) => boolean} whether an object has a box or a tombstone at any step */
export function isEverDrawn(id) {
  const { container, isConstant, lost, died } = trace.objects[id];
  if (detail.internals || id === trace.end.culprit) return true;
  if (container) return lost !== NONE || (died !== NONE && pointersTo[id].some((pointer) => pointer.to > died));
  return !isConstant || pointersTo[id].length > 0;
}

/**
 * Returns the cell that shows the element which a pointer leads to, in a block that is not drawn.
 * @type {(pointer: {target: number, offset: number}, step: number) => import("model").Seat|undefined}
 */
export function seatOf({ target, offset }, step) {
  if (!isInsideContainer(target, step)) return undefined;
  const current = (seatsByBlock.get(target) ?? []).map((history) => latestAt(history, step));
  return current.findLast(
    (seat) =>
      seat?.block === target && seat.from <= offset && offset < seat.to && isAlive(trace.objects[seat.object], step),
  );
}
