// Shows the whole value of the box that the reader has opened, in a panel that follows the steps.
import { byId, html } from "dom";
import { NONE, isAlive, trace } from "model";
import { clamp } from "numbers";
import { wholeOf } from "outline";
import { player } from "player";
import { formatNumber, nameOf, shortType } from "words";

/** @typedef {import("outline").Item} Item */

const CHILDREN_PER_PAGE = 100;
const BYTES_PER_PAGE = 1 << 16;

const panel = html("section", { id: "opened", role: "dialog", "aria-label": "The whole value", hidden: "" });
byId("memory").append(panel);

let opened = NONE;
/** The label of the cell that was clicked. What leads to it starts unfolded. */
let clickedLabel = "";
/** @type {Map<string, boolean>} whether the reader has unfolded an item, by its path */
const isUnfolded = new Map();
/** @type {Map<string, number>} the first child or byte that is shown of an item, by its path */
const firstShown = new Map();

/** @type {(path: string, label: string) => string} as the cells of a box are labelled */
const pathOf = (path, label) => (path && !label.startsWith("[") ? `${path}.${label}` : path + label);

/** @type {(path: string) => boolean} */
function startsUnfolded(path) {
  const rest = clickedLabel.slice(path.length);
  return path === "" || (clickedLabel.startsWith(path) && /^($|[.[…])/.test(rest));
}

/** @type {(path: string, range: {from: number, to: number, count: number}, perPage: number) => HTMLElement} */
function drawPager(path, { from, to, count }, perPage) {
  const turnTo = (first) => {
    firstShown.set(path, clamp(Math.floor(first) || 0, 0, count - 1));
    render();
  };
  const turner = (label, help, first, isPossible) => {
    const button = html("button", { "aria-label": help, disabled: !isPossible }, label);
    button.addEventListener("click", () => turnTo(first));
    return button;
  };
  const input = html("input", { type: "number", min: 0, max: count - 1, value: from, "aria-label": "First index" });
  input.addEventListener("change", () => turnTo(input.valueAsNumber));
  input.addEventListener("keydown", (event) => event.stopPropagation()); // digits are commands elsewhere
  const earlier = turner("‹", "earlier", from - perPage, from > 0);
  const later = turner("›", "later", to, to < count);
  return html("div", { class: "pager" }, earlier, input, `to ${to - 1} of ${formatNumber(count)}`, later);
}

/** @type {(item: Item, path: string) => HTMLElement[]} */
function drawInside({ count, childAt, textOf }, path) {
  const perPage = textOf ? BYTES_PER_PAGE : CHILDREN_PER_PAGE;
  const from = count > perPage ? Math.min(firstShown.get(path) ?? 0, count - 1) : 0;
  const to = Math.min(from + perPage, count);
  const pager = count > perPage ? [drawPager(path, { from, to, count }, perPage)] : [];
  if (textOf) return [...pager, html("pre", {}, textOf(from, to))];
  const children = Array.from({ length: to - from }, (_, i) => childAt(from + i));
  return [...pager, ...children.map((child) => drawItem(child, pathOf(path, child.label)))];
}

/** @type {(item: Item, path: string) => HTMLElement} */
function drawItem(item, path) {
  const line = [
    html("span", { class: "name" }, item.label),
    html("span", { class: "type" }, shortType(item.type)),
    html("span", { class: "value" }, item.text),
  ];
  if (!item.count) return html("div", { class: "item", "data-path": path }, ...line);
  const isOpen = isUnfolded.get(path) ?? startsUnfolded(path);
  const summary = html("summary", { class: "item", "data-path": path }, ...line);
  const details = html("details", { open: isOpen }, summary, ...(isOpen ? drawInside(item, path) : []));
  summary.addEventListener("click", () => {
    isUnfolded.set(path, !details.open);
    if (details.children.length === 1) details.append(...drawInside(item, path));
  });
  return details;
}

function render() {
  panel.hidden = opened === NONE;
  if (panel.hidden) return;
  const closer = html("button", { "aria-label": "close", title: "close (Esc)" }, "×");
  closer.addEventListener("click", () => open(NONE));
  const exists = isAlive(trace.objects[opened], player.step);
  const value = exists ? drawItem(wholeOf(opened, player.step), "") : html("p", {}, "It does not exist at this step.");
  const { scrollTop } = panel;
  panel.replaceChildren(html("h2", {}, nameOf(opened), closer), value);
  panel.scrollTop = scrollTop;
}

/** @type {(id: number, label?: string) => void} */
function open(id, label = "") {
  opened = id;
  clickedLabel = label;
  isUnfolded.clear();
  firstShown.clear();
  render();
  panel.scrollTop = 0;
}

/** Opens the box after the one that is open, and closes the panel after the last. */
export function openNext() {
  const ids = [...document.querySelectorAll("#diagram .box")].map((box) => Number(box.dataset.object));
  open(ids[ids.indexOf(opened) + 1] ?? NONE);
}

byId("diagram").addEventListener("click", ({ target }) => {
  const box = target.closest(".box");
  if (box) open(Number(box.dataset.object), target.closest(".cell")?.dataset.label);
});
addEventListener("keydown", ({ key }) => key === "Escape" && open(NONE));
player.subscribe(render);
