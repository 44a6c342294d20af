// Finds a route for each arrow. It tries a few curves and detours, and takes the cheapest:
// a route costs its length, and much more if it passes through a box or runs along another arrow.
import { sum } from "numbers";

/** @typedef {import("arrange").Box} Box */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {[Point, Point]} Segment */
/** @typedef {{key: string, low: number, high: number}} Track a part of a horizontal or vertical line, named by key */

/**
 * A point on the edge of a box, where an arrow may leave or enter.
 * @typedef {Object} Gate
 * @property {number} x
 * @property {number} y
 * @property {number} dx with dy, the unit vector that points out of the box
 * @property {number} dy
 * @property {number} [cost] of entering here
 * @property {boolean} [isDetached] the arrow starts here with a dot of its own, not at the dot in its cell
 * @property {boolean} [isCurveOnly] no detour may start here
 */

const LEFT = { dx: -1, dy: 0 };
const RIGHT = { dx: 1, dy: 0 };
const UP = { dx: 0, dy: -1 };
const DOWN = { dx: 0, dy: 1 };

// In pixels. A cost is the extra length that is worth going to avoid something.
const COST = { box: 600, sharedTrack: 120, corner: 20, awkwardGate: 50 };
const DETOUR_DISTANCES = [13, 19, 25]; // from a box
const CLEARANCE = 5; // between an arrow and a box that it passes
const TRACK_WIDTH = 5;
const HALF_ROW = 10;
const DOT_INSET = 11; // from the right of its row
const CORNER_MARGIN = 6; // a level arrow enters no closer to a corner
const BOTTOM_GATE_INSET = { left: 12, right: 8 };
const SHORTEST_CURVE = 10;
const STRAIGHT_END = 7; // of a curve, for the arrow's head

const CURVE_SEGMENTS = 10;
const LEVEL_RUN_PER_RISE = 25; // a segment that is flatter counts as horizontal

/** @type {(a: Point, b: Point) => number} */
export const distanceBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(gate: Gate, distance: number) => Point} */
const inFrontOf = (gate, distance) => ({ x: gate.x + gate.dx * distance, y: gate.y + gate.dy * distance });

/** @type {(gate: Gate, point: Point) => number} how far in front of a gate a point lies; negative if behind */
const distanceAhead = (gate, point) => (point.x - gate.x) * gate.dx + (point.y - gate.y) * gate.dy;

/** @type {(box: Box) => boolean} whether its cells are side by side */
const isFlat = (box) => box.form === "record" || box.form === "strip";

/** @type {(box: Box, cell: number) => Point} where a pointer's dot is */
export function dotOf(box, cell) {
  const { x, y, w, h } = box.cells[cell];
  const offset = isFlat(box) ? w / 2 : w - DOT_INSET;
  return { x: box.x + x + offset, y: box.y + y + h - HALF_ROW };
}

/** @type {(box: Box, cell: number, target: Box) => Gate[]} where the arrow of a cell may leave its box */
function exits(box, cell, target) {
  const dot = dotOf(box, cell);
  const boxBottom = box.y + box.h;
  const targetBottom = target.y + target.h;
  const right = { x: box.x + box.w, y: dot.y, ...RIGHT };

  if (isFlat(box)) {
    if (targetBottom < box.y) return [{ x: dot.x, y: box.y, ...UP, isDetached: true }];
    const bottom = { x: dot.x, y: boxBottom, ...DOWN };
    const isLastCell = cell === box.cells.length - 1;
    return isLastCell && target.y < boxBottom ? [bottom, right] : [bottom];
  }

  if (box.isInColumn || target.y > dot.y) return [right];
  // A pointer back to the previous node, or up to a parent, may leave by the left.
  // If its target is level with it, it goes straight there or does not use that side.
  const left = { x: box.x, y: dot.y, ...LEFT, isDetached: true, isCurveOnly: targetBottom > dot.y };
  return [right, left];
}

/**
 * Returns where an arrow may enter a box.
 * @param {Box} box
 * @param {number|undefined} cell that the arrow points at; none for the box as a whole
 * @param {Gate} exit where the arrow comes from
 * @returns {Gate[]}
 */
function entrances(box, cell, exit) {
  const rect = box.cells[cell];
  if (rect && isFlat(box)) return [{ x: box.x + rect.x + rect.w / 2, y: box.y + rect.y + rect.h, ...DOWN }];

  const rowY = box.y + (rect?.y ?? 0) + HALF_ROW;
  const canStayLevel = !rect && exit.y > box.y + CORNER_MARGIN && exit.y < box.y + box.h - CORNER_MARGIN;
  const headsLeft = exit.dx < 0;
  const headsDown = exit.dy > 0;
  // An arrow from a parent should enter its child at the top.
  const sideCost = headsDown && exit.y < box.y ? 2 * COST.awkwardGate : 0;
  const left = { x: box.x, y: canStayLevel ? exit.y : rowY, ...LEFT, cost: sideCost };
  const right = {
    x: box.x + box.w,
    y: canStayLevel && headsLeft ? exit.y : rowY,
    ...RIGHT,
    cost: headsLeft ? sideCost : sideCost + COST.awkwardGate,
  };
  if (box.isInColumn) return [right];
  if (rect) return [left, right];

  const top = { x: box.x + box.w * (headsDown ? 0.5 : 0.25), y: box.y, ...UP };
  const risesFromRight = exit.dy < 0 && exit.x > top.x;
  const bottomX = risesFromRight ? box.x + box.w - BOTTOM_GATE_INSET.right : box.x + BOTTOM_GATE_INSET.left;
  const bottom = { x: bottomX, y: box.y + box.h, ...DOWN, cost: COST.awkwardGate };
  return [left, right, top, bottom];
}

/** @type {(controls: Point[], t: number) => Point} a point of a cubic Bézier curve */
function bezierPoint(controls, t) {
  const u = 1 - t;
  const weights = [u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t];
  return {
    x: sum(controls.map((control, i) => weights[i] * control.x)),
    y: sum(controls.map((control, i) => weights[i] * control.y)),
  };
}

/** @type {(exit: Gate, entrance: Gate) => Point[]|undefined} a curve, if the two gates face each other */
function curveBetween(exit, entrance) {
  const aheadOfExit = distanceAhead(exit, entrance);
  const aheadOfEntrance = distanceAhead(entrance, exit);
  if (aheadOfExit < SHORTEST_CURVE || aheadOfEntrance < SHORTEST_CURVE) return undefined;
  const controls = [
    exit,
    inFrontOf(exit, aheadOfExit * 0.5),
    inFrontOf(entrance, STRAIGHT_END + aheadOfEntrance * 0.4),
    inFrontOf(entrance, STRAIGHT_END),
  ];
  const points = [exit];
  for (let i = 1; i <= CURVE_SEGMENTS; i++) points.push(bezierPoint(controls, i / CURVE_SEGMENTS));
  points.push(entrance);
  return points;
}

/** @type {(exit: Gate, entrance: Gate, source: Box) => Point[][]} routes with right angles */
function detoursBetween(exit, entrance, source) {
  if (exit.isCurveOnly) return [];
  const detours = [];
  for (const distance of DETOUR_DISTANCES) {
    const start = inFrontOf(exit, distance);
    const end = inFrontOf(entrance, distance);
    // A detour crosses over at the height of either end, or above or below the box that it leaves.
    const heights = new Set([start.y, end.y, source.y - distance, source.y + source.h + distance]);
    for (const y of heights) {
      const points = endsAndCorners([exit, start, { x: start.x, y }, { x: end.x, y }, end, entrance]);
      if (isClearOf(exit, points[1]) && isClearOf(entrance, points.at(-2))) detours.push(points);
    }
  }
  return detours;
}

/** @type {(gate: Gate, point: Point) => boolean} whether a point is far enough in front of a gate to turn at */
const isClearOf = (gate, point) => distanceAhead(gate, point) >= DETOUR_DISTANCES[0] - 1;

/** @type {(a: Point, b: Point, c: Point) => boolean} whether they lie on one vertical or horizontal line */
const areInLine = (a, b, c) => (a.x === b.x && b.x === c.x) || (a.y === b.y && b.y === c.y);

/** @type {(points: Point[]) => Point[]} */
function endsAndCorners(points) {
  const kept = [];
  for (const point of points) {
    if (kept.length >= 2 && areInLine(kept.at(-2), kept.at(-1), point)) kept.pop();
    kept.push(point);
  }
  return kept;
}

/** @type {(points: Point[]) => Segment[]} */
const segmentsOf = (points) => points.slice(1).map((point, i) => [points[i], point]);

/** @type {(points: Point[]) => number} */
const lengthOf = (points) => sum(segmentsOf(points).map(([a, b]) => distanceBetween(a, b)));

/**
 * Tests the segment's bounding box, which is accurate enough: every segment is short or parallel to an axis.
 * @type {(segment: Segment, box: Box, margin: number) => boolean}
 */
function crosses([a, b], box, margin) {
  const overlapsInX = Math.max(a.x, b.x) > box.x - margin && Math.min(a.x, b.x) < box.x + box.w + margin;
  if (!overlapsInX) return false;
  return Math.max(a.y, b.y) > box.y - margin && Math.min(a.y, b.y) < box.y + box.h + margin;
}

/** @type {(segment: Segment) => Track|undefined} none for a slanting segment */
function trackOf([a, b]) {
  const width = Math.abs(a.x - b.x);
  const height = Math.abs(a.y - b.y);
  if (width < 0.5) {
    return { key: `x${Math.round(a.x / TRACK_WIDTH)}`, low: Math.min(a.y, b.y), high: Math.max(a.y, b.y) };
  }
  if (height < width / LEVEL_RUN_PER_RISE) {
    return { key: `y${Math.round(a.y / TRACK_WIDTH)}`, low: Math.min(a.x, b.x), high: Math.max(a.x, b.x) };
  }
  return undefined;
}

/** @type {(points: Point[]) => Track[]} */
const tracksOf = (points) => segmentsOf(points).map(trackOf).filter(Boolean);

/**
 * Lists the routes worth trying, cheapest first. Their costs leave out obstacles.
 * @type {(source: Box, cell: number, target: Box, targetCell?: number) => {points: Point[], cost: number}[]}
 */
function candidateRoutes(source, cell, target, targetCell) {
  const routes = [];
  for (const exit of exits(source, cell, target)) {
    const exitCost = exit.isDetached ? COST.awkwardGate : 0;
    for (const entrance of entrances(target, targetCell, exit)) {
      const costOf = (points) => lengthOf(points) + (entrance.cost ?? 0) + exitCost;
      const curve = curveBetween(exit, entrance);
      if (curve) routes.push({ points: curve, cost: costOf(curve) });
      for (const detour of detoursBetween(exit, entrance, source)) {
        routes.push({ points: detour, cost: costOf(detour) + COST.corner * detour.length });
      }
    }
  }
  return routes.sort((a, b) => a.cost - b.cost);
}

/** A router finds the routes of one drawing. Each route avoids those before it. */
export class Router {
  /** @type {Map<string, (Track & {tip: Point})[]>} by key, each with the tip of the arrow that uses it */
  #usedTracks = new Map();
  #boxes;

  /** @param {Box[]} boxes */
  constructor(boxes) {
    this.#boxes = boxes;
  }

  /** @type {(source: Box, cell: number, target: Box, targetCell?: number) => Point[]} */
  route(source, cell, target, targetCell) {
    let best = { cost: Infinity };
    for (const { points, cost } of candidateRoutes(source, cell, target, targetCell)) {
      if (cost >= best.cost) break;
      const total = cost + this.#obstacleCost(points, source, target);
      if (total < best.cost) best = { points, cost: total };
    }
    this.#useTracks(best.points);
    const [exit] = best.points;
    return exit.isDetached ? best.points : [dotOf(source, cell), ...best.points];
  }

  /** @type {(points: Point[], source: Box, target: Box) => number} */
  #obstacleCost(points, source, target) {
    const segments = segmentsOf(points);
    const crossedBoxes = this.#boxes.filter((box) => {
      // An arrow may touch the edges of its own two boxes.
      const margin = box === source || box === target ? -1 : CLEARANCE;
      return segments.some((segment) => crosses(segment, box, margin));
    });
    const sharedTracks = tracksOf(points).filter((track) => this.#isUsed(track, points.at(-1)));
    return COST.box * crossedBoxes.length + COST.sharedTrack * sharedTracks.length;
  }

  /** @type {(track: Track, tip: Point) => boolean} arrows with the same tip do not count, as they may merge */
  #isUsed(track, tip) {
    const used = this.#usedTracks.get(track.key) ?? [];
    return used.some(
      (other) => other.low < track.high && track.low < other.high && distanceBetween(other.tip, tip) > 0,
    );
  }

  /** @param {Point[]} points */
  #useTracks(points) {
    for (const track of tracksOf(points)) {
      if (!this.#usedTracks.has(track.key)) this.#usedTracks.set(track.key, []);
      this.#usedTracks.get(track.key).push({ ...track, tip: points.at(-1) });
    }
  }
}
