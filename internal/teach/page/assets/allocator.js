// Draws the allocator's panel: the heap's addresses, wrapped into rows like text.
// The scale is that of the whole run, so a block never moves. All widths are shares of a row, so any size suits it.
import { blocksAt, foldStretches, isReported, levelAt, liveAndSweptBlocks, lookAt, stretchesAt } from "addresses";
import { offerTips } from "charttip";
import { collector } from "collector";
import { byId, html } from "dom";
import { trace } from "model";
import { sum } from "numbers";
import { player } from "player";
import { isShortened, lengthOf, offsetAt, positionOf, rulerLength } from "ruler";
import { bytesInUse, describe, formatBytes, items, legendKey } from "usage";
import { counted, formatAddress, formatNumber } from "words";

/** @typedef {import("usage").Item} Item */
/** @typedef {import("addresses").Stretch} Stretch */

const GRANULE = 16; // bytes
const MOST_ROWS = 4;
const SMALLEST_BLOCKS_PER_ROW = 8; // a row holds at least so many, unless the whole heap is smaller
const STRETCHES_PER_ROW = 60; // any narrower are folded into crowds

const ALLOCATOR_NAMES = new Map([["freelist", "free list"], ["gc", "collected free list"]]);

/** @type {Object<string, {name: string, sign?: string, meaning?: string}>} in the legend's order */
const LOOKS = {
  used: { name: "used" },
  library: { name: "made by the library" },
  mapped: { name: "from mmap" },
  break: { name: "from sbrk" },
  root: { name: "root", sign: "★" },
  marked: { name: "marked", sign: "✓" },
  swept: { name: "swept", sign: "×" },
  garbage: { name: "garbage" },
  leaked: { name: "leaked" },
  mixed: { name: "mixed", meaning: "These are too small to draw apart." },
  hole: { name: "hole", meaning: "A request that fits may take all or part of it." },
  quick: { name: "on a quick list", meaning: "It is kept whole, for a request of just its size." },
  holes: { name: "many holes", meaning: "These are too many to draw apart. Some may be on quick lists." },
  reserved: { name: "kept for sbrk", meaning: "The program break can grow into it." },
  dead: { name: "dead space", meaning: "It is in no block, and the allocator will not give it out." },
  unknown: { name: "not known", meaning: "This allocator does not report its free memory." },
};

const isArena = trace.heap === "arena";
const rowLength = chooseRowLength();
const rowCount = Math.ceil(rulerLength / rowLength);

/** @type {WeakMap<Element, Stretch>} */
const stretchOf = new WeakMap();

/** @returns {number} in the ruler's units */
function chooseRowLength() {
  const smallestRoom = items.heap.reduce((least, block) => Math.min(least, block.room), Infinity);
  const shortestRow = Math.min(rulerLength, SMALLEST_BLOCKS_PER_ROW * smallestRoom);
  const length = Math.max(rulerLength / MOST_ROWS, shortestRow);
  // Round up to three significant bits, so that rows begin at round offsets.
  const unit = Math.max(GRANULE, 2 ** Math.floor(Math.log2(length) - 2));
  return Math.ceil(length / unit) * unit;
}

/** @type {(offset: number) => string} */
const addressAt = (offset) => formatAddress(trace.heapStart + offset);

/** @type {(length: number) => string} */
const percentOfRow = (length) => `${(100 * length) / rowLength}%`;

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

/** @type {(stretch: Stretch) => string|undefined} such as "12 blocks", if it is a crowd that can be counted */
function countOf({ look, count, blockCount }) {
  if (count > 1 && (look === "hole" || look === "quick")) return counted(count, "hole");
  return count > 1 && blockCount > 0 ? counted(blockCount, "block") : undefined;
}

/** @type {(stretch: Stretch) => string} */
function labelOf(stretch) {
  const { start, end, look, block } = stretch;
  const sign = LOOKS[look].sign ?? "";
  if (!block) return sign + (countOf(stretch) ?? formatBytes(end - start));
  return isShortened(stretch) ? `${sign}${block.name}: ${formatBytes(block.size)}` : sign + block.name;
}

/** @type {(stretch: Stretch) => string[]} a heading, and the lines below it */
function tellStretch(stretch) {
  const { start, end, look, block } = stretch;
  const { name, meaning } = LOOKS[look];
  const where = `${formatBytes(end - start)} at ${addressAt(start)}`;
  if (block) return [describe(block), `${name}: ${where}`, `allocated by ${block.maker.function}`];
  const heading = look === "leaked" && stretch.count > 1 ? "some leaked" : name;
  return [[countOf(stretch), heading].filter(Boolean).join(": "), where, meaning].filter(Boolean);
}

/** @type {(stretch: Stretch, rowStart: number) => HTMLElement[]} the part of a stretch that lies in a row, if any */
function drawStretch(stretch, rowStart) {
  const [start, end] = [positionOf(stretch.start), positionOf(stretch.end)];
  const from = Math.max(start, rowStart);
  const to = Math.min(end, rowStart + rowLength);
  if (from >= to) return [];
  const label = start < from ? `…${stretch.block?.name ?? ""}` : labelOf(stretch);
  const attributes = {
    class: `stretch look-${stretch.look}`,
    style: `left: ${percentOfRow(from - rowStart)}; width: ${percentOfRow(to - from)}; --letters: ${label.length}`,
    "data-start": stretch.start,
    "data-end": stretch.end,
    "data-from-above": start < from,
    "data-runs-on": end > to,
    "data-shortened": isShortened(stretch),
  };
  const element = html("div", attributes, html("span", {}, label));
  stretchOf.set(element, stretch);
  return [element];
}

/** @type {(row: number, stretches: Stretch[], top: number) => HTMLElement[]} a row's offset and its contents */
function drawRow(row, stretches, top) {
  const rowStart = row * rowLength;
  const range = html("div", { class: "range" }, ...stretches.flatMap((stretch) => drawStretch(stretch, rowStart)));
  if (isReported && row === Math.min(rowCount - 1, Math.floor(positionOf(top) / rowLength))) {
    const left = percentOfRow(positionOf(top) - rowStart);
    range.append(html("i", { class: "heap-top", style: `left: ${left}`, "data-offset": top }));
  }
  const base = row === 0 ? 0 : offsetAt(rowStart);
  return [html("span", { class: "range-base" }, base === undefined ? "…" : `+${formatNumber(base)}`), range];
}

/** @type {(id: string, name: string, bytes: number, meaning: string) => HTMLElement} */
function drawFigure(id, name, bytes, meaning) {
  return html("span", { title: meaning }, html("b", { id }, formatBytes(bytes)), name);
}

const hasHoles = trace.levels.some((level) => level.holes);
const hasQuickLists = trace.levels.some((level) => level.quick);

/** @type {(step: number) => HTMLElement} without those that are never more than zero */
function drawFigures(step) {
  const { footprint, holes = 0, quick = 0 } = levelAt(step);
  const requested = bytesInUse.heap[step];
  const taken = sum(blocksAt(step).map((block) => block.room));
  const dead = sum(stretchesAt(step).map(({ start, end, look }) => (look === "dead" ? end - start : 0)));
  const figures = [
    drawFigure("in-use", "in use", requested, "What the live blocks asked for"),
    drawFigure("padding", "padding", taken - requested, "What rounding up to 16 bytes adds to them"),
    hasHoles && drawFigure("holes", "in holes", holes, "Free memory below the top, apart from the quick lists"),
    hasQuickLists && drawFigure("quick", "quick lists", quick, "Small freed blocks that have not been merged"),
    (isArena || dead > 0) && drawFigure("dead", "dead", dead, "Memory below the top that cannot be used"),
    drawFigure("footprint", "footprint", footprint, "The most that the heap has spanned"),
  ];
  return html("p", { class: "figures" }, ...figures.filter(Boolean));
}

/** @type {(stretches: Stretch[]) => HTMLElement} a key to the looks that are on show */
function drawLegend(stretches) {
  const legend = html("p", { class: "chart-legend allocator-legend" });
  if (isReported) legend.append(legendKey("top", isArena ? "bump pointer" : "top"));
  for (const [look, { name, sign }] of Object.entries(LOOKS)) {
    if (stretches.some((stretch) => stretch.look === look)) legend.append(legendKey(look, `${sign ?? ""} ${name}`));
  }
  if (stretches.some(isShortened)) legend.append(legendKey("shortened", "not to scale"));
  return legend;
}

const title = html(
  "p",
  { class: "chart-legend" },
  html("b", { id: "allocator-name" }, ALLOCATOR_NAMES.get(trace.heap) ?? trace.heap),
  html("span", { class: "chart-aside" }, `+0 is ${addressAt(0)}`),
);

const hideTip = offerTips(byId("allocator"), (event) => {
  const stretch = stretchOf.get(event.target.closest(".stretch"));
  return stretch && tellStretch(stretch);
});

function render() {
  const { step, blocks, lookOf } = currentHeap();
  const isShort = (stretch) => lengthOf(stretch) < rowLength / STRETCHES_PER_ROW;
  const stretches = foldStretches(stretchesAt(step, blocks, lookOf), isShort);
  const ranges = html("div", { class: "ranges" });
  for (let row = 0; row < rowCount; row++) ranges.append(...drawRow(row, stretches, levelAt(step).top));
  byId("allocator").replaceChildren(title, drawFigures(step), ranges, drawLegend(stretches));
  hideTip();
}

if (rulerLength === 0) {
  byId("allocator").append(title, html("p", { class: "chart-legend" }, "Nothing is put on the heap."));
} else {
  collector.subscribe(render);
}
