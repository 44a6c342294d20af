// What the two charts share: the bytes in use over time, and the words and keys for objects.
import { html } from "dom";
import { NONE, lastStep, trace } from "model";
import { number } from "words";

/**
 * An object with its id.
 * @typedef {import("model").Life & {
 *   id: number, name: string, layout: number, size: number,
 *   fate?: string, lost: number, isCollectable?: boolean, address: number, room: number,
 * }} Item
 */

/** @type {(region: string) => Item[]} in order of birth */
const itemsIn = (region) =>
  trace.objects.flatMap((object, id) => (object.region === region ? { id, address: 0, room: 0, ...object } : []));

export const items = { heap: itemsIn("heap"), stack: itemsIn("stack") };

/** @type {(item: Item) => number} the first step without it, which may be just past the last */
export const endOf = (item) => (item.died === NONE ? lastStep + 1 : item.died);

/** @type {(region: Item[]) => Float64Array} by step */
function bytesOverTime(region) {
  const bytes = new Float64Array(lastStep + 2);
  for (const item of region) {
    bytes[item.born] += item.size;
    bytes[endOf(item)] -= item.size;
  }
  for (let step = 1; step < bytes.length; step++) bytes[step] += bytes[step - 1];
  return bytes;
}

export const bytesInUse = { heap: bytesOverTime(items.heap), stack: bytesOverTime(items.stack) };

/** @type {(numbers: Iterable<number>) => number} Math.max, for more numbers than a call can take */
export const greatest = (numbers) => [...numbers].reduce((a, b) => Math.max(a, b), 0);

/** @type {(bytes: number) => string} exact while it is short */
export function formatBytes(bytes) {
  if (bytes < 10_000) return `${number(bytes)} B`;
  const [unit, name] = bytes < 2 ** 20 ? [2 ** 10, "KiB"] : [2 ** 20, "MiB"];
  return `${Number((bytes / unit).toPrecision(3))} ${name}`;
}

/** @type {(item: Item) => string} */
export const describe = (item) => `${item.name}: ${trace.layouts[item.layout].type}, ${formatBytes(item.size)}`;

/** @type {(look: string, meaning?: string) => HTMLElement} an entry of a legend; the look is a class in charts.css */
export const legendKey = (look, meaning = look) => html("span", {}, html("i", { class: `swatch look-${look}` }), meaning);
