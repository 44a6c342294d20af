// Holds what the two charts share: the bytes in use over time, and the words and keys for objects.
import { html } from "dom";
import { endOf, lastStep, trace } from "model";
import { formatNumber } from "words";

/**
 * An object with its id. A heap block also has its offset from the start of the heap, and its maker.
 * @typedef {import("model").Life & {
 *   id: number, name: string, layout: number, size: number, frame: number,
 *   fate?: string, lost: number, isCollectable?: boolean, address: number, offset?: number, room?: number,
 *   maker?: {function: string, kind?: string},
 * }} Item
 */

/** @type {(region: string) => Item[]} in order of birth */
const itemsIn = (region) =>
  trace.objects.flatMap((object, id) => (object.region === region ? { id, ...object } : []));

const makerOf = new Map(trace.makers.flatMap((maker) => maker.blocks.map((id) => [id, maker])));

/** What munmap and sbrk do to a block, by its kind and its fate in the trace. */
const SYSTEM_FATES = { mapped: { freed: "unmapped", reallocated: "resized" }, break: { reallocated: "resized" } };

/** @type {(item: Item) => Item} */
function asBlock(item) {
  const maker = makerOf.get(item.id);
  const fate = SYSTEM_FATES[maker.kind]?.[item.fate] ?? item.fate;
  return { ...item, offset: item.address - trace.heapStart, maker, fate };
}

export const items = { heap: itemsIn("heap").map(asBlock), stack: itemsIn("stack") };

/** @type {(lives: Item[]) => Float64Array} by step */
function bytesOverTime(lives) {
  // First the gain at each step, and then the running total.
  const bytes = new Float64Array(lastStep + 2);
  for (const item of lives) {
    bytes[item.born] += item.size;
    bytes[endOf(item)] -= item.size;
  }
  for (let step = 1; step < bytes.length; step++) bytes[step] += bytes[step - 1];
  return bytes;
}

export const bytesInUse = { heap: bytesOverTime(items.heap), stack: bytesOverTime(items.stack) };

const KIB = 2 ** 10;
const MIB = 2 ** 20;
const GIB = 2 ** 30;

/** Larger sizes are rounded to three digits. */
const EXACT_BYTES_BELOW = 10_000;

/** @type {(bytes: number) => string} */
export function formatBytes(bytes) {
  if (bytes < EXACT_BYTES_BELOW) return `${formatNumber(bytes)} B`;
  const rounded = (amount) => (amount < 1000 ? Number(amount.toPrecision(3)) : Math.round(amount));
  if (bytes < MIB) return `${rounded(bytes / KIB)} KiB`;
  return bytes < GIB ? `${rounded(bytes / MIB)} MiB` : `${rounded(bytes / GIB)} GiB`;
}

/** @type {(item: Item) => string} */
export const describe = (item) => `${item.name}: ${trace.layouts[item.layout].type}, ${formatBytes(item.size)}`;

/** @type {(stack: number) => string} such as "the stack of thread 2"; one that changes hands goes by a number */
export function nameOfStack(stack) {
  const [{ owner }, ...later] = trace.stacks[stack].states;
  return later.every((state) => state.owner === owner) ? `the stack of ${owner}` : `stack ${stack + 1}`;
}

/** @type {(look: string, meaning?: string) => HTMLElement} an entry of a legend; the look is a class in charts.css */
export const legendKey = (look, meaning = look) =>
  html("span", {}, html("i", { class: `swatch look-${look}` }), meaning);
