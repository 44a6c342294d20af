// Turns names, numbers and values into the words that the page shows.
import { NONE, detail, layoutOf, trace, valueAt } from "model";
import { player } from "player";
import { seatOf } from "pointers";

/** @type {(n: number) => string} */
export const formatNumber = new Intl.NumberFormat("en").format;

/** @type {(address: number) => string} as printf's %p shows it */
export const formatAddress = (address) => `0x${address.toString(16)}`;

/** @type {(n: number, noun: string) => string} */
export const counted = (n, noun) => `${formatNumber(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @type {(type: string) => string} */
export const shortType = (type) =>
  type.replace(/\b(struct|class|union|enum|const) |\bstd::/g, "").replaceAll(" *", "*");

/** @type {(text: string) => string} */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(id: number) => string} such as "head", "heap #2", or "heap #3 (of names)" for a container's block */
export function nameOf(id) {
  const { region, name, container } = trace.objects[id];
  if (container) return `heap ${name} (of ${container})`;
  return region === "heap" ? `heap ${name}` : name;
}

/** @type {(id: number, cell: number, step: number) => string} a map's entry goes by the key that it has at the step */
export const labelAt = (id, cell, step) => valueAt(id, cell, step)?.label || layoutOf(id).cells[cell].label;

/** Matches the end of the label of a cell in a row of numbers, which is all that tells it from the others. */
const PLACE_IN_ROW = /(\[[^[]*\]|\.?size)$/;

/** @type {(cell: Object) => string} such as "[2]" for "grid[1][2]" */
export const labelInRow = ({ label }) => label.match(PLACE_IN_ROW)[0].replace(".", "");

/** @type {(id: number, cell: number, step: number) => string} the rest of such a label, which heads the row */
export const headOf = (id, cell, step) => labelAt(id, cell, step).replace(PLACE_IN_ROW, "");

/** @type {(cell: Object) => boolean} whether a cell stands for parts that are not shown */
export const isFold = (cell) => /…\]?$/.test(cell.label);

/** @type {(cell: Object, label?: string) => string} as its box shows it */
export function shortLabel(cell, label = cell.label) {
  if (isFold(cell)) return "…";
  return cell.row ? labelInRow(cell) : label;
}

/** @type {(id: number, cell: number, step?: number) => string} such as "head", "scores[2]" or "#3.next" */
export function cellName(id, cell, step = player.step) {
  const label = labelAt(id, cell, step);
  if (!label) return nameOf(id);
  const separator = label.startsWith("[") ? "" : ".";
  return trace.objects[id].name + separator + label;
}

/** @type {(block: {isCollectable?: boolean}) => string} the word for a block that nothing leads to */
export const lossOf = (block) => (block.isCollectable ? "garbage" : "leaked");

/** @type {(change: import("model").Change, step?: number) => string} such as "#3", "&scores[2]" or "text+5 B" */
export function valueText(change, step = change.step) {
  const { text, target, offset } = change;
  if (target === NONE || text) return text;
  const seat = seatOf(change, step);
  if (seat) return `&${cellName(seat.object, seat.cell, step)}`;
  const { name } = trace.objects[target];
  const { start = 0, cells } = layoutOf(target);
  if (offset === 0 || offset === start) return name;
  const cell = cells.findIndex((each) => each.offset === offset && !each.folded && !each.isElement);
  if (cell !== NONE) {
    const whole = cellName(target, cell, step);
    const isSizeOfContainer = !cells[cell].type;
    return `&${isSizeOfContainer ? whole.replace(/\.size$/, "") : whole}`;
  }
  const plus = offset > 0 ? "+" : "";
  return `${name}${plus}${offset} B`;
}

/** @type {(change: import("model").Change) => string|undefined} a pointer's value, as printf's %p shows it */
export function addressIn({ text, target, literal = target, offset, address }) {
  if (address) return address;
  if (literal !== NONE) return formatAddress(trace.objects[literal].address + offset);
  return text === "null" ? "(nil)" : undefined;
}

/** @type {(change: import("model").Change, step: number) => string} with the detail that the reader has asked for */
export const shownText = (change, step) => (detail.addresses && addressIn(change)) || valueText(change, step);
