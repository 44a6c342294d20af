// Finds a way for each arrow. It tries a few curves and detours, and takes the shortest that
// neither passes through a box nor runs along another arrow.

/** @typedef {import("arrange").Box} Box */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {dx: number, dy: number, toll?: number, isApart?: boolean, isLevel?: boolean}} Gate */
// A gate is a point on the edge of a box, and the way out of it. One that is apart is not joined to its pointer's dot.

const LANES = [13, 19, 25]; // distances from a box
const COST = { box: 600, sharedLane: 120, corner: 20, sideDoor: 50 };
const CLEARANCE = 5;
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

/** @type {(box: Box, cell: number, target: Box) => Gate[]} */
function exits(box, cell, target) {
  const { x, y } = portOf(box, cell);
  const right = { x: box.x + box.w, y, dx: 1, dy: 0 };
  const left = { x: box.x, y, dx: -1, dy: 0, isApart: true, isLevel: target.y + target.h > y };
  // A pointer back to the one before, or up to a parent, leaves by the near side.
  if (!isFlat(box)) return box.isInColumn || target.y > y ? [right] : [right, left];
  if (target.y + target.h < box.y) return [{ x, y: box.y, dx: 0, dy: -1, isApart: true }];
  const down = { x, y: box.y + box.h, dx: 0, dy: 1 };
  return cell === box.cells.length - 1 && target.y < box.y + box.h ? [down, right] : [down];
}

/** @type {(box: Box, cell: number|undefined, from: Gate) => Gate[]} to a cell, or else to the whole box */
function entrances(box, cell, from) {
  const part = box.cells[cell];
  if (part && isFlat(box)) return [{ x: box.x + part.x + part.w / 2, y: box.y + part.y + part.h, dx: 0, dy: 1 }];
  const isLevel = !part && from.y > box.y + 6 && from.y < box.y + box.h - 6;
  const y = box.y + (part?.y ?? 0) + 10;
  const toll = from.dy > 0 && from.y < box.y ? 2 * COST.sideDoor : 0; // a child is entered from above
  const left = { x: box.x, y: isLevel ? from.y : y, dx: -1, dy: 0, toll };
  const right = { x: box.x + box.w, y: isLevel && from.dx < 0 ? from.y : y, dx: 1, dy: 0, toll: toll + (from.dx < 0 ? 0 : COST.sideDoor) };
  if (box.isInColumn) return [right];
  if (part) return [left, right];
  const top = { x: box.x + box.w * (from.dy > 0 ? 0.5 : 0.25), y: box.y, dx: 0, dy: -1 };
  const bottom = { x: from.dy < 0 && from.x > top.x ? box.x + box.w - 8 : box.x + 12, y: box.y + box.h, dx: 0, dy: 1, toll: COST.sideDoor };
  return [left, right, top, bottom];
}

/** @type {(exit: Gate, entrance: Gate) => Point[][]} one curve, if the two face each other */
function curves(exit, entrance) {
  const [dx, dy] = [entrance.x - exit.x, entrance.y - exit.y];
  const [out, into] = [dx * exit.dx + dy * exit.dy, -dx * entrance.dx - dy * entrance.dy];
  if (out < 10 || into < 10) return [];
  const end = outside(entrance, 7); // straight, for the head
  const controls = [exit, outside(exit, out * 0.5), outside(entrance, 7 + into * 0.4), end];
  const points = Array.from({ length: CURVE_POINTS + 1 }, (_, i) => {
    const [t, u] = [i / CURVE_POINTS, 1 - i / CURVE_POINTS];
    const weights = [u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t];
    const along = (axis) => controls.reduce((sum, control, k) => sum + weights[k] * control[axis], 0);
    return { x: along("x"), y: along("y") };
  });
  return [[exit, ...points.slice(1), entrance]];
}

/** @type {(exit: Gate, entrance: Gate, source: Box) => Point[][]} ways with right angles */
function detours(exit, entrance, source) {
  if (exit.isLevel) return []; // straight back, or not by this side at all
  return LANES.flatMap((lane) => {
    const [a, b] = [outside(exit, lane), outside(entrance, lane)];
    const rows = new Set([a.y, b.y, source.y - lane, source.y + source.h + lane]);
    return [...rows].map((y) => [exit, a, { x: a.x, y }, { x: b.x, y }, b, entrance]);
  }).map(withoutIdlePoints).filter((points) => leaves(exit, points[1]) && leaves(entrance, points.at(-2)));
}

/** @type {(gate: Gate, point: Point) => boolean} whether a point lies well out in front of a gate */
const leaves = (gate, point) => (point.x - gate.x) * gate.dx + (point.y - gate.y) * gate.dy >= LANES[0] - 1;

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

/** @type {(segment: [Point, Point], box: Box, margin: number) => boolean} near enough for segments that are short or square */
const cuts = ([a, b], box, margin) =>
  Math.max(a.x, b.x) > box.x - margin && Math.min(a.x, b.x) < box.x + box.w + margin &&
  Math.max(a.y, b.y) > box.y - margin && Math.min(a.y, b.y) < box.y + box.h + margin;

/** @type {(points: Point[]) => number} */
const lengthOf = (points) => segmentsOf(points).reduce((sum, [a, b]) => sum + Math.hypot(a.x - b.x, a.y - b.y), 0);

/** @type {(segment: [Point, Point]) => {key: string, low: number, high: number}|undefined} */
function laneOf([a, b]) {
  if (Math.abs(a.x - b.x) < 0.5) return { key: `x${Math.round(a.x / 5)}`, low: Math.min(a.y, b.y), high: Math.max(a.y, b.y) };
  if (Math.abs(a.y - b.y) < Math.abs(a.x - b.x) / 25) return { key: `y${Math.round(a.y / 5)}`, low: Math.min(a.x, b.x), high: Math.max(a.x, b.x) };
  return undefined;
}

/** A router finds the ways of one drawing. */
export class Router {
  /** @type {Map<string, {low: number, high: number, tip: Point}[]>} */
  #taken = new Map();
  #boxes;

  /** @param {Box[]} boxes */
  constructor(boxes) {
    this.#boxes = boxes;
  }

  /** @type {(points: Point[], source: Box, target: Box) => number} arrows to one point may merge */
  #trouble(points, source, target) {
    const segments = segmentsOf(points);
    const isHit = (box) => segments.some((segment) => cuts(segment, box, box === source || box === target ? -1 : CLEARANCE));
    const isElsewhere = ({ tip }) => lengthOf([tip, points.at(-1)]) > 0;
    const isShared = (lane) =>
      this.#taken.get(lane?.key)?.some((other) => other.low < lane.high && lane.low < other.high && isElsewhere(other));
    return COST.box * this.#boxes.filter(isHit).length + COST.sharedLane * segments.map(laneOf).filter(isShared).length;
  }

  /** @type {(source: Box, cell: number, target: Box, targetCell?: number) => Point[]} */
  route(source, cell, target, targetCell) {
    const ways = exits(source, cell, target).flatMap((exit) => entrances(target, targetCell, exit).flatMap((entrance) => {
      const priced = (points, extra) => ({ points, cost: lengthOf(points) + (entrance.toll ?? 0) + (exit.isApart ? COST.sideDoor : 0) + extra });
      return [
        ...curves(exit, entrance).map((points) => priced(points, 0)),
        ...detours(exit, entrance, source).map((points) => priced(points, COST.corner * points.length)),
      ];
    }));
    let best = { cost: Infinity };
    for (const { points, cost } of ways.sort((a, b) => a.cost - b.cost)) {
      if (cost >= best.cost) break;
      const total = cost + this.#trouble(points, source, target);
      if (total < best.cost) best = { points, cost: total };
    }
    for (const lane of segmentsOf(best.points).map(laneOf)) {
      if (lane) this.#taken.set(lane.key, [...(this.#taken.get(lane.key) ?? []), { ...lane, tip: best.points.at(-1) }]);
    }
    return best.points[0].isApart ? best.points : [portOf(source, cell), ...best.points];
  }
}
