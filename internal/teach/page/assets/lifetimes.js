// Draws the lifetime chart: a bar for each object, under the curve of bytes in use.
// It is drawn once for each size of the panel. A step only moves the cursor.
import { tellBar } from "bartips";
import { offerTips } from "charttip";
import { drawCurve, peak } from "curve";
import { byId, html } from "dom";
import { foldBars, foldLanes, packLanes } from "lanes";
import { NONE, events, hasSeveralStacks, lastStep, stackOf } from "model";
import { playback } from "moves";
import { clamp } from "numbers";
import { player } from "player";
import { bytesInUse, formatBytes, items, legendKey, nameOfStack } from "usage";
import { capitalised, counted, lossOf } from "words";

/** @typedef {import("lanes").Bar} Bar */
/** @typedef {import("usage").Item} Item */
/** @typedef {{region: string, title: string, lanes: Item[][], element: HTMLElement}} Band */

// In pixels.
const THINNEST_ROW = 3;
const SHORTEST_BAR = 4;

const MOST_STACK_BANDS = 4;
const MOST_LABELLED_LANES = 16; // a band of so few always has room for its labels, even if the chart must scroll

/** The sign that ends a bar, by fate. A local's bar just stops. */
const END_SIGNS = { freed: "×", unmapped: "×", reallocated: "→", resized: "→", collected: "◆", released: "↓" };

const stepCount = lastStep + 1;

/** @type {(part: number, whole?: number) => string} */
const percent = (part, whole = stepCount) => `${(100 * part) / whole}%`;

/** @type {(region: string, title: string, lanes: Item[][]) => Band} */
const newBand = (region, title, lanes) => ({
  region,
  title,
  lanes,
  element: html("div", { class: `band band-${region}` }),
});

/** @returns {Band[]} one for each stack that has locals, unless they are too many; two stacks never share a lane */
function stackBands() {
  const stacks = [...Map.groupBy(items.stack, (local) => stackOf(local.frame))].sort(([a], [b]) => a - b);
  const others = stacks.length > MOST_STACK_BANDS ? stacks.splice(1) : [];
  const titleOf = (stack) => (hasSeveralStacks ? capitalised(nameOfStack(stack)) : "Stack");
  return [
    ...stacks.map(([stack, locals]) => newBand("stack", titleOf(stack), packLanes(locals))),
    newBand("stack", counted(others.length, "other stack"), others.flatMap(([, locals]) => packLanes(locals))),
  ];
}

const bands = [newBand("heap", "Heap", packLanes(items.heap)), ...stackBands()].filter(({ lanes }) => lanes.length > 0);

const amounts = { heap: html("b", { id: "heap-bytes" }), stack: html("b", { id: "stack-bytes" }) };
const curve = html("div", { class: "curve-frame" });
const collectionMarks = html("div", { class: "gc-marks" });
const cursor = html("div", { class: "chart-cursor" });
const plot = html("div", { class: "plot" }, curve, collectionMarks, ...bands.flatMap(drawBand), cursor);

/** @type {WeakMap<Element, Bar>} */
const barOf = new WeakMap();

/** @type {(band: Band) => HTMLElement[]} a title, and the band itself, which draw fills */
function drawBand({ region, title, lanes, element }) {
  // The square root keeps a few heap blocks legible beside a deep stack, and the other way round.
  const share = Math.min(lanes.length, 3 * Math.sqrt(lanes.length));
  element.style.cssText = `--lanes: ${lanes.length}; flex-grow: ${share}`;
  element.classList.toggle("band-labelled", lanes.length <= MOST_LABELLED_LANES);
  return [html("h3", { class: `band-${region}` }, title), element];
}

/** @type {(bar: Bar, grain: number) => HTMLElement[]} the parts of a bar in which nothing leads to a member */
function drawLosses({ start, end, members }, grain) {
  const lost = members.filter((item) => item.lost !== NONE);
  const losses = foldBars(lost, grain, (item) => item.lost);
  return losses.map((loss) => {
    const left = percent(loss.start - start, end - start);
    const width = percent(loss.end - loss.start, end - start);
    const worst = loss.members.find((item) => !item.isCollectable) ?? loss.members[0]; // garbage never hides a leak
    return html("i", { class: `look-${lossOf(worst)}`, style: `left: ${left}; width: ${width}` });
  });
}

/** @type {(bar: Bar, grain: number) => HTMLElement} */
function drawBar(bar, grain) {
  const [first] = bar.members;
  const isCrowd = bar.members.length > 1;
  const attributes = {
    class: isCrowd ? "life life-crowd" : "life",
    style: `left: ${percent(bar.start)}; width: ${percent(bar.end - bar.start)}`,
    "data-name": isCrowd ? undefined : first.name,
    "data-fate": isCrowd ? undefined : first.fate,
  };
  const label = isCrowd ? counted(bar.members.length, "object") : first.name;
  const element = html("div", attributes, ...drawLosses(bar, grain), html("span", {}, label));
  if (!isCrowd && first.fate in END_SIGNS) element.append(html("b", {}, END_SIGNS[first.fate]));
  barOf.set(element, bar);
  return element;
}

/** @type {(lives: Item[], grain: number) => HTMLElement} */
function drawRow(lives, grain) {
  const bars = foldBars(lives, grain).map((bar) => drawBar(bar, grain));
  return html("div", { class: "lane" }, ...bars);
}

/** @type {(grain: number) => HTMLElement[]} of collections too close to be seen apart, only the last is marked */
function drawCollectionMarks(grain) {
  const spacing = 3 * grain;
  const lastInInterval = new Map(events.collection.map((step) => [Math.floor(step / spacing), step]));
  return [...lastInInterval.values()].map((step) => html("i", { style: `left: ${percent(step)}` }));
}

function draw() {
  const width = plot.clientWidth;
  if (width === 0) return; // it is hidden, and its size will change when it is shown
  const grain = (stepCount * SHORTEST_BAR) / width; // the fewest steps that can be seen
  curve.replaceChildren(drawCurve(width));
  for (const { lanes, element } of bands) {
    const mostRows = Math.max(1, Math.floor(element.clientHeight / THINNEST_ROW));
    const rows = foldLanes(lanes, mostRows);
    element.replaceChildren(...rows.map((row) => drawRow(row, grain)));
  }
  collectionMarks.replaceChildren(...drawCollectionMarks(grain));
}

/** @returns {HTMLElement} a key to the curves, with their current values */
function drawCurveLegend() {
  const heap = html("span", {}, legendKey("heap-line", "heap"), amounts.heap);
  const stack = html("span", {}, legendKey("stack-line", hasSeveralStacks ? "all stacks" : "stack"), amounts.stack);
  const aside = html("span", { class: "chart-aside" }, `peak ${formatBytes(peak)}`);
  return html("p", { class: "chart-legend" }, heap, stack, aside);
}

/** @returns {HTMLElement} a key to the looks and signs that this run's bars have */
function drawBarLegend() {
  const legend = html("p", { class: "chart-legend" });
  const losses = new Set(items.heap.filter((item) => item.lost !== NONE).map(lossOf));
  for (const loss of losses) legend.append(legendKey(loss));
  for (const [fate, sign] of Object.entries(END_SIGNS)) {
    if (items.heap.some((item) => item.fate === fate)) legend.append(html("span", {}, html("b", {}, sign), fate));
  }
  if (events.collection.length > 0) legend.append(legendKey("collection"));
  return legend;
}

/** @type {(event: MouseEvent) => number} */
function stepUnder(event) {
  const { left, width } = plot.getBoundingClientRect();
  return Math.floor(((event.clientX - left) / width) * stepCount);
}

/** @type {(event: MouseEvent) => Bar|undefined} */
const barUnder = (event) => barOf.get(event.target.closest(".life"));

byId("lifetimes").append(drawCurveLegend(), drawBarLegend(), plot);

plot.addEventListener("click", (event) => {
  const bar = barUnder(event);
  playback.stop();
  player.goTo(bar?.members.length === 1 ? bar.start : stepUnder(event));
});
offerTips(plot, (event) => {
  const bar = barUnder(event);
  return bar && tellBar(bar, clamp(stepUnder(event), bar.start, bar.end - 1));
});
draw();
new ResizeObserver(draw).observe(plot);

player.subscribe((step) => {
  cursor.style.translate = percent(step + 0.5);
  amounts.heap.textContent = formatBytes(bytesInUse.heap[step]);
  amounts.stack.textContent = formatBytes(bytesInUse.stack[step]);
});
