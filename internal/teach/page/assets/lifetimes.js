// Draws the lifetime chart: a bar for each object, under the curve of bytes in use.
// It is drawn once for each size of the panel. A step only moves the cursor.
import { drawCurve, peak } from "curve";
import { byId, html } from "dom";
import { foldBars, foldLanes, packLanes } from "lanes";
import { NONE, events, lastStep } from "model";
import { playback } from "moves";
import { clamp } from "numbers";
import { lineOf } from "places";
import { player } from "player";
import { bytesInUse, describe, formatBytes, items, legendKey } from "usage";
import { counted, formatNumber, lossOf } from "words";

/** @typedef {import("lanes").Bar} Bar */
/** @typedef {import("usage").Item} Item */

// In pixels.
const THINNEST_ROW = 3;
const SHORTEST_BAR = 4;
const TIP_MARGIN = 8; // from the right of the window
const TIP_LIFT = 12; // above the mouse

/** The sign that ends a bar, by fate. A local's bar just stops. */
const END_SIGNS = { freed: "×", reallocated: "→", collected: "◆", released: "↓" };

const stepCount = lastStep + 1;

/** @type {(part: number, whole?: number) => string} */
const percent = (part, whole = stepCount) => `${(100 * part) / whole}%`;

const bands = ["heap", "stack"]
  .map((region) => ({
    region,
    lanes: packLanes(items[region]),
    element: html("div", { class: `band band-${region}` }),
  }))
  .filter((band) => band.lanes.length > 0);

const amounts = { heap: html("b", { id: "heap-bytes" }), stack: html("b", { id: "stack-bytes" }) };
const curve = html("div", { class: "curve-frame" });
const collectionMarks = html("div", { class: "gc-marks" });
const cursor = html("div", { class: "chart-cursor" });
const tip = html("div", { class: "chart-tip", role: "tooltip", hidden: true });
const plot = html("div", { class: "plot" }, curve, collectionMarks, ...bands.flatMap(drawBand), cursor);

/** @type {WeakMap<Element, Bar>} */
const barOf = new WeakMap();

/** @type {(band: typeof bands[0]) => HTMLElement[]} a title, and the band itself, which draw fills */
function drawBand({ region, lanes, element }) {
  // The square root keeps a few heap blocks legible beside a deep stack, and the other way round.
  const share = Math.min(lanes.length, 3 * Math.sqrt(lanes.length));
  element.style.cssText = `--lanes: ${lanes.length}; flex-grow: ${share}`;
  return [html("h3", { class: `band-${region}` }, region), element];
}

/** @type {(bar: Bar, grain: number) => HTMLElement[]} the parts of a bar in which nothing leads to a member */
function drawLosses({ start, end, members }, grain) {
  const lost = members.filter((item) => item.lost !== NONE);
  const losses = foldBars(lost, grain, (item) => item.lost);
  return losses.map((loss) => {
    const left = percent(loss.start - start, end - start);
    const width = percent(loss.end - loss.start, end - start);
    return html("i", { class: `look-${lossOf(loss.members[0])}`, style: `left: ${left}; width: ${width}` });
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
  const width = Math.max(1, plot.clientWidth);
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
  const stack = html("span", {}, legendKey("stack-line", "stack"), amounts.stack);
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

/** @type {(event: MouseEvent) => Item|undefined} in a crowd, the member born nearest to the mouse */
function itemUnder(event) {
  const step = stepUnder(event);
  const distance = (item) => Math.abs(item.born - step);
  const bar = barOf.get(event.target.closest(".life"));
  return bar?.members.reduce((nearest, item) => (distance(item) < distance(nearest) ? item : nearest));
}

/** @type {(what: string, step: number) => string} such as "born at step 12, line 4" */
function tellEvent(what, step) {
  const where = step > 0 ? `, ${lineOf(step - 1)}` : "";
  return `${what} at step ${formatNumber(step)}${where}`;
}

/** @type {(item: Item) => string} */
function tellLife(item) {
  const lines = [tellEvent("born", item.born)];
  if (item.lost !== NONE) lines.push(tellEvent(lossOf(item), item.lost));
  lines.push(item.died === NONE ? "lasts to the end" : tellEvent(item.fate, item.died));
  return lines.join("\n");
}

/** @param {MouseEvent} event */
function showTip(event) {
  const item = itemUnder(event);
  tip.hidden = !item;
  if (!item) return;
  tip.replaceChildren(html("b", {}, describe(item)), tellLife(item));
  tip.style.left = `${clamp(event.clientX, 0, innerWidth - tip.offsetWidth - TIP_MARGIN)}px`;
  tip.style.top = `${event.clientY - tip.offsetHeight - TIP_LIFT}px`;
}

byId("lifetimes").append(drawCurveLegend(), plot, drawBarLegend(), tip);

plot.addEventListener("click", (event) => {
  playback.stop();
  player.goTo(itemUnder(event)?.born ?? stepUnder(event));
});
plot.addEventListener("mousemove", showTip);
plot.addEventListener("mouseleave", () => {
  tip.hidden = true;
});
draw();
new ResizeObserver(draw).observe(plot);

player.subscribe((step) => {
  cursor.style.translate = percent(step + 0.5);
  amounts.heap.textContent = formatBytes(bytesInUse.heap[step]);
  amounts.stack.textContent = formatBytes(bytesInUse.stack[step]);
});
