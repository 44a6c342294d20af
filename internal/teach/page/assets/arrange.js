// Gives heap blocks their places: lists run across and wrap, trees hang down, and what a block
// owns lies beside it. Blocks that are never shown together may share a place.
import { spanningForest } from "forest";
import { blockGeometry } from "measure";
import { layoutOf } from "model";
import { largest } from "numbers";
import { overlap } from "pointers";

/** @typedef {import("camera").Size} Size */
/** @typedef {import("forest").Node} Node */
/** @typedef {import("pointers").Period} Period */
/** @typedef {import("measure").Geometry & {id: number, x: number, y: number}} Box an object with its place */
/** @typedef {(Box & Period)[]} Group boxes that move together, the root first, each with the period it is shown */
/** @typedef {import("measure").Rect & Period & {group: Group}} Outline a group's bounds in space and time */

// In pixels.
const GAP = { horizontal: 40, vertical: 32, listRows: 52, siblings: 8, treeLevels: 34 };

/** @type {(group: Group) => Size} */
export const extentOf = (group) => ({
  w: largest(group.map((box) => box.x + box.w)),
  h: largest(group.map((box) => box.y + box.h)),
});

/** @type {(group: Group, dx: number, dy: number) => Group} */
const moved = (group, dx, dy) => group.map((box) => ({ ...box, x: box.x + dx, y: box.y + dy }));

/** @type {(group: Group) => Group} */
const flushLeft = (group) => moved(group, -Math.min(...group.map((box) => box.x)), 0);

/** @type {(a: Box, b: Box, gap: number) => boolean} */
const shareRows = (a, b, gap) => a.y < b.y + b.h + gap && b.y < a.y + a.h + gap;

/** @type {(a: Box, b: Box, gap: number) => boolean} */
const shareColumns = (a, b, gap) => a.x < b.x + b.w + gap && b.x < a.x + a.w + gap;

/** @type {(fixed: Box, box: Box) => number} how far right a box must move to clear a fixed one */
const shiftRight = (fixed, box) => (shareRows(fixed, box, 0) ? fixed.x + fixed.w + GAP.siblings - box.x : 0);

/** @type {(fixed: Box, box: Box) => number} how far down a box must move to clear a fixed one */
const shiftDown = (fixed, box) => fixed.y + fixed.h + GAP.vertical - box.y;

/**
 * Returns how far a group must move to clear the placed boxes that are shown at the same time.
 * @type {(placed: Group, group: Group, shift: (fixed: Box, box: Box) => number) => number}
 */
function clearance(placed, group, shift) {
  const shifts = placed.flatMap((fixed) => group.map((box) => (overlap(fixed, box) ? shift(fixed, box) : 0)));
  return largest(shifts);
}

/**
 * Centres a box above its subtrees, which stand as close together as their contours allow.
 * @param {Box} box
 * @param {Group[]} subtrees
 * @param {number} side where an only child leans: -1 for left, 1 for right, 0 for neither
 * @returns {Group}
 */
function placeAbove(box, subtrees, side) {
  const placed = [];
  const rootCentres = [];
  for (const subtree of subtrees) {
    const [root] = subtree;
    const centred = moved(subtree, -root.x - root.w / 2, box.h + GAP.treeLevels);
    const dx = clearance(placed, centred, shiftRight);
    placed.push(...moved(centred, dx, 0));
    rootCentres.push(dx);
  }
  const lean = subtrees.length === 1 ? (side * box.w) / 3 : 0;
  const children = moved(placed, box.w / 2 - largest(rootCentres) / 2 + lean, 0);
  return flushLeft([box, ...children]);
}

/** @type {(box: Box, subtrees: Group[]) => Group} a box, with its subtrees stacked on its right */
function placeLeftOf(box, subtrees) {
  const placed = [];
  for (const subtree of subtrees) {
    const dy = clearance(placed, subtree, shiftDown);
    placed.push(...moved(subtree, box.w + GAP.horizontal, dy));
  }
  return [box, ...placed];
}

/** @type {(groups: Group[], room: Size) => Group} the groups from left to right, wrapped like words in a paragraph */
function placeInRows(groups, room) {
  const placed = [];
  let x = 0;
  let y = 0;
  for (const group of groups) {
    const { w } = extentOf(group);
    if (x > 0 && x + w > room.w) {
      x = 0;
      y = extentOf(placed).h + GAP.listRows;
    }
    placed.push(...moved(group, x, y));
    x += w + GAP.horizontal;
  }
  return placed;
}

/** @type {(group: Group) => Outline} */
const outlineOf = (group) => ({
  group,
  x: 0,
  y: 0,
  ...extentOf(group),
  from: Math.min(...group.map((box) => box.from)),
  to: largest(group.map((box) => box.to)),
});

/** @type {(outline: Outline, room: Size) => number} by what factor the diagram must shrink to show an outline */
const shrinkage = ({ x, y, w, h }, room) => Math.max(1, (x + w) / room.w, (y + h) / room.h);

/** @type {(a: Outline, b: Outline) => boolean} whether two are closer than the gaps, less a pixel for rounding */
const collide = (a, b) => shareRows(a, b, GAP.vertical - 1) && shareColumns(a, b, GAP.horizontal - 1);

/**
 * Moves an outline to the free spot that shrinks the diagram least. Ties go to the left, and then to the top.
 * @type {(outline: Outline, others: Outline[], room: Size) => Outline}
 */
function atBestSpot(outline, others, room) {
  const xs = new Set([0, ...others.map((other) => other.x + other.w + GAP.horizontal)]);
  const ys = new Set([0, ...others.map((other) => other.y + other.h + GAP.vertical)]);
  const spots = [...xs].flatMap((x) => [...ys].map((y) => ({ ...outline, x, y })));
  spots.sort((a, b) => shrinkage(a, room) - shrinkage(b, room) || a.x - b.x || a.y - b.y);
  return spots.find((spot) => !others.some((other) => collide(spot, other)));
}

/** @type {(groups: Group[], room: Size) => Group} unconnected groups, placed so that none covers another */
function pack(groups, room) {
  // The best spots go to the groups that are still there when the last block has arrived.
  const lastArrival = largest(groups.flat().map((box) => box.from));
  const leavesEarly = (outline) => outline.to <= lastArrival;
  const outlines = groups.map(outlineOf).sort((a, b) => leavesEarly(a) - leavesEarly(b));

  const placed = [];
  for (const outline of outlines) {
    const shownWithIt = placed.filter((other) => overlap(other, outline));
    placed.push(atBestSpot(outline, shownWithIt, room));
  }
  return placed.flatMap(({ group, x, y }) => moved(group, x, y));
}

/** @type {(node: Node) => string} */
const typeOf = (node) => layoutOf(node.id).type;

/** @type {(node: Node) => Node[]} */
const childrenOfSameType = (node) => node.children.filter((child) => typeOf(child) === typeOf(node));

/**
 * Finds the types that form trees: those of which some node has children of its own type in two cells.
 * @param {Node[]} nodes
 * @returns {Map<string, number>} for each such type, the cell that points at the right child
 */
function findTreeTypes(nodes) {
  const rightCells = new Map();
  for (const node of nodes) {
    const cells = childrenOfSameType(node).map((child) => child.parentCell);
    if (new Set(cells).size > 1) rightCells.set(typeOf(node), cells.at(-1));
  }
  return rightCells;
}

/**
 * @param {number[]} ids heap blocks, oldest first
 * @param {Period & {isDense: boolean}} scene
 * @param {(id: number) => Period} stayOf when a block needs its place
 * @param {Size[]} rooms to aim at, smallest first
 * @returns {Group} the first arrangement that fits its room, or else the last
 */
export function arrange(ids, scene, stayOf, rooms) {
  const nodes = spanningForest(ids, scene);
  const rightCells = findTreeTypes(nodes);
  const isTreeNode = (node) => rightCells.has(typeOf(node));

  function boxOf(node) {
    const geometry = blockGeometry(node.id, { isTreeNode: isTreeNode(node), isDense: scene.isDense });
    return { id: node.id, x: 0, y: 0, ...geometry, ...stayOf(node.id) };
  }

  function arrangeTree(node, room) {
    const leansRight = node.children[0]?.parentCell === rightCells.get(typeOf(node));
    return placeAbove(boxOf(node), arrangeEach(node.children, room), leansRight ? 1 : -1);
  }

  function arrangeList(head, room) {
    const elements = [];
    let node = head;
    while (node) {
      const [next] = childrenOfSameType(node);
      const owned = node.children.filter((child) => child !== next);
      elements.push(placeAbove(boxOf(node), arrangeEach(owned, room), 0));
      node = next;
    }
    return placeInRows(elements, room);
  }

  function arrangeEach(siblings, room) {
    return siblings.map((node) => {
      if (isTreeNode(node)) return arrangeTree(node, room);
      if (childrenOfSameType(node).length > 0) return arrangeList(node, room);
      return placeLeftOf(boxOf(node), arrangeEach(node.children, room));
    });
  }

  const roots = nodes.filter((node) => !node.parent);
  let boxes;
  for (const room of rooms) {
    boxes = pack(arrangeEach(roots, room), room);
    if (shrinkage(outlineOf(boxes), room) === 1) break;
  }
  return boxes;
}
