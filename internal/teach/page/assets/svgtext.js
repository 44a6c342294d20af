// Turns laid-out text into SVG text: an element for each line, cut short where the page cuts it.
import { html, svg } from "dom";
import { paintWith, rounded } from "svgshapes";

/** @typedef {{text: string, rect: DOMRect}} Letter */

const TOLERANCE = 0.5; // pixels
const GENERIC_FAMILIES = ["monospace", "sans-serif", "serif"];

const ruler = html("canvas").getContext("2d");
const graphemes = new Intl.Segmenter();

/** @type {(text: string) => string} without the characters that XML forbids */
export const printable = (text) => text.toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]/gu, "\uFFFD");

/** @type {(style: CSSStyleDeclaration) => string} */
const fontOf = (style) => `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;

/** @type {(text: string, font: string) => TextMetrics} */
function measure(text, font) {
  ruler.font = font;
  return ruler.measureText(text);
}

/**
 * Leaves out the families that are not installed, and the keywords that only browsers know. Some programs take
 * the first family and no other.
 * @type {(families: string) => string}
 */
function portableFamilies(families) {
  const widthIn = (family) => measure("Wide, ill 10", `100px ${family}`).width;
  const isInstalled = (family) => widthIn(`${family}, serif`) === widthIn(`${family}, monospace`);
  const isKeyword = (family) => /^ui-|-ui$/.test(family);
  const isPortable = (family) => GENERIC_FAMILIES.includes(family) || (!isKeyword(family) && isInstalled(family));
  return families.split(", ").filter(isPortable).join(", ").replaceAll('"', "'");
}

/** @type {(node: Text) => Letter[][]} the letters that take room, by line */
function linesOf(node) {
  const range = new Range();
  const letters = [...graphemes.segment(node.data)].map(({ segment, index }) => {
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    return { text: segment, rect: [...range.getClientRects()].findLast((rect) => rect.width > 0) };
  });
  const drawn = letters.filter(({ text, rect }) => rect && text !== "\n");
  return [...Map.groupBy(drawn, ({ rect }) => Math.round(rect.top)).values()];
}

/** @type {(line: Letter[], element: Element) => Letter[]} what an element and those around it let show */
function clipped(line, element) {
  if (element.id === "diagram") return line;
  const style = getComputedStyle(element);
  if (style.overflowX === "visible" || style.display === "inline") return clipped(line, element.parentElement);

  const bounds = element.getBoundingClientRect();
  const right = bounds.right - parseFloat(style.paddingRight);
  const upTo = (edge) => line.filter(({ rect }) => rect.right <= edge + TOLERANCE && rect.top < bounds.bottom);
  let shown = upTo(right);
  if (shown.length < line.length && style.textOverflow === "ellipsis") {
    const { width } = measure("…", fontOf(style));
    shown = upTo(right - width);
    const last = shown.at(-1)?.rect;
    if (last) shown.push({ text: "…", rect: new DOMRect(last.right, last.top, width, last.height) });
  }
  return clipped(shown, element.parentElement);
}

/**
 * Draws an underline or a strike as a shape, since few programs can give one a colour or a width.
 * @type {(style: CSSStyleDeclaration, x: number, baseline: number, width: number) => SVGElement[]}
 */
function paintDecoration(style, x, baseline, width) {
  const height = parseFloat(style.textDecorationThickness) || 1;
  const drops = {
    underline: parseFloat(style.textUnderlineOffset) || 1,
    "line-through": -parseFloat(style.fontSize) / 3,
  };
  const drop = drops[style.textDecorationLine];
  if (drop === undefined) return [];
  const colour = paintWith("fill", style.textDecorationColor);
  return [svg("rect", { x, y: rounded(baseline + drop), width, height, ...colour })];
}

/** @type {(line: Letter[], style: CSSStyleDeclaration) => SVGElement[]} */
function paintLine(line, style) {
  const text = printable(line.map((letter) => letter.text).join(""));
  const x = rounded(Math.min(...line.map(({ rect }) => rect.left)));
  const width = rounded(Math.max(...line.map(({ rect }) => rect.right)) - x);
  const baseline = line[0].rect.top + measure(text, fontOf(style)).fontBoundingBoxAscent;
  const attributes = {
    x,
    y: rounded(baseline),
    textLength: width, // in case the file is shown in another font
    lengthAdjust: "spacingAndGlyphs",
    "font-family": portableFamilies(style.fontFamily),
    "font-size": parseFloat(style.fontSize),
    "font-weight": style.fontWeight > 500 && "bold",
    "font-style": style.fontStyle !== "normal" && style.fontStyle,
    ...paintWith("fill", style.color),
  };
  const element = svg("text", attributes, text);
  element.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  return [element, ...paintDecoration(style, x, baseline, width)];
}

/** @type {(node: Text) => SVGElement[]} */
export function paintText(node) {
  const style = getComputedStyle(node.parentElement);
  const lines = linesOf(node).map((line) => clipped(line, node.parentElement));
  return lines.filter((line) => line.length > 0).flatMap((line) => paintLine(line, style));
}
