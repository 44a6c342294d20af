// The lifetime chart: a bar for each object, under the curve of bytes in use.
// It is drawn once for each size of the panel. A step only moves the cursor.
import { drawCurve, peak } from "curve";
import { byId, html } from "dom";
import { foldBars, foldLanes, packLanes } from "lanes";
import { NONE, events, lastStep } from "model";
import { playback } from "moves";
import { player } from "player";
import { bytesInUse, describe, formatBytes, items, legendKey } from "usage";
import { counted, lineOf, lossOf, number } from "words";

/** @typedef {import("lanes").Bar} Bar */
/** @typedef {import("usage").Item} Item */

// In pixels.
const THINNEST_ROW = 3;
const SHORTEST_BAR = 4;

/** The sign that ends a bar, by fate. A local's bar just stops. */
const endings = { freed: "×", reallocated: "→", collected: "◆", released: "↓" };

const steps = lastStep + 1;

/** @type {(part: number, whole?: number) => string} */
const percent = (part, whole = steps) => `${(100 * part) / whole}%`;

const bands = ["heap", "stack"]
  .map((region) => ({ region, lanes: packLanes(items[region]), element: html("div", { class: `band band-${region}` }) }))
  .filter((band) => band.lanes.length > 0);

const amounts = { heap: html("b", { id: "heap-bytes" }), stack: html("b", { id: "stack-bytes" }) };
const curve = html("div", { class: "curve-frame" });
const collections = html("div", { class: "gc-marks" });
const cursor = html("div", { class: "chart-cursor" });
const tip = html("div", { class: "chart-tip", role: "tooltip", hidden: true });
const plot = html("div", { class: "plot" }, curve, collections, ...bands.flatMap(withTitle), cursor);

/** @type {WeakMap<Element, Bar>} */
const barOf = new WeakMap();

/** @type {(band: typeof bands[0]) => HTMLElement[]} */
function withTitle({ region, lanes, element }) {
  // The square root keeps a few heap blocks legible beside a deep stack, and the other way round.
  element.style.cssText = `--lanes: ${lanes.length}; flex-grow: ${Math.min(lanes.length, 3 * Math.sqrt(lanes.length))}`;
  return [html("h3", { class: `band-${region}` }, region), element];
}

/** @type {(bar: Bar, grain: number) => HTMLElement[]} the stretches in which nothing leads to a member */
function drawLosses({ start, end, members }, grain) {
  const lost = members.filter((item) => item.lost !== NONE);
  return foldBars(lost, grain, (item) => item.lost).map((loss) => html("i", {
    class: `look-${lossOf(loss.members[0])}`,
    style: `left: ${percent(loss.start - start, end - start)}; width: ${percent(loss.end - loss.start, end - start)}`,
  }));
}

/** @type {(bar: Bar, grain: number) => HTMLElement} */
function drawBar(bar, grain) {
  const [first] = bar.members;
  const isCrowd = bar.members.length > 1;
  const element = html("div", {
    class: isCrowd ? "life life-crowd" : "life",
    style: `left: ${percent(bar.start)}; width: ${percent(bar.end - bar.start)}`,
    "data-name": !isCrowd && first.name,
    "data-fate": !isCrowd && first.fate,
  }, ...drawLosses(bar, grain), html("span", {}, isCrowd ? counted(bar.members.length, "object") : first.name));
  if (!isCrowd && first.fate in endings) element.append(html("b", {}, endings[first.fate]));
  barOf.set(element, bar);
  return element;
}

function draw() {
  const width = Math.max(1, plot.clientWidth);
  const grain = (steps * SHORTEST_BAR) / width;
  curve.replaceChildren(drawCurve(width));
  for (const { lanes, element } of bands) {
    const rows = foldLanes(lanes, Math.max(1, Math.floor(element.clientHeight / THINNEST_ROW)));
    element.replaceChildren(...rows.map((row) => html("div", { class: "lane" }, ...foldBars(row, grain).map((bar) => drawBar(bar, grain)))));
  }
  const apart = new Map(events.collection.map((step) => [Math.floor(step / (3 * grain)), step]));
  collections.replaceChildren(...[...apart.values()].map((step) => html("i", { style: `left: ${percent(step)}` })));
}

/** @returns {HTMLElement} a key to the looks and signs that this run has */
function drawLegend() {
  const losses = new Set(items.heap.filter((item) => item.lost !== NONE).map(lossOf));
  const fates = Object.keys(endings).filter((fate) => items.heap.some((item) => item.fate === fate));
  return html("p", { class: "chart-legend" },
    ...[...losses].map((loss) => legendKey(loss)),
    ...fates.map((fate) => html("span", {}, html("b", {}, endings[fate]), fate)),
    ...(events.collection.length > 0 ? [legendKey("collection")] : []));
}

/** @type {(event: MouseEvent) => number} */
function stepUnder(event) {
  const { left, width } = plot.getBoundingClientRect();
  return Math.floor(((event.clientX - left) / width) * steps);
}

/** @type {(event: MouseEvent) => Item|undefined} in a crowd, the member born nearest to the pointer */
function itemUnder(event) {
  const step = stepUnder(event);
  const distance = (item) => Math.abs(item.born - step);
  return barOf.get(event.target.closest(".life"))?.members.reduce((a, b) => (distance(b) < distance(a) ? b : a));
}

/** @type {(item: Item) => string} */
function tellLife(item) {
  const at = (what, step) => `${what} at step ${number(step)}${step > 0 ? `, ${lineOf(step - 1)}` : ""}`;
  const loss = item.lost === NONE ? [] : [at(lossOf(item), item.lost)];
  return [at("born", item.born), ...loss, item.died === NONE ? "lasts to the end" : at(item.fate, item.died)].join("\n");
}

/** @param {MouseEvent} event */
function showTip(event) {
  const item = itemUnder(event);
  tip.hidden = !item;
  if (!item) return;
  tip.replaceChildren(html("b", {}, describe(item)), tellLife(item));
  tip.style.left = `${Math.max(0, Math.min(event.clientX, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${event.clientY - tip.offsetHeight - 12}px`;
}

byId("lifetimes").append(
  html("p", { class: "chart-legend" },
    html("span", {}, legendKey("heap-line", "heap"), amounts.heap),
    html("span", {}, legendKey("stack-line", "stack"), amounts.stack),
    html("span", { class: "chart-aside" }, `peak ${formatBytes(peak)}`)),
  plot, drawLegend(), tip);

plot.addEventListener("click", (event) => {
  playback.stop();
  player.goTo(itemUnder(event)?.born ?? stepUnder(event));
});
plot.addEventListener("mousemove", showTip);
plot.addEventListener("mouseleave", () => (tip.hidden = true));
draw();
new ResizeObserver(draw).observe(plot);

player.subscribe((step) => {
  cursor.style.translate = percent(step + 0.5);
  for (const [region, amount] of Object.entries(amounts)) amount.textContent = formatBytes(bytesInUse[region][step]);
});
