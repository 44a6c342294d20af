// Finds a way for each arrow. It tries a few curves and detours, and takes the shortest that
// neither passes through a box nor runs along another arrow.

/** @typedef {import("arrange").Box} Box */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {dx: number, dy: number}} Gate a point on the edge of a box, and the way out of it */

const LANES = [12, 18, 24]; // distances from a box
const COST = { box: 600, sharedLane: 120, detour: 45 };
const CURVE_POINTS = 10;

/** @type {(gate: Gate, distance: number) => Point} */
const outside = (gate, distance) => ({ x: gate.x + gate.dx * distance, y: gate.y + gate.dy * distance });

/** @type {(box: Box, cell: number) => Point} where a pointer's dot is */
export function portOf(box, cell) {
  const { x, y, w, h } = box.cells[cell];
  return { x: box.x + x + (isFlat(box) ? w / 2 : w - 11), y: box.y + y + h - 10 };
}

/** @type {(box: Box) => boolean} whether its cells are side by side */
const isFlat = (box) => box.form === "record" || box.form === "strip";

/** @type {(box: Box, cell: number) => Gate[]} */
function exits(box, cell) {
  const { x, y } = portOf(box, cell);
  const right = { x: box.x + box.w, y, dx: 1, dy: 0 };
  if (!isFlat(box)) return [right];
  const down = { x, y: box.y + box.h, dx: 0, dy: 1 };
  return cell === box.cells.length - 1 ? [down, right] : [down];
}

/** @type {(box: Box, cell: number|undefined, from: Point) => Gate[]} to a cell, or else to the whole box */
function entrances(box, cell, from) {
  const part = box.cells[cell];
  if (part && isFlat(box)) return [{ x: box.x + part.x + part.w / 2, y: box.y + part.y + part.h, dx: 0, dy: 1 }];
  const isLevel = !part && from.y > box.y + 6 && from.y < box.y + box.h - 6;
  const y = box.y + (part?.y ?? 0) + 10;
  const sides = [{ x: box.x, y: isLevel ? from.y : y, dx: -1, dy: 0 }, { x: box.x + box.w, y: y - 4, dx: 1, dy: 0 }];
  if (part || box.isInColumn) return box.isInColumn ? sides.slice(1) : sides;
  const x = box.x + box.w * (isFlat(box) ? 0.5 : 0.3);
  return [...sides, { x, y: box.y, dx: 0, dy: -1 }, { x: box.x + 14, y: box.y + box.h, dx: 0, dy: 1 }];
}

/** @type {(exit: Gate, entrance: Gate) => Point[][]} one curve, if the two face each other */
function curves(exit, entrance) {
  const [dx, dy] = [entrance.x - exit.x, entrance.y - exit.y];
  const [out, into] = [dx * exit.dx + dy * exit.dy, -dx * entrance.dx - dy * entrance.dy];
  if (out < 10 || into < 10) return [];
  const end = outside(entrance, 7); // straight, for the head
  const controls = [exit, outside(exit, out * 0.45), outside(end, into * 0.45), end];
  const points = Array.from({ length: CURVE_POINTS + 1 }, (_, i) => {
    const [t, u] = [i / CURVE_POINTS, 1 - i / CURVE_POINTS];
    const weights = [u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t];
    const along = (axis) => controls.reduce((sum, control, k) => sum + weights[k] * control[axis], 0);
    return { x: along("x"), y: along("y") };
  });
  return [[...points, entrance]];
}

/** @type {(exit: Gate, entrance: Gate, source: Box) => Point[][]} ways with right angles */
function detours(exit, entrance, source) {
  return LANES.flatMap((lane) => {
    const [a, b] = [outside(exit, lane), outside(entrance, lane)];
    const rows = new Set([a.y, b.y, source.y - lane, source.y + source.h + lane]);
    return [...rows].map((y) => [exit, a, { x: a.x, y }, { x: b.x, y }, b, entrance]);
  }).map(withoutIdlePoints);
}

/** @type {(points: Point[]) => Point[]} leaves only the ends and the corners */
function withoutIdlePoints(points) {
  const kept = [];
  for (const point of points) {
    const [a, b] = [kept.at(-2), kept.at(-1)];
    if (a && ((a.x === b.x && b.x === point.x) || (a.y === b.y && b.y === point.y))) kept.pop();
    kept.push(point);
  }
  return kept;
}

/** @type {(points: Point[]) => [Point, Point][]} */
const segmentsOf = (points) => points.slice(1).map((point, i) => [points[i], point]);

/** @type {(segment: [Point, Point], box: Box) => boolean} near enough for segments that are short or square */
const cuts = ([a, b], box) =>
  Math.max(a.x, b.x) > box.x + 1 && Math.min(a.x, b.x) < box.x + box.w - 1 &&
  Math.max(a.y, b.y) > box.y + 1 && Math.min(a.y, b.y) < box.y + box.h - 1;

/** @type {(segment: [Point, Point]) => {key: string, low: number, high: number}|undefined} */
function laneOf([a, b]) {
  if (a.x === b.x) return { key: `x${Math.round(a.x / 5)}`, low: Math.min(a.y, b.y), high: Math.max(a.y, b.y) };
  if (a.y === b.y) return { key: `y${Math.round(a.y / 5)}`, low: Math.min(a.x, b.x), high: Math.max(a.x, b.x) };
  return undefined;
}

/** A router finds the ways of one drawing. */
export class Router {
  /** @type {Map<string, {low: number, high: number, target: Box}[]>} */
  #taken = new Map();
  #boxes;

  /** @param {Box[]} boxes */
  constructor(boxes) {
    this.#boxes = boxes;
  }

  /** @type {(points: Point[], target: Box) => number} arrows to one box may merge */
  #trouble(points, target) {
    const segments = segmentsOf(points);
    const isShared = (lane) => this.#taken.get(lane?.key)?.some((other) => other.target !== target && other.low < lane.high && lane.low < other.high);
    return COST.box * this.#boxes.filter((box) => segments.some((segment) => cuts(segment, box))).length +
      COST.sharedLane * segments.map(laneOf).filter(isShared).length;
  }

  /** @type {(source: Box, cell: number, target: Box, targetCell?: number) => Point[]} */
  route(source, cell, target, targetCell) {
    const priced = (extra) => (points) =>
      ({ points, cost: segmentsOf(points).reduce((sum, [a, b]) => sum + Math.hypot(a.x - b.x, a.y - b.y), extra) });
    const ways = exits(source, cell).flatMap((exit) => entrances(target, targetCell, exit).flatMap((entrance) => [
      ...curves(exit, entrance).map(priced(0)),
      ...detours(exit, entrance, source).map((points) => priced((COST.detour * points.length) / 3)(points)),
    ]));
    let best = { cost: Infinity };
    for (const { points, cost } of ways.sort((a, b) => a.cost - b.cost)) {
      if (cost >= best.cost) break;
      const total = cost + this.#trouble(points, target);
      if (total < best.cost) best = { points, cost: total };
    }
    for (const lane of segmentsOf(best.points).map(laneOf)) {
      if (lane) this.#taken.set(lane.key, [...(this.#taken.get(lane.key) ?? []), { ...lane, target }]);
    }
    return [portOf(source, cell), ...best.points];
  }
}
