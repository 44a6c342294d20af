// The allocator's own view: the heap's addresses, wrapped into rows like text.
// The scale is that of the whole run, so a block never moves.
import { blocksAt, blocksWithRemains, cover, extent, foldStretches, isArena, levelAt, lookAt } from "addresses";
import { collector } from "collector";
import { byId, html } from "dom";
import { trace } from "model";
import { player } from "player";
import { bytesInUse, describe, formatBytes, items, legendKey } from "usage";
import { counted } from "words";

/** @typedef {import("usage").Item} Item */
/** @typedef {import("addresses").Stretch} Stretch */
/** @typedef {{step: number, blocks: Item[], lookOf: (block: Item) => string}} Scene */

const GRANULE = 16;
const MOST_ROWS = 4;
const NUMBERS_PER_ROW = 8;
const STRETCHES_PER_ROW = 80;

const smallestRoom = items.heap.reduce((least, block) => Math.min(least, block.room), Infinity);
const bytesPerRow = roundRow(Math.max(extent / MOST_ROWS, Math.min(extent, NUMBERS_PER_ROW * smallestRoom)));
const rowCount = Math.ceil(extent / bytesPerRow);

const allocators = { freelist: "free list", arena: "arena", gc: "collected free list" };
const looks = ["used", "root", "marked", "swept", "garbage", "leaked", "mixed", "hole"];
const meanings = { hole: isArena ? "wasted" : "hole" };
const signs = { root: "★", marked: "✓", swept: "×" };

/** @type {(bytes: number) => number} so that rows begin at round addresses */
function roundRow(bytes) {
  const unit = Math.max(GRANULE, 2 ** Math.floor(Math.log2(bytes) - 2));
  return Math.ceil(bytes / unit) * unit;
}

/** @type {(bytes: number) => string} */
const across = (bytes) => `${(100 * bytes) / bytesPerRow}%`;

/** @returns {Scene} until it sweeps, a collection is shown on the heap as it was before */
function currentScene() {
  const { collection, phase } = collector;
  const step = phase === "roots" || phase === "mark" ? player.step - 1 : player.step;
  const [look, ids] = phase === "roots" ? ["root", collection.roots] : ["marked", collection?.marked];
  const [reached, swept] = [new Set(ids), new Set(phase === "sweep" ? collection.swept : [])];
  return {
    step,
    blocks: blocksWithRemains(step, swept),
    lookOf: (block) => (swept.has(block.id) ? "swept" : reached.has(block.id) ? look : lookAt(block, step)),
  };
}

/** @type {(stretch: Stretch, base: number) => HTMLElement} the part of it in the row that begins at base */
function drawStretch({ start, end, look, count, block }, base) {
  const [from, to] = [Math.max(start, base), Math.min(end, base + bytesPerRow)];
  const size = formatBytes(end - start);
  const label = start < base ? `…${block?.name ?? ""}` : (signs[look] ?? "") + (block?.name ?? (count > 1 ? counted(count, "block") : size));
  return html("div", {
    class: `stretch look-${look}`,
    style: `left: ${across(from - base)}; width: ${across(to - from)}; --letters: ${label.length}`,
    title: `${block ? describe(block) : size}, at ${start}: ${meanings[look] ?? look}`,
    "data-from-above": start < from,
    "data-runs-on": end > to,
  }, html("span", {}, label));
}

/** @type {(row: number, stretches: Stretch[], top: number) => HTMLElement[]} */
function drawRow(row, stretches, top) {
  const base = row * bytesPerRow;
  const within = stretches.filter(({ start, end }) => end > base && start < base + bytesPerRow);
  const range = html("div", { class: "range" }, ...within.map((stretch) => drawStretch(stretch, base)));
  if (row === Math.min(rowCount - 1, Math.floor(top / bytesPerRow))) {
    range.append(html("i", { class: "heap-top", style: `left: ${across(top - base)}`, "data-address": top }));
  }
  return [html("span", { class: "range-base" }, base < 10_000 ? String(base) : formatBytes(base)), range];
}

/** @type {(id: string, name: string, bytes: number, meaning: string) => HTMLElement} */
const drawFigure = (id, name, bytes, meaning) => html("span", { title: meaning }, html("b", { id }, formatBytes(bytes)), name);

/** @type {(step: number) => HTMLElement} */
function drawFigures(step) {
  const { top, footprint } = levelAt(step);
  const used = bytesInUse.heap[step];
  const taken = blocksAt(step).reduce((sum, block) => sum + block.room, 0);
  return html("p", { class: "figures" },
    drawFigure("in-use", "in use", used, "What the live blocks asked for"),
    drawFigure("padding", "padding", taken - used, "What the allocator adds to them"),
    drawFigure("holes", isArena ? "wasted" : "in holes", top - taken, "Freed memory below the top"),
    drawFigure("footprint", "footprint", footprint, "The most that the heap has spanned"));
}

function render() {
  const { step, blocks, lookOf } = currentScene();
  const { top } = levelAt(step);
  const stretches = foldStretches(cover(blocks, top, lookOf), bytesPerRow / STRETCHES_PER_ROW);
  const shown = looks.filter((look) => stretches.some((stretch) => stretch.look === look));
  byId("allocator").replaceChildren(
    drawFigures(step),
    html("div", { class: "ranges" }, ...Array.from({ length: rowCount }, (_, row) => drawRow(row, stretches, top)).flat()),
    html("p", { class: "chart-legend" },
      legendKey("top", isArena ? "bump pointer" : "top"), ...shown.map((look) => legendKey(look, meanings[look] ?? `${signs[look] ?? ""} ${look}`))));
}

byId("allocator-panel").querySelector("h2").append(`: ${allocators[trace.heap]}`);
byId("allocator").classList.toggle("collected", trace.collections.length > 0);
if (extent === 0) {
  byId("allocator").append(html("p", { class: "chart-legend" }, "Nothing is put on the heap."));
} else {
  collector.subscribe(render);
}
