// Turns names, numbers and values into the words that the page shows.
import { NONE, layoutOf, trace } from "model";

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

/** @type {(id: number) => string} such as "heap #2" or "head" */
export function nameOf(id) {
  const { region, name } = trace.objects[id];
  return region === "heap" ? `heap ${name}` : name;
}

/** @type {(id: number, cell: number) => string} such as "head", "scores[2]" or "#3.next" */
export function cellName(id, cell) {
  const { label } = layoutOf(id).cells[cell];
  if (!label) return nameOf(id);
  const separator = label.startsWith("[") ? "" : ".";
  return trace.objects[id].name + separator + label;
}

/** @type {(block: {isCollectable?: boolean}) => string} the word for a block that nothing leads to */
export const lossOf = (block) => (block.isCollectable ? "garbage" : "leaked");

/** @type {(change: import("model").Change) => string} such as "#3", "&scores[2]" or "text+5 B" */
export function valueText({ text, target, offset }) {
  if (target === NONE) return text;
  const { name } = trace.objects[target];
  if (offset === 0) return name;
  const cell = layoutOf(target).cells.findIndex((candidate) => candidate.offset === offset && !candidate.folded);
  if (cell !== NONE) return `&${cellName(target, cell)}`;
  const plus = offset > 0 ? "+" : "";
  return `${name}${plus}${offset} B`;
}
