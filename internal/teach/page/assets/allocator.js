// Draws the allocator's panel: the heap's addresses, wrapped into rows like text.
// The scale is that of the whole run, so a block never moves.
import {
  blocksAt,
  foldStretches,
  highestOffset,
  isArena,
  levelAt,
  liveAndSweptBlocks,
  lookAt,
  stretchesOf,
} from "addresses";
import { collector } from "collector";
import { byId, html } from "dom";
import { trace } from "model";
import { sum } from "numbers";
import { player } from "player";
import { bytesInUse, describe, formatBytes, items, legendKey } from "usage";
import { counted, formatAddress } from "words";

/** @typedef {import("usage").Item} Item */
/** @typedef {import("addresses").Stretch} Stretch */

const GRANULE = 16; // bytes
const MOST_ROWS = 4;
const SMALLEST_BLOCKS_PER_ROW = 8; // a row holds at least so many, unless the whole heap is smaller
const STRETCHES_PER_ROW = 80; // any narrower are folded into crowds

const ALLOCATOR_NAMES = { freelist: "free list", arena: "arena", gc: "collected free list" };
const LOOKS_IN_LEGEND_ORDER = ["used", "root", "marked", "swept", "garbage", "leaked", "mixed", "hole"];
const LOOK_NAMES = { hole: isArena ? "wasted" : "hole" }; // other looks go by their own name
const LOOK_SIGNS = { root: "★", marked: "✓", swept: "×" };

const bytesPerRow = chooseBytesPerRow();
const rowCount = Math.ceil(highestOffset / bytesPerRow);

/** @returns {number} */
function chooseBytesPerRow() {
  const smallestRoom = items.heap.reduce((least, block) => Math.min(least, block.room), Infinity);
  const shortestRow = Math.min(highestOffset, SMALLEST_BLOCKS_PER_ROW * smallestRoom);
  const bytes = Math.max(highestOffset / MOST_ROWS, shortestRow);
  // Round up to three significant bits, so that rows begin at round addresses.
  const unit = Math.max(GRANULE, 2 ** Math.floor(Math.log2(bytes) - 2));
  return Math.ceil(bytes / unit) * unit;
}

/** @type {(offset: number) => string} */
const addressAt = (offset) => formatAddress(trace.heapStart + offset);

/** @type {(bytes: number) => string} */
const percentOfRow = (bytes) => `${(100 * bytes) / bytesPerRow}%`;

/** @returns {{step: number, blocks: Item[], lookOf: (block: Item) => string}} the heap to draw */
function currentHeap() {
  const { collection, phase, isBeforeSweep } = collector;
  const step = isBeforeSweep ? player.step - 1 : player.step;
  const reached = new Set(phase === "roots" ? collection.roots : collection?.marked);
  const swept = new Set(phase === "sweep" ? collection.swept : []);
  const lookOf = (block) => {
    if (swept.has(block.id)) return "swept";
    if (reached.has(block.id)) return phase === "roots" ? "root" : "marked";
    return lookAt(block, step);
  };
  return { step, blocks: liveAndSweptBlocks(step, swept), lookOf };
}

/** @type {(stretch: Stretch, rowStart: number) => string} */
function labelOf({ start, end, look, blockCount, block }, rowStart) {
  if (start < rowStart) return `…${block?.name ?? ""}`;
  const sign = LOOK_SIGNS[look] ?? "";
  if (block) return sign + block.name;
  return sign + (blockCount > 1 ? counted(blockCount, "block") : formatBytes(end - start));
}

/** @type {(stretch: Stretch, rowStart: number) => HTMLElement} the part of a stretch that lies in one row */
function drawStretch(stretch, rowStart) {
  const { start, end, look, block } = stretch;
  const from = Math.max(start, rowStart);
  const to = Math.min(end, rowStart + bytesPerRow);
  const label = labelOf(stretch, rowStart);
  const description = block ? describe(block) : formatBytes(end - start);
  const attributes = {
    class: `stretch look-${look}`,
    style: `left: ${percentOfRow(from - rowStart)}; width: ${percentOfRow(to - from)}; --letters: ${label.length}`,
    title: `${description}, at ${addressAt(start)}: ${LOOK_NAMES[look] ?? look}`,
    "data-from-above": start < from,
    "data-runs-on": end > to,
  };
  return html("div", attributes, html("span", {}, label));
}

/** @type {(row: number, stretches: Stretch[], top: number) => HTMLElement[]} a row's address and its contents */
function drawRow(row, stretches, top) {
  const rowStart = row * bytesPerRow;
  const inRow = stretches.filter(({ start, end }) => end > rowStart && start < rowStart + bytesPerRow);
  const range = html("div", { class: "range" }, ...inRow.map((stretch) => drawStretch(stretch, rowStart)));
  const rowOfTop = Math.min(rowCount - 1, Math.floor(top / bytesPerRow));
  if (row === rowOfTop) {
    range.append(html("i", { class: "heap-top", style: `left: ${percentOfRow(top - rowStart)}`, "data-offset": top }));
  }
  return [html("span", { class: "range-base" }, addressAt(rowStart)), range];
}

/** @type {(id: string, name: string, bytes: number, meaning: string) => HTMLElement} */
function drawFigure(id, name, bytes, meaning) {
  return html("span", { title: meaning }, html("b", { id }, formatBytes(bytes)), name);
}

/** @type {(step: number) => HTMLElement} */
function drawFigures(step) {
  const { top, footprint } = levelAt(step);
  const requested = bytesInUse.heap[step];
  const taken = sum(blocksAt(step).map((block) => block.room));
  const figures = [
    drawFigure("in-use", "in use", requested, "What the live blocks asked for"),
    drawFigure("padding", "padding", taken - requested, "What the allocator adds to them"),
    drawFigure("holes", isArena ? "wasted" : "in holes", top - taken, "Freed memory below the top"),
    drawFigure("footprint", "footprint", footprint, "The most that the heap has spanned"),
  ];
  return html("p", { class: "figures" }, ...figures);
}

/** @type {(stretches: Stretch[]) => HTMLElement} a key to the looks that are on show */
function drawLegend(stretches) {
  const looks = LOOKS_IN_LEGEND_ORDER.filter((look) => stretches.some((stretch) => stretch.look === look));
  const keys = looks.map((look) => legendKey(look, LOOK_NAMES[look] ?? `${LOOK_SIGNS[look] ?? ""} ${look}`));
  return html("p", { class: "chart-legend" }, legendKey("top", isArena ? "bump pointer" : "top"), ...keys);
}

function render() {
  const { step, blocks, lookOf } = currentHeap();
  const { top } = levelAt(step);
  const stretches = foldStretches(stretchesOf(blocks, top, lookOf), bytesPerRow / STRETCHES_PER_ROW);
  const ranges = html("div", { class: "ranges" });
  for (let row = 0; row < rowCount; row++) ranges.append(...drawRow(row, stretches, top));
  byId("allocator").replaceChildren(drawFigures(step), ranges, drawLegend(stretches));
}

const heading = byId("allocator-panel").querySelector("h2");
heading.append(`: ${ALLOCATOR_NAMES[trace.heap]}`);
byId("allocator").classList.toggle("collected", trace.collections.length > 0);
if (highestOffset === 0) {
  byId("allocator").append(html("p", { class: "chart-legend" }, "Nothing is put on the heap."));
} else {
  collector.subscribe(render);
}
