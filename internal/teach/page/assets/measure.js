// Works out the size of a box and where its cells go, without asking the browser. Boxes are set
// in a monospace font, and are as wide as the widest value that their kind ever holds.
import { changes, layoutOf, trace } from "model";
import { shortType, valueText } from "words";

/** @typedef {{x: number, y: number, w: number, h: number}} Rect */
/** @typedef {{form: "scalar"|"rows"|"record"|"strip"|"tombstone", w: number, h: number, cells: Rect[]}} Shape */

export const ROW = 20;
const [CHAR, SMALL_CHAR, SMALL_LINE] = [7.9, 6.1, 13];
const [PADDING, PORT] = [7, 16];
const [LONGEST_VALUE, LONGEST_NAME, LONGEST_TYPE] = [24, 18, 16];
const STRIP_WIDTH = 340;
const MOST_COLUMNS = 6;

/** @type {number[][]} in characters, by layout and cell */
const longest = trace.layouts.map(({ cells }) => cells.map((cell) => (cell.folded ? `+${cell.folded}`.length : 1)));
for (const change of changes) {
  const lengths = longest[trace.objects[change.object].layout];
  lengths[change.cell] = Math.max(lengths[change.cell], Math.min(valueText(change).length, LONGEST_VALUE));
}

/** @type {(numbers: number[]) => number} */
export const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

/** @type {(name: string) => number} */
const nameWidth = (name) => Math.min(name.length, LONGEST_NAME) * CHAR;

/** @type {(type: string) => number} */
const typeWidth = (type) => Math.min(shortType(type).length, LONGEST_TYPE) * SMALL_CHAR;

/** @type {(id: number, cell: number) => number} */
const valueWidth = (id, cell) => longest[trace.objects[id].layout][cell] * CHAR;

/** @type {(id: number) => number} */
const titleWidth = (id) => nameWidth(trace.objects[id].name) + typeWidth(layoutOf(id).type) + 3 * PADDING;

/** @type {(id: number) => boolean} whether an object is one row of its frame */
const isScalar = (id) =>
  trace.objects[id].region !== "heap" && layoutOf(id).cells.length === 1 && !layoutOf(id).cells[0].label;

/** @type {(id: number) => boolean} */
const isArrayOfNumbers = (id) =>
  layoutOf(id).cells.length > 1 && layoutOf(id).cells.every((cell) => cell.folded || (/^(\[\d+\])+$/.test(cell.label) && !cell.isPointer));

/** @type {(id: number) => number} the width that an object needs with a row for each cell */
export function rowsWidth(id) {
  const { cells } = layoutOf(id);
  if (isArrayOfNumbers(id)) return titleWidth(id);
  const name = isScalar(id) ? trace.objects[id].name : "";
  const rows = cells.map((cell, i) =>
    (name || cell.label ? nameWidth(name || cell.label) + typeWidth(cell.type) : 0) +
    valueWidth(id, i) + (cell.isPointer ? PORT : 0) + 4 * PADDING);
  return Math.ceil(largest([titleWidth(id), ...rows]));
}

/** @type {(id: number, w: number) => Shape} a row for each cell */
function rows(id, w) {
  const top = isScalar(id) ? 0 : ROW;
  const cells = layoutOf(id).cells.map((_, i) => ({ x: 0, y: top + i * ROW, w, h: ROW }));
  return { form: isScalar(id) ? "scalar" : "rows", w, h: top + cells.length * ROW, cells };
}

/** @type {(id: number, cell: number) => number} */
function columnWidth(id, cell) {
  const { label, folded, isPointer } = layoutOf(id).cells[cell];
  const labelWidth = folded ? 0 : Math.min(label.length, LONGEST_NAME) * SMALL_CHAR + 3;
  return Math.ceil(Math.max(labelWidth, (isPointer ? 2 * CHAR : valueWidth(id, cell)) + PADDING));
}

/** @type {(id: number, room: number, fills: boolean) => Shape} equal cells, which wrap */
function strip(id, room, fills) {
  const { cells } = layoutOf(id);
  const least = largest(cells.map((_, i) => columnWidth(id, i)));
  const across = Math.max(1, Math.min(cells.length, Math.floor(room / least)));
  const w = fills ? room : Math.max(across * least, titleWidth(id));
  const h = ROW + SMALL_LINE;
  const rects = cells.map((_, i) => ({ x: ((i % across) * w) / across, y: ROW + Math.floor(i / across) * h, w: w / across, h }));
  return { form: "strip", w, h: rects.at(-1).y + h, cells: rects };
}

/** @type {(id: number, hasTypes: boolean) => Shape} a column for each cell, with or without a line for its type */
function record(id, hasTypes) {
  const widths = layoutOf(id).cells.map((cell, i) => Math.max(columnWidth(id, i), hasTypes ? typeWidth(cell.type) + PADDING : 0));
  const total = widths.reduce((a, b) => a + b, 0);
  const w = Math.max(total, titleWidth(id));
  const h = ROW + SMALL_LINE * (hasTypes ? 2 : 1);
  let x = 0;
  const cells = widths.map((width) => {
    const cell = { x, y: ROW, w: (width * w) / total, h };
    x += cell.w;
    return cell;
  });
  return { form: hasTypes ? "record" : "strip", w, h: ROW + h, cells };
}

/** @type {(id: number, width: number) => Shape} of a local or a global */
export const variableShape = (id, width) => (isArrayOfNumbers(id) ? strip(id, width, true) : rows(id, width));

/**
 * @param {number} id
 * @param {{isTreeNode: boolean, isDense: boolean}} setting the nodes of a tree and blocks in numbers lie flat
 * @returns {Shape}
 */
export function blockShape(id, { isTreeNode, isDense }) {
  if (isArrayOfNumbers(id)) return strip(id, STRIP_WIDTH, false);
  const { cells } = layoutOf(id);
  const pointsOnlyOnwards = cells.slice(0, -1).every((cell) => !cell.isPointer);
  if ((isTreeNode || (isDense && pointsOnlyOnwards)) && cells.length > 1 && cells.length <= MOST_COLUMNS) return record(id, !isDense);
  return rows(id, rowsWidth(id));
}

/** @type {(w: number) => Shape} */
export const tombstoneShape = (w) => ({ form: "tombstone", w, h: 2 * ROW - 4, cells: [] });
