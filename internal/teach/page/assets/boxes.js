// Draws frames, objects and tombstones. Their state is in data attributes, for the styles to show.
import { html } from "dom";
import { NONE, UNWRITTEN, isAbsent, isAlive, isLost, layoutOf, trace, valueAt } from "model";
import { lineOf } from "places";
import {
  addressIn,
  counted,
  formatAddress,
  headOf,
  isFold,
  labelAt,
  lossOf,
  nameOf,
  shortLabel,
  shortType,
  shownText,
  valueText,
} from "words";

/** @typedef {import("arrange").Box} Box */

/**
 * What the diagram shows.
 * @typedef {Object} View
 * @property {number} step
 * @property {number} since what happened after this step is emphasised
 * @property {number} culprit the object that a fault concerns, or NONE
 * @property {Set<number>} roots the blocks that a collection starts from
 * @property {Map<number, number>} marked how far through the marking each block is reached, from 0 to 1
 */

/** @type {(rect: import("measure").Rect) => string} */
const styleFor = ({ x, y, w, h }) => `left:${x}px;top:${y}px;width:${w}px;height:${h}px`;

/** @type {(className: string, text: string) => HTMLElement} */
const span = (className, text) => html("span", { class: className }, text);

/** @type {(cell: Object, change: import("model").Change|undefined, isStacked: boolean, step: number) => string} */
function cellText(cell, change, isStacked, step) {
  if (cell.folded) return `+${cell.folded}`;
  if (!change) return UNWRITTEN;
  if (!cell.isPointer || !isStacked) return shownText(change, step);
  // Where cells lie side by side, a pointer has room only for its arrow's dot.
  if (change.target !== NONE) return "…";
  return change.text === "null" ? "∅" : change.text;
}

/** @type {(cell: Object, label: string, change: import("model").Change|undefined, step: number) => string} */
function cellTooltip(cell, label, change, step) {
  if (isFold(cell)) return `${cell.folded ?? change.text.slice(1)} more: click to see them`;
  const declaration = `${cell.type} ${label}`.trim();
  if (!change) return `${declaration} = not yet written`;
  if (change.text === UNWRITTEN) return `${declaration} = uninitialized`;
  const text = `${declaration} = ${valueText(change, step)}`;
  return addressIn(change) && change.text !== "null" ? `${text}, at ${addressIn(change)}` : text;
}

/** @type {(box: Box, index: number, view: View) => HTMLElement|string} */
function drawCell(box, index, { step, since }) {
  const cell = layoutOf(box.id).cells[index];
  const change = valueAt(box.id, index, step);
  if (isAbsent(cell, change)) return "";
  const label = box.form === "scalar" ? trace.objects[box.id].name : labelAt(box.id, index, step);
  const target = trace.objects[change?.target];
  const { isStacked = false } = box.cells[index];
  const attributes = {
    class: "cell",
    style: styleFor(box.cells[index]),
    title: cellTooltip(cell, label, change, step),
    "data-cell": index,
    "data-label": label,
    "data-stacked": isStacked,
    "data-pointer": Boolean(target),
    "data-dangling": Boolean(target) && !isAlive(target, step),
    "data-empty": !change || change.text === "null" || change.text === UNWRITTEN || isFold(cell),
    "data-changed": change?.step > since,
  };
  const name = span("name", shortLabel(cell, label));
  const type = span("type", shortType(cell.type));
  const value = span("value", cellText(cell, change, isStacked, step));
  return html("div", attributes, name, type, value);
}

/** @type {(box: Box, view: View) => HTMLElement[]} what stands before each row of numbers, while it has any */
function drawHeads({ id, heads = [] }, { step }) {
  const { cells } = layoutOf(id);
  const present = heads.filter(({ cell }) => !isAbsent(cells[cell], valueAt(id, cell, step)));
  return present.map((head) => html("div", { class: "row-head", style: styleFor(head) }, headOf(id, head.cell, step)));
}

/** @type {(box: Box) => HTMLElement|string} */
function drawAddress({ id, addressLine }) {
  const { address } = trace.objects[id];
  if (!addressLine || !address) return "";
  return html("div", { class: "address", style: styleFor(addressLine) }, formatAddress(address));
}

/** @type {(id: number, view: View) => string|undefined} the one word that an object is tagged with */
function stateOf(id, { step, culprit, roots, marked }) {
  const object = trace.objects[id];
  if (id === culprit) return "fault";
  if (marked.has(id)) return "marked";
  if (roots.has(id)) return "root";
  return isAlive(object, step) && isLost(object, step) ? lossOf(object) : undefined;
}

/** @type {(box: Box, view: View) => HTMLElement[]} */
function drawContents(box, view) {
  const { name, fate, died, frame } = trace.objects[box.id];
  if (box.form === "tombstone") {
    const epitaph = fate === "returned" && frame !== NONE ? `${trace.frames[frame].function} returned` : fate;
    const cause = html("span", { class: "fate", title: `at ${lineOf(died - 1)}` }, epitaph);
    return [span("name", `† ${name}`), cause, drawAddress(box)];
  }
  const cells = [...box.cells.map((_, index) => drawCell(box, index, view)), drawAddress(box)];
  if (box.form === "scalar") return cells;
  const type = shortType(layoutOf(box.id).type);
  const title = html("div", { class: "title" }, span("name", name), span("type", type));
  return [title, ...drawHeads(box, view), ...cells];
}

/** @type {(box: Box, view: View) => HTMLElement} */
export function drawBox(box, view) {
  const object = trace.objects[box.id];
  const state = stateOf(box.id, view);
  const where = object.address ? ` at ${formatAddress(object.address)}` : "";
  const attributes = {
    class: box.form === "tombstone" ? "tombstone" : `box ${box.form}`,
    style: `${styleFor(box)};--mark-order:${view.marked.get(box.id) ?? 0}`,
    title: `${nameOf(box.id)}: ${layoutOf(box.id).type}, ${counted(object.size, "byte")}${where}`,
    "data-object": box.id,
    "data-name": object.name,
    "data-region": object.region,
    "data-state": state,
    "data-changed": [object.born, object.lost, object.died].some((step) => step > view.since && step <= view.step),
  };
  return html("div", attributes, ...drawContents(box, view), state ? span("tag", state) : "");
}

/** @type {(panel: import("column").Panel, isInnermost: boolean) => HTMLElement} */
export function drawPanel(panel, isInnermost) {
  const attributes = {
    class: panel.kind,
    style: styleFor(panel),
    "data-frame": panel.frame,
    "data-innermost": isInnermost,
    "data-running": panel.isRunning,
  };
  const name = html("span", { class: "name", title: panel.title }, panel.title);
  return html("div", attributes, name, panel.lines ? span("activity", panel.lines.join("\n")) : "");
}
