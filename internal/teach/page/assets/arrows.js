// Draws pointers as arrows.
import { svg } from "dom";
import { NONE, framesAt, isAlive, isHeapBlock, layoutOf, trace, valueAt } from "model";
import { seatOf } from "pointers";
import { Router, distanceBetween, dotOf } from "route";

/** @typedef {import("arrange").Box} Box */
/** @typedef {import("boxes").View} View */
/** @typedef {import("model").Change} Change */
/** @typedef {import("route").Point} Point */

// In pixels.
const CORNER_RADIUS = 9;
const HEAD_LENGTH = 8;
const DOT_RADIUS = 3.5;

/**
 * Returns the point that lies a distance along a segment, but at most halfway, as "x,y".
 * @type {(from: Point, to: Point, distance: number) => string}
 */
function towards(from, to, distance) {
  const length = distanceBetween(from, to) || 1;
  const share = Math.min(0.5, distance / length);
  return `${from.x + (to.x - from.x) * share},${from.y + (to.y - from.y) * share}`;
}

/** @type {(points: Point[]) => SVGElement} a line with rounded corners, which stops inside the head */
function drawShaft(points) {
  const corners = [];
  for (let i = 1; i < points.length - 1; i++) {
    const corner = points[i];
    const bendStart = towards(corner, points[i - 1], CORNER_RADIUS);
    const bendEnd = towards(corner, points[i + 1], CORNER_RADIUS);
    corners.push(`L${bendStart} Q${corner.x},${corner.y} ${bendEnd}`);
  }
  const end = towards(points.at(-1), points.at(-2), HEAD_LENGTH / 2);
  return svg("path", { class: "shaft", d: `M${points[0].x},${points[0].y} ${corners.join(" ")} L${end}` });
}

/** @type {(point: Point) => SVGElement} */
const drawDot = ({ x, y }) => svg("circle", { cx: x, cy: y, r: DOT_RADIUS });

/** @type {(points: Point[]) => SVGElement} */
function drawHead(points) {
  const [before, tip] = points.slice(-2);
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  const transform = `translate(${tip.x} ${tip.y}) rotate(${degrees})`;
  return svg("path", { class: "head", d: `M0,0 L${-HEAD_LENGTH},-4 V4 Z`, transform });
}

/**
 * Returns the cell that an interior pointer points into. A pointer to the start of an object,
 * or outside it, has none: its arrow goes to the box as a whole.
 * @type {(pointer: Change) => number|undefined}
 */
function targetCell({ target, offset }) {
  const { start = 0, cells } = layoutOf(target);
  const isInterior = offset > 0 && offset !== start && offset < trace.objects[target].size;
  const cell = cells.findLastIndex((candidate) => candidate.offset <= offset && !candidate.isElement);
  return isInterior && cell !== NONE ? cell : undefined;
}

/** @typedef {Change & {targetCell?: number}} Arrow */

/** @type {(pointer: Change, step: number) => Arrow} one into a container leads to the element in the container's box */
function arrowOf(pointer, step) {
  const seat = seatOf(pointer, step);
  return { ...pointer, target: seat?.object ?? pointer.target, targetCell: seat ? seat.cell : targetCell(pointer) };
}

/** @type {(arrow: Arrow) => boolean} */
const isIntoOwnCell = (arrow) => arrow.target === arrow.object && arrow.targetCell === arrow.cell;

/** @type {(pointer: Change) => boolean} */
const isInVariable = (pointer) => !isHeapBlock(pointer.object);

/**
 * Returns the pointers between boxes, in the order in which they choose their routes. Those in the heap
 * go first, so that their arrows stay put while variables move over them. Then short goes before long.
 * @type {(boxes: Box[], boxById: Map<number, Box>, step: number) => Arrow[]}
 */
function pointersToDraw(boxes, boxById, step) {
  const values = boxes.flatMap((box) => box.cells.map((_, cell) => valueAt(box.id, cell, step)));
  const arrows = values.filter((value) => value && value.target !== NONE).map((value) => arrowOf(value, step));
  const pointers = arrows.filter((arrow) => boxById.has(arrow.target) && !isIntoOwnCell(arrow));
  const lengthOf = ({ object, target }) => distanceBetween(boxById.get(object), boxById.get(target));
  return pointers.sort((a, b) => isInVariable(a) - isInVariable(b) || lengthOf(a) - lengthOf(b));
}

/** @type {(boxes: Box[], view: View) => SVGElement} */
export function drawArrows(boxes, { step, since, roots }) {
  const boxById = new Map(boxes.map((box) => [box.id, box]));
  const innermostFrame = framesAt(step).at(-1);
  const router = new Router(boxes);

  const arrows = svg("svg", { class: "arrows", "aria-hidden": "true" });
  for (const pointer of pointersToDraw(boxes, boxById, step)) {
    const { object, cell, target } = pointer;
    const { region, frame } = trace.objects[object];
    const source = boxById.get(object);
    const points = router.route(source, cell, boxById.get(target), pointer.targetCell);
    const dots = [dotOf(source, cell)];
    if (points[0].isDetached) dots.push(points[0]);
    const attributes = {
      class: "arrow",
      "data-from": object,
      "data-cell": cell,
      "data-to": target,
      "data-region": region,
      "data-outer": frame !== NONE && frame !== innermostFrame,
      "data-dangling": !isAlive(trace.objects[target], step),
      "data-changed": pointer.step > since,
      "data-root": roots.has(target) && isInVariable(pointer),
    };
    arrows.append(svg("g", attributes, drawShaft(points), ...dots.map(drawDot), drawHead(points)));
  }
  return arrows;
}
