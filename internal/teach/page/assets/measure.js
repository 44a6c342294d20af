// Works out the size of a box and where its cells go, without asking the browser. Boxes are set
// in a monospace font, and are as wide as the widest value that their kind ever holds.
import { changes, isHeapBlock, layoutOf, trace } from "model";
import { clamp, largest, sum } from "numbers";
import { shortType, valueText } from "words";

/** @typedef {{x: number, y: number, w: number, h: number}} Rect */

/**
 * The size of a box and the places of its cells. The forms are:
 * - scalar: a variable on a single row, with no title
 * - rows: a title, and a row for each cell
 * - record: a title, and a column for each cell with its name, type and value
 * - strip: a title, and columns without types, which wrap if they are an array's
 * - tombstone: a dead object, with no cells
 * @typedef {{form: "scalar"|"rows"|"record"|"strip"|"tombstone", w: number, h: number, cells: Rect[]}} Geometry
 */

// In pixels. They agree with diagram.css.
export const ROW_HEIGHT = 20;
export const SMALL_LINE_HEIGHT = 13;
const TOMBSTONE_HEIGHT = 36;
const CHAR_WIDTH = 7.9;
const SMALL_CHAR_WIDTH = 6.1;
const PADDING = 7;
const LABEL_PADDING = 3;
const DOT_ROOM = 16; // for the start of a pointer's arrow
const STRIP_WIDTH = 340;

// In characters.
const LONGEST_VALUE = 24;
const LONGEST_NAME = 18;
const LONGEST_TYPE = 16;

const MOST_COLUMNS = 6;

/** Matches the label of an array's element, such as "[2]" or "[2][0]". */
const ELEMENT_LABEL = /^(\[\d+\])+$/;

/** @returns {number[][]} the length of the longest text that a cell ever shows, by layout and cell */
function findValueLengths() {
  const lengthWithoutValue = (cell) => (cell.folded ? `+${cell.folded}`.length : "?".length);
  const byLayout = trace.layouts.map(({ cells }) => cells.map(lengthWithoutValue));
  for (const change of changes) {
    const byCell = byLayout[trace.objects[change.object].layout];
    const length = Math.min(valueText(change).length, LONGEST_VALUE);
    byCell[change.cell] = Math.max(byCell[change.cell], length);
  }
  return byLayout;
}

const valueLengths = findValueLengths();

/** @type {(name: string) => number} */
const nameWidth = (name) => Math.min(name.length, LONGEST_NAME) * CHAR_WIDTH;

/** @type {(type: string) => number} */
const typeWidth = (type) => Math.min(shortType(type).length, LONGEST_TYPE) * SMALL_CHAR_WIDTH;

/** @type {(id: number, cell: number) => number} */
const valueWidth = (id, cell) => valueLengths[trace.objects[id].layout][cell] * CHAR_WIDTH;

/** @type {(id: number) => number} */
const titleWidth = (id) => nameWidth(trace.objects[id].name) + typeWidth(layoutOf(id).type) + 3 * PADDING;

/** @type {(id: number) => boolean} whether an object is one row of its frame */
function isScalar(id) {
  const { cells } = layoutOf(id);
  return !isHeapBlock(id) && cells.length === 1 && !cells[0].label;
}

/** @type {(id: number) => boolean} */
function isArrayOfNumbers(id) {
  const { cells } = layoutOf(id);
  const isNumberElement = (cell) => ELEMENT_LABEL.test(cell.label) && !cell.isPointer;
  return cells.length > 1 && cells.every((cell) => cell.folded || isNumberElement(cell));
}

/** @type {(id: number) => number} the width that an object needs with a row for each cell */
export function rowsWidth(id) {
  if (isArrayOfNumbers(id)) return titleWidth(id);
  const widths = layoutOf(id).cells.map((cell, i) => {
    const name = isScalar(id) ? trace.objects[id].name : cell.label;
    const labelWidth = name ? nameWidth(name) + typeWidth(cell.type) : 0;
    const dotRoom = cell.isPointer ? DOT_ROOM : 0;
    return labelWidth + valueWidth(id, i) + dotRoom + 4 * PADDING;
  });
  return Math.ceil(largest([titleWidth(id), ...widths]));
}

/** @type {(id: number, w: number) => Geometry} a row for each cell */
function inRows(id, w) {
  const top = isScalar(id) ? 0 : ROW_HEIGHT;
  const cells = layoutOf(id).cells.map((_, i) => ({ x: 0, y: top + i * ROW_HEIGHT, w, h: ROW_HEIGHT }));
  return { form: isScalar(id) ? "scalar" : "rows", w, h: top + cells.length * ROW_HEIGHT, cells };
}

/** @type {(id: number, cell: number) => number} the width that a cell needs with its label above its value */
function columnWidth(id, cell) {
  const { label, folded, isPointer } = layoutOf(id).cells[cell];
  const labelWidth = folded ? 0 : Math.min(label.length, LONGEST_NAME) * SMALL_CHAR_WIDTH + LABEL_PADDING;
  const contentWidth = isPointer ? 2 * CHAR_WIDTH : valueWidth(id, cell);
  return Math.ceil(Math.max(labelWidth, contentWidth + PADDING));
}

/** @type {(id: number, options: {room: number, fillsRoom: boolean}) => Geometry} equal cells, which wrap */
function inGrid(id, { room, fillsRoom }) {
  const { cells } = layoutOf(id);
  const cellWidth = largest(cells.map((_, i) => columnWidth(id, i)));
  const perRow = clamp(Math.floor(room / cellWidth), 1, cells.length);
  const w = fillsRoom ? room : Math.max(perRow * cellWidth, titleWidth(id));
  const cellHeight = ROW_HEIGHT + SMALL_LINE_HEIGHT;
  const rects = cells.map((_, i) => {
    const row = Math.floor(i / perRow);
    const column = i % perRow;
    return { x: (column * w) / perRow, y: ROW_HEIGHT + row * cellHeight, w: w / perRow, h: cellHeight };
  });
  return { form: "strip", w, h: rects.at(-1).y + cellHeight, cells: rects };
}

/** @type {(id: number, options: {showsTypes: boolean}) => Geometry} a column for each cell */
function inColumns(id, { showsTypes }) {
  const widths = layoutOf(id).cells.map((cell, i) => {
    const typeRoom = showsTypes ? typeWidth(cell.type) + PADDING : 0;
    return Math.max(columnWidth(id, i), typeRoom);
  });
  const total = sum(widths);
  const w = Math.max(total, titleWidth(id));
  const cellHeight = ROW_HEIGHT + SMALL_LINE_HEIGHT * (showsTypes ? 2 : 1);
  const cells = [];
  let x = 0;
  for (const width of widths) {
    const stretchedWidth = (width * w) / total;
    cells.push({ x, y: ROW_HEIGHT, w: stretchedWidth, h: cellHeight });
    x += stretchedWidth;
  }
  return { form: showsTypes ? "record" : "strip", w, h: ROW_HEIGHT + cellHeight, cells };
}

/** @type {(id: number, width: number) => Geometry} of a local or a global */
export function variableGeometry(id, width) {
  return isArrayOfNumbers(id) ? inGrid(id, { room: width, fillsRoom: true }) : inRows(id, width);
}

/**
 * Measures a heap block. Cells lie side by side in the nodes of a tree. To save height, they also do
 * in a dense scene, if no cell but the last is a pointer.
 * @type {(id: number, options: {isTreeNode: boolean, isDense: boolean}) => Geometry}
 */
export function blockGeometry(id, { isTreeNode, isDense }) {
  if (isArrayOfNumbers(id)) return inGrid(id, { room: STRIP_WIDTH, fillsRoom: false });
  const { cells } = layoutOf(id);
  const onlyLastMayPoint = cells.slice(0, -1).every((cell) => !cell.isPointer);
  const prefersColumns = isTreeNode || (isDense && onlyLastMayPoint);
  const fitsColumns = cells.length > 1 && cells.length <= MOST_COLUMNS;
  if (prefersColumns && fitsColumns) return inColumns(id, { showsTypes: !isDense });
  return inRows(id, rowsWidth(id));
}

/** @type {(w: number) => Geometry} */
export const tombstoneGeometry = (w) => ({ form: "tombstone", w, h: TOMBSTONE_HEIGHT, cells: [] });

/** @type {(text: string, width: number) => string[]} the lines of a text in small print */
export function wrapSmall(text, width) {
  const most = Math.floor((width - 2 * PADDING) / SMALL_CHAR_WIDTH);
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?= |$)|\\S{${most}}`, "g"));
}
