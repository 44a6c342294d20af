// Draws pointers as arrows.
import { svg } from "dom";
import { NONE, framesAt, isAlive, layoutOf, trace, valueAt } from "model";
import { Router, portOf } from "route";

/** @typedef {import("route").Point} Point */

const CORNER = 9;
const HEAD = 8;

/** @type {(from: Point, to: Point, most: number) => string} the point so far along, but at most halfway */
function towards(from, to, most) {
  const share = Math.min(0.5, most / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return `${from.x + (to.x - from.x) * share},${from.y + (to.y - from.y) * share}`;
}

/** @type {(points: Point[]) => string} */
function roundedPath(points) {
  const corners = points.slice(1, -1).map((point, i) =>
    `L${towards(point, points[i], CORNER)} Q${point.x},${point.y} ${towards(point, points[i + 2], CORNER)}`);
  return `M${points[0].x},${points[0].y} ${corners.join(" ")} L${towards(points.at(-1), points.at(-2), HEAD / 2)}`;
}

/** @type {(point: Point) => SVGElement} */
const dot = ({ x, y }) => svg("circle", { cx: x, cy: y, r: 3.5 });

/** @type {(points: Point[]) => SVGElement} */
function head(points) {
  const [before, tip] = points.slice(-2);
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return svg("path", { class: "head", d: `M0,0 L${-HEAD},-4 V4 Z`, transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})` });
}

/** @type {(change: import("model").Change) => number|undefined} the cell that a pointer is into, unless that is the start or the end */
function targetCell({ target, offset }) {
  const cell = layoutOf(target).cells.findLastIndex((candidate) => candidate.offset <= offset);
  return offset > 0 && offset < trace.objects[target].size && cell !== NONE ? cell : undefined;
}

/** @type {(change: import("model").Change) => boolean} as a short string's pointer is, to its own buffer */
const isIntoItself = (change) => change.target === change.object && targetCell(change) === change.cell;

/**
 * @param {import("arrange").Box[]} boxes
 * @param {import("boxes").View} view
 * @returns {SVGElement}
 */
export function drawArrows(boxes, { step, since, roots }) {
  const boxOf = new Map(boxes.map((box) => [box.id, box]));
  const innermost = framesAt(step).at(-1);
  const router = new Router(boxes);
  const pointers = boxes.flatMap((box) => box.cells.map((_, cell) => valueAt(box.id, cell, step)))
    .filter((change) => boxOf.has(change?.target) && !isIntoItself(change));
  // The heap's own arrows choose first, so that they stay put while variables move over them; and short before long.
  const isOfVariable = (change) => trace.objects[change.object].region !== "heap";
  const reach = ({ object, target }) => Math.hypot(boxOf.get(object).x - boxOf.get(target).x, boxOf.get(object).y - boxOf.get(target).y);
  const arrows = pointers.sort((a, b) => isOfVariable(a) - isOfVariable(b) || reach(a) - reach(b)).map((change) => {
    const { object, cell, target } = change;
    const { region, frame } = trace.objects[object];
    const points = router.route(boxOf.get(object), cell, boxOf.get(target), targetCell(change));
    const attributes = {
      class: "arrow",
      "data-from": object,
      "data-cell": cell,
      "data-to": target,
      "data-region": region,
      "data-outer": frame !== NONE && frame !== innermost,
      "data-dangling": !isAlive(trace.objects[target], step),
      "data-changed": change.step > since,
      "data-root": roots.has(target) && isOfVariable(change),
    };
    const dots = [portOf(boxOf.get(object), cell), ...(points[0].isApart ? [points[0]] : [])];
    return svg("g", attributes, svg("path", { class: "shaft", d: roundedPath(points) }), ...dots.map(dot), head(points));
  });
  return svg("svg", { class: "arrows", "aria-hidden": "true" }, ...arrows);
}
