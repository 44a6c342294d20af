// Gives each offset in the heap a position in the allocator's panel, which is the same at every step.
//
// A byte is one unit long. But the room for sbrk, or one huge block, would leave all the rest too small to see.
// So a range that dwarfs the others, and in which nothing ever begins or ends, is shortened.
import { edges } from "addresses";
import { countUpTo } from "model";
import { ascending } from "numbers";

const DWARFS_FROM = 8; // times the length of all the shorter ranges together
const SHORTEST_TO_SHORTEN = 1024; // bytes
const LEAST_SHORTENED_LENGTH = 128;

/** @typedef {{offset: number, position: number, scale: number}} Mark the scale holds up to the next mark */

/** @returns {Mark[]} in order of offset; the last is the end of the heap's picture */
function placeMarks() {
  const offsets = [...new Set([0, ...edges])].sort(ascending);
  const sizes = offsets.slice(1).map((end, i) => end - offsets[i]);
  const scales = chooseScales(sizes);
  const marks = [{ offset: 0, position: 0, scale: 1 }];
  for (const size of sizes) {
    const last = marks.at(-1);
    last.scale = scales.get(size);
    marks.push({ offset: last.offset + size, position: last.position + size * last.scale, scale: 1 });
  }
  return marks;
}

/** @type {(sizes: number[]) => Map<number, number>} by size; ranges of similar sizes keep their proportions */
function chooseScales(sizes) {
  const scales = new Map();
  let scale = 1;
  let total = 0;
  let previous = 0;
  for (const size of sizes.toSorted(ascending)) {
    const dwarfs = total > 0 && size >= SHORTEST_TO_SHORTEN && size * scale > DWARFS_FROM * total;
    // It is still plainly the longest so far, and has room for a label.
    if (dwarfs) scale = Math.max(2 * previous, total / 2, LEAST_SHORTENED_LENGTH) / size;
    scales.set(size, scale);
    previous = size * scale;
    total += previous;
  }
  return scales;
}

const marks = placeMarks();

/** @type {(key: "offset"|"position", value: number) => Mark} the last at or below a value */
const markBelow = (key, value) => marks[countUpTo(marks, value, (mark) => mark[key]) - 1];

export const rulerLength = marks.at(-1).position;

/** @type {(offset: number) => number} */
export function positionOf(offset) {
  const mark = markBelow("offset", offset);
  return mark.position + (offset - mark.offset) * mark.scale;
}

/** @type {(position: number) => number|undefined} there is none inside a shortened range */
export function offsetAt(position) {
  const mark = markBelow("position", position);
  return mark.scale === 1 ? mark.offset + Math.round(position - mark.position) : undefined;
}

/** @type {(range: {start: number, end: number}) => number} */
export const lengthOf = ({ start, end }) => positionOf(end) - positionOf(start);

/** @type {(range: {start: number, end: number}) => boolean} the margin is for rounding */
export const isShortened = (range) => lengthOf(range) < range.end - range.start - 1;
