// Saves the diagram as an SVG file for slides. It paints what the browser has laid out, from the computed styles,
// and so knows nothing of what the boxes mean. The file has only plain shapes and text, which any program can show.
import { byId, html, svg } from "dom";
import { trace } from "model";
import { player } from "player";
import { copyShape, paintBox, paintOutline, paintWith } from "svgshapes";
import { paintText, printable } from "svgtext";

const MARGIN = 14; // pixels

/**
 * Returns a copy of the diagram that is free to be changed, at its true size in the corner of the window.
 * @returns {HTMLElement} which the caller removes
 */
function stageCopy() {
  const copy = byId("diagram").cloneNode(true);
  Object.assign(copy.style, { position: "fixed", top: 0, left: 0, scale: "none" });
  byId("memory").append(copy);
  for (const animation of copy.getAnimations({ subtree: true })) animation.cancel();
  for (const element of copy.querySelectorAll("*")) realisePseudoElements(element);
  return copy;
}

/** @param {Element} element gets real children for its ::before and ::after, since those cannot be measured */
function realisePseudoElements(element) {
  for (const [pseudo, place] of Object.entries({ "::before": "prepend", "::after": "append" })) {
    const style = getComputedStyle(element, pseudo);
    if (style.content === "none" || style.content === "normal") continue;
    const text = /^"((?:[^"\\]|\\.)*)"/.exec(style.content)?.[1] ?? "";
    const standIn = html("span", {}, text.replace(/\\(.)/g, "$1"));
    for (const property of style) standIn.style.setProperty(property, style.getPropertyValue(property));
    element[place](standIn);
    element.toggleAttribute(`data-realised-${place}`, true);
  }
}

/** @type {(node: Node) => number} siblings are painted in this order */
function layerOf(node) {
  if (!(node instanceof Element)) return 0;
  const { position, zIndex } = getComputedStyle(node);
  return position === "static" ? 0 : Number(zIndex) || 0.5;
}

/** @type {(node: Node) => SVGElement[]} */
function paint(node) {
  if (node instanceof Text) return paintText(node);
  const style = getComputedStyle(node);
  if (style.display === "none" || style.visibility !== "visible") return [];
  if (node instanceof SVGGeometryElement) return [copyShape(node, style)];

  const rect = node.getBoundingClientRect();
  const children = [...node.childNodes].sort((a, b) => layerOf(a) - layerOf(b));
  const paintLayers = (test) => children.filter((child) => test(layerOf(child))).flatMap(paint);
  const parts = [
    ...paintBox(rect, style),
    ...paintLayers((layer) => layer < 1),
    ...paintOutline(rect, style),
    ...paintLayers((layer) => layer >= 1),
  ];
  // Each box and each arrow is a group, which an editor moves as one.
  const opacity = style.opacity === "1" ? undefined : style.opacity;
  return parts.length > 1 || opacity ? [svg("g", { opacity }, ...parts)] : parts;
}

/** @returns {SVGElement} */
function drawFile() {
  const copy = stageCopy();
  const picture = svg("g", {}, ...paint(copy));
  copy.replaceChildren(svg("svg", {}, picture));
  const bounds = picture.getBBox();
  copy.remove();

  const width = Math.ceil(bounds.x + bounds.width + MARGIN);
  const height = Math.ceil(bounds.y + bounds.height + MARGIN);
  const title = svg("title", {}, printable(`${trace.title}, step ${player.step}`));
  const paper = paintWith("fill", getComputedStyle(byId("memory")).backgroundColor);
  const background = svg("rect", { width, height, ...paper });
  return svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, title, background, picture);
}

export function saveDiagram() {
  const text = `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(drawFile())}\n`;
  const stem = trace.title.split(/[\\/]/).at(-1).replace(/\.\w+$/, "");
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  html("a", { href, download: `${stem}-step-${player.step}.svg` }).click();
}
