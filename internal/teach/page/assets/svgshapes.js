// Turns CSS boxes into SVG shapes: backgrounds, borders, outlines, and shadows without their blur.
import { svg } from "dom";

/** @typedef {{x: number, y: number, width: number, height: number, radii: number[]}} Shape radii from the top left */
/** @typedef {number[]} Sides top, right, bottom and left */

const SIDES = ["Top", "Right", "Bottom", "Left"];
const CORNERS = ["TopLeft", "TopRight", "BottomRight", "BottomLeft"];
const DASHES = { dashed: [3, 2], dotted: [1, 1] }; // in widths of the line

/** A computed colour, and the lengths that follow it in a shadow or a gradient. */
const COLOUR_AND_LENGTHS = /((?:rgba?|color)\([^)]*\))([^,)]*)/g;

let gradientCount = 0;

/** @type {(number: number) => number} */
export const rounded = (number) => Number(number.toFixed(2));

/** @type {(text: string) => number[]} */
const numbersIn = (text) => (text.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);

/** @type {(colour: string) => {hex: string, alpha: number}} of a computed colour */
function parseColour(colour) {
  const [red, green, blue, alpha = 1] = numbersIn(colour);
  const unit = colour.startsWith("color(") ? 255 : 1;
  const digits = [red, green, blue].map((part) => Math.round(part * unit).toString(16).padStart(2, "0"));
  return { hex: `#${digits.join("")}`, alpha };
}

/** @type {(colour: string) => boolean} */
const isVisible = (colour) => parseColour(colour).alpha > 0;

/** @type {(use: "fill"|"stroke", colour: string, opacity?: number) => Object} attributes, in SVG 1.1's terms */
export function paintWith(use, colour, opacity = 1) {
  if (colour === "none") return { [use]: "none" };
  const { hex, alpha } = parseColour(colour);
  return { [use]: hex, [`${use}-opacity`]: alpha * opacity < 1 && rounded(alpha * opacity) };
}

/** @type {(rect: DOMRect, style: CSSStyleDeclaration) => Shape} */
function shapeOf({ x, y, width, height }, style) {
  const shortSide = Math.min(width, height);
  const inPixels = (radius) => parseFloat(radius) * (radius.endsWith("%") ? shortSide / 100 : 1);
  const radii = CORNERS.map((corner) => Math.min(inPixels(style[`border${corner}Radius`]), shortSide / 2));
  return { x, y, width, height, radii };
}

/** @type {(shape: Shape, by: Sides) => Shape} */
function grown({ x, y, width, height, radii }, by) {
  const [top, right, bottom, left] = by;
  return {
    x: x - left,
    y: y - top,
    width: width + left + right,
    height: height + top + bottom,
    radii: radii.map((radius, i) => radius && Math.max(0, radius + by[i])),
  };
}

/** @type {(shape: Shape) => string} */
function pathOf({ x, y, width, height, radii: [a, b, c, d] }) {
  const to = (toX, toY) => `${rounded(toX)},${rounded(toY)}`;
  const arc = (radius, toX, toY) => (radius > 0 ? `A${to(radius, radius)} 0 0 1 ${to(toX, toY)}` : "");
  const right = x + width;
  const bottom = y + height;
  return [
    `M${to(x + a, y)}`,
    `L${to(right - b, y)}${arc(b, right, y + b)}`,
    `L${to(right, bottom - c)}${arc(c, right - c, bottom)}`,
    `L${to(x + d, bottom)}${arc(d, x, bottom - d)}`,
    `L${to(x, y + a)}${arc(a, x + a, y)}Z`,
  ].join("");
}

/**
 * Paints a band along the inside of a shape's edges.
 * @type {(shape: Shape, widths: Sides, colour: string, lineStyle?: string) => SVGElement[]}
 */
function paintBand(shape, widths, colour, lineStyle) {
  if (!isVisible(colour)) return [];
  const middle = grown(shape, widths.map((width) => -width / 2));
  const stroke = (d, width) =>
    svg("path", {
      d,
      fill: "none",
      ...paintWith("stroke", colour),
      "stroke-width": rounded(width),
      "stroke-dasharray": DASHES[lineStyle]?.map((length) => rounded(length * width)).join(" "),
    });
  if (widths.every((width) => width > 0 && width === widths[0])) return [stroke(pathOf(middle), widths[0])];

  const { x, y, width, height } = middle;
  const corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]].map((at) => at.map(rounded));
  return widths.flatMap((each, i) => (each > 0 ? stroke(`M${corners[i]}L${corners[(i + 1) % 4]}`, each) : []));
}

/** @type {(shape: Shape, style: CSSStyleDeclaration) => SVGElement[]} */
function paintShadows(shape, style) {
  return [...style.boxShadow.matchAll(COLOUR_AND_LENGTHS)].reverse().flatMap(([, colour, lengths]) => {
    const [dx, dy, , spread] = numbersIn(lengths);
    const isInset = lengths.includes("inset");
    const widths = [-dy, dx, dy, -dx].map((shift) => Math.max(0, spread + (isInset ? -shift : shift)));
    return paintBand(isInset ? shape : grown(shape, widths), widths, colour);
  });
}

/** @type {(shape: Shape, style: CSSStyleDeclaration) => SVGElement[]} */
function paintBorder(shape, style) {
  const widths = SIDES.map((side) => parseFloat(style[`border${side}Width`]));
  const looks = SIDES.map((side) => `${style[`border${side}Color`]};${style[`border${side}Style`]}`);
  return [...new Set(looks)].flatMap((look) => {
    const widthsOfLook = widths.map((width, i) => (looks[i] === look ? width : 0));
    return paintBand(shape, widthsOfLook, ...look.split(";"));
  });
}

/** @type {(shape: Shape, style: CSSStyleDeclaration) => SVGElement[]} a repeating gradient with its stops in pixels */
function paintStripes(shape, { backgroundImage }) {
  if (!backgroundImage.startsWith("repeating-linear-gradient")) return [];
  const angle = (Number(/([-\d.]+)deg/.exec(backgroundImage)?.[1] ?? 180) * Math.PI) / 180;
  const stops = [...backgroundImage.matchAll(COLOUR_AND_LENGTHS)].flatMap(([, colour, lengths]) =>
    numbersIn(lengths).map((at) => ({ at, ...parseColour(colour) })),
  );
  const period = stops.at(-1).at;
  gradientCount++;
  const attributes = {
    id: `stripes-${gradientCount}`,
    gradientUnits: "userSpaceOnUse",
    spreadMethod: "repeat",
    x1: rounded(shape.x),
    y1: rounded(shape.y),
    x2: rounded(shape.x + period * Math.sin(angle)),
    y2: rounded(shape.y - period * Math.cos(angle)),
  };
  const gradient = svg("linearGradient", attributes);
  for (const { at, hex, alpha } of stops) {
    gradient.append(svg("stop", { offset: rounded(at / period), "stop-color": hex, "stop-opacity": alpha }));
  }
  return [svg("defs", {}, gradient), svg("path", { d: pathOf(shape), fill: `url(#${attributes.id})` })];
}

/** @type {(rect: DOMRect, style: CSSStyleDeclaration) => SVGElement[]} what lies under an element's contents */
export function paintBox(rect, style) {
  const shape = shapeOf(rect, style);
  const colour = style.backgroundColor;
  const background = isVisible(colour) ? [svg("path", { d: pathOf(shape), ...paintWith("fill", colour) })] : [];
  return [...background, ...paintStripes(shape, style), ...paintShadows(shape, style), ...paintBorder(shape, style)];
}

/** @type {(rect: DOMRect, style: CSSStyleDeclaration) => SVGElement[]} */
export function paintOutline(rect, style) {
  if (style.outlineStyle === "none") return [];
  const width = parseFloat(style.outlineWidth);
  const reach = width + parseFloat(style.outlineOffset);
  const outer = grown(shapeOf(rect, style), SIDES.map(() => reach));
  return paintBand(outer, SIDES.map(() => width), style.outlineColor, style.outlineStyle);
}

const GEOMETRY = ["d", "points", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2"];

/** @type {(element: SVGGeometryElement, style: CSSStyleDeclaration) => SVGElement} with its styles as attributes */
export function copyShape(element, style) {
  const { a, b, c, d, e, f, isIdentity } = DOMMatrix.fromMatrix(element.getScreenCTM());
  const line = {
    "stroke-width": parseFloat(style.strokeWidth),
    "stroke-dasharray": numbersIn(style.strokeDasharray).join(" ") || undefined,
  };
  return svg(element.localName, {
    ...Object.fromEntries(GEOMETRY.map((name) => [name, element.getAttribute(name) ?? undefined])),
    transform: !isIdentity && `matrix(${[a, b, c, d, e, f].map(rounded)})`,
    ...paintWith("fill", style.fill, Number(style.fillOpacity)),
    ...paintWith("stroke", style.stroke, Number(style.strokeOpacity)),
    ...(style.stroke === "none" ? {} : line),
  });
}
