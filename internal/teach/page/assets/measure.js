// Works out the size of a box and where its cells go, without asking the browser. Boxes are set
// in a monospace font, and are as wide as the widest value that their kind ever holds.
import { NONE, allChanges, detail, forEachDetail, isHeapBlock, layoutOf, trace } from "model";
import { clamp, largest, sum } from "numbers";
import { isFold, labelInRow, shortLabel, shortType, shownText } from "words";

/** @typedef {{x: number, y: number, w: number, h: number}} Rect */

/**
 * The size of a box and the places of its cells. The forms are:
 * - scalar: a variable on a single row, with no title
 * - rows: a title, and a row for each cell, or for each array of numbers after a head with its name
 * - record: a title, and a column for each cell with its name, type and value
 * - strip: a title, and columns without types, which wrap if they are an array's
 * - tombstone: a dead object, with no cells
 * @typedef {Object} Geometry
 * @property {"scalar"|"rows"|"record"|"strip"|"tombstone"} form
 * @property {number} w
 * @property {number} h
 * @property {(Rect & {isStacked?: boolean})[]} cells a stacked one has its label above its value
 * @property {(Rect & {cell: number})[]} [heads]
 * @property {Rect} [addressLine]
 */

// In pixels. They agree with diagram.css.
export const ROW_HEIGHT = 20;
export const SMALL_LINE_HEIGHT = 13;
const STACKED_HEIGHT = ROW_HEIGHT + SMALL_LINE_HEIGHT;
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

const ADDRESS_WIDTH = "0x7ffc00000000".length * SMALL_CHAR_WIDTH + 2 * PADDING;

/** @typedef {{label: number, value: number, text: number}} Lengths text is for the values that have no arrow */

/** @type {Map<Object, Lengths>} of the longest that each cell of a layout ever shows */
let longest;

forEachDetail(() => {
  longest = new Map();
  for (const change of allChanges) {
    const cell = layoutOf(change.object).cells[change.cell];
    // A size gives way to "(freed)" at the end of a container's life, which is not worth wider columns.
    if (cell.row && change.text.startsWith("(")) continue;
    const { label, value, text } = lengthsOf(cell);
    const length = Math.min(shownText(change, change.step).length, LONGEST_VALUE);
    longest.set(cell, {
      label: Math.max(label, change.label?.length ?? 0),
      value: Math.max(value, length),
      text: change.target === NONE && change.text !== "null" ? Math.max(text, length) : text,
    });
  }
});

/** @type {(cell: Object) => Lengths} */
function lengthsOf(cell) {
  const value = cell.folded ? `+${cell.folded}`.length : "?".length;
  return longest.get(cell) ?? { label: cell.label.length, value, text: value };
}

/** @type {(length: number) => number} */
const nameWidth = (length) => Math.min(length, LONGEST_NAME) * CHAR_WIDTH;

/** @type {(type: string) => number} */
const typeWidth = (type) => Math.min(shortType(type).length, LONGEST_TYPE) * SMALL_CHAR_WIDTH;

/** @type {(id: number) => boolean} */
const showsAddress = (id) => detail.addresses && Boolean(trace.objects[id].address);

/** @type {(id: number) => number} */
function titleWidth(id) {
  const width = nameWidth(trace.objects[id].name.length) + typeWidth(layoutOf(id).type) + 3 * PADDING;
  return Math.max(width, showsAddress(id) ? ADDRESS_WIDTH : 0);
}

/** @type {(id: number) => boolean} whether an object is one row of its frame */
function isScalar(id) {
  const { cells } = layoutOf(id);
  return !isHeapBlock(id) && cells.length === 1 && !cells[0].label;
}

/** @type {(id: number) => boolean} */
function isArrayOfNumbers(id) {
  const { cells } = layoutOf(id);
  return cells.length > 0 && cells.every((cell) => cell.row === "[]");
}

/** @type {(cell: Object) => number} the width that a cell needs with its label above its value */
function columnWidth(cell) {
  const { label, value, text } = lengthsOf(cell);
  const labelLength = cell.row || isFold(cell) ? shortLabel(cell).length : Math.min(label, LONGEST_NAME);
  const contentLength = cell.isPointer ? Math.max(text, 2) : value;
  return Math.ceil(Math.max(labelLength * SMALL_CHAR_WIDTH + LABEL_PADDING, contentLength * CHAR_WIDTH + PADDING));
}

/** @type {(cells: Object[]) => Object[][]} the cells that share a row, and each other by itself */
function linesOf(cells) {
  const lines = [];
  for (const cell of cells) {
    if (cell.row && cell.row === lines.at(-1)?.[0].row) lines.at(-1).push(cell);
    else lines.push([cell]);
  }
  return lines;
}

/** @type {(cells: Object[]) => {head: number, number: number}} equal in all rows, so that their columns line up */
function widthsInRows(cells) {
  const numbers = cells.filter((cell) => cell.row);
  const headLength = largest(numbers.map((cell) => lengthsOf(cell).label - labelInRow(cell).length));
  return { head: nameWidth(headLength) + 3 * PADDING, number: largest(numbers.map(columnWidth)) };
}

/** @type {(id: number) => number} the width that an object needs with a row for each cell */
export function rowsWidth(id) {
  if (isArrayOfNumbers(id)) return titleWidth(id);
  const { cells } = layoutOf(id);
  const { head, number } = widthsInRows(cells);
  const widths = linesOf(cells).map(([cell, ...rest]) => {
    if (cell.row) return head + (1 + rest.length) * number;
    const nameLength = isScalar(id) ? trace.objects[id].name.length : lengthsOf(cell).label;
    const labelWidth = nameLength > 0 ? nameWidth(nameLength) + typeWidth(cell.type) : 0;
    const dotRoom = cell.isPointer ? DOT_ROOM : 0;
    return labelWidth + lengthsOf(cell).value * CHAR_WIDTH + dotRoom + 4 * PADDING;
  });
  return Math.ceil(largest([titleWidth(id), ...widths]));
}

/** @type {(count: number, area: {x: number, y: number, w: number}, perRow: number) => Rect[]} equal cells that wrap */
const gridOf = (count, { x, y, w }, perRow) =>
  Array.from({ length: count }, (_, i) => ({
    x: x + ((i % perRow) * w) / perRow,
    y: y + Math.floor(i / perRow) * STACKED_HEIGHT,
    w: w / perRow,
    h: STACKED_HEIGHT,
    isStacked: true,
  }));

/** @type {(id: number, w: number) => Geometry} a row for each cell, or for each array of numbers */
function inRows(id, w) {
  const lines = linesOf(layoutOf(id).cells);
  const { head, number } = widthsInRows(layoutOf(id).cells);
  const mostInRow = largest(lines.map((line) => line.length));
  const perRow = clamp(Math.floor((w - head) / number), 1, mostInRow);
  const cells = [];
  const heads = [];
  let y = isScalar(id) ? 0 : ROW_HEIGHT;
  for (const line of lines) {
    if (line[0].row) {
      heads.push({ x: 0, y, w: head, h: STACKED_HEIGHT, cell: cells.length });
      cells.push(...gridOf(line.length, { x: head, y, w: w - head }, perRow));
    } else {
      cells.push({ x: 0, y, w, h: ROW_HEIGHT });
    }
    y = cells.at(-1).y + cells.at(-1).h;
  }
  return { form: isScalar(id) ? "scalar" : "rows", w, h: y, cells, heads };
}

/** @type {(id: number, options: {room: number, fillsRoom: boolean}) => Geometry} equal cells, which wrap */
function inGrid(id, { room, fillsRoom }) {
  const { cells } = layoutOf(id);
  const cellWidth = largest(cells.map(columnWidth));
  const perRow = clamp(Math.floor(room / cellWidth), 1, cells.length);
  const w = fillsRoom ? room : Math.max(perRow * cellWidth, titleWidth(id));
  const rects = gridOf(cells.length, { x: 0, y: ROW_HEIGHT, w }, perRow);
  return { form: "strip", w, h: rects.at(-1).y + STACKED_HEIGHT, cells: rects };
}

/** @type {(id: number, options: {showsTypes: boolean}) => Geometry} a column for each cell */
function inColumns(id, { showsTypes }) {
  const widths = layoutOf(id).cells.map((cell) => {
    const typeRoom = showsTypes ? typeWidth(cell.type) + PADDING : 0;
    return Math.max(columnWidth(cell), typeRoom);
  });
  const total = sum(widths);
  const w = Math.max(total, titleWidth(id));
  const cellHeight = STACKED_HEIGHT + (showsTypes ? SMALL_LINE_HEIGHT : 0);
  const cells = [];
  let x = 0;
  for (const width of widths) {
    const stretchedWidth = (width * w) / total;
    cells.push({ x, y: ROW_HEIGHT, w: stretchedWidth, h: cellHeight, isStacked: true });
    x += stretchedWidth;
  }
  return { form: showsTypes ? "record" : "strip", w, h: ROW_HEIGHT + cellHeight, cells };
}

/** @type {(geometry: Geometry, y: number) => Geometry} with a line for the address, which moves what is below it */
function withAddressLine(geometry, y) {
  const { w, h, cells, heads = [] } = geometry;
  const moved = (rect) => (rect.y < y ? rect : { ...rect, y: rect.y + SMALL_LINE_HEIGHT });
  const addressLine = { x: 0, y, w, h: SMALL_LINE_HEIGHT };
  return { ...geometry, h: h + SMALL_LINE_HEIGHT, cells: cells.map(moved), heads: heads.map(moved), addressLine };
}

/** @type {(id: number, geometry: Geometry) => Geometry} */
const withDetail = (id, geometry) => (showsAddress(id) ? withAddressLine(geometry, ROW_HEIGHT) : geometry);

/** @type {(id: number, width: number) => Geometry} of a local or a global */
export const variableGeometry = (id, width) =>
  withDetail(id, isArrayOfNumbers(id) ? inGrid(id, { room: width, fillsRoom: true }) : inRows(id, width));

/**
 * Measures a heap block. Cells lie side by side in the nodes of a tree. To save height, they also do
 * in a dense scene, if no cell but the last is a pointer. A pointer's address needs a row.
 * @type {(id: number, options: {isTreeNode: boolean, isDense: boolean}) => Geometry}
 */
export function blockGeometry(id, { isTreeNode, isDense }) {
  if (isArrayOfNumbers(id)) return withDetail(id, inGrid(id, { room: STRIP_WIDTH, fillsRoom: false }));
  const { cells } = layoutOf(id);
  const onlyLastMayPoint = cells.slice(0, -1).every((cell) => !cell.isPointer);
  const prefersColumns = (isTreeNode || (isDense && onlyLastMayPoint)) && !detail.addresses;
  const fitsColumns = cells.length > 1 && cells.length <= MOST_COLUMNS && !cells.some((cell) => cell.row);
  if (prefersColumns && fitsColumns) return inColumns(id, { showsTypes: !isDense });
  return withDetail(id, inRows(id, rowsWidth(id)));
}

/** @type {(w: number) => Geometry} */
export function tombstoneGeometry(w) {
  const geometry = { form: "tombstone", w, h: TOMBSTONE_HEIGHT, cells: [], heads: [] };
  return detail.addresses ? withAddressLine(geometry, TOMBSTONE_HEIGHT - LABEL_PADDING) : geometry;
}

/** @type {(text: string, width: number) => string[]} the lines of a text in small print */
export function wrapSmall(text, width) {
  const most = Math.floor((width - 2 * PADDING) / SMALL_CHAR_WIDTH);
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?= |$)|\\S{${most}}`, "g"));
}
