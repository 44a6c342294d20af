// Gives heap blocks their places: lists run across and wrap, trees hang down, and what a block
// owns lies beside it. Blocks that are never shown together may share a place.
import { spanningForest } from "forest";
import { blockShape, largest } from "measure";
import { layoutOf } from "model";
import { overlap } from "pointers";

/** @typedef {import("forest").Node} Node */
/** @typedef {import("measure").Shape & {id: number, x: number, y: number}} Box */
/** @typedef {(Box & {from: number, to: number})[]} Group its root comes first */

/** The room that the heap aims to fill, before any zoom. */
const ROOM = { w: 700, h: 340 };
const GAP = { along: 40, between: 32, rows: 62, siblings: 8, levels: 34 };

/** @type {(group: Group) => {w: number, h: number}} */
export const extentOf = (group) => ({ w: largest(group.map((b) => b.x + b.w)), h: largest(group.map((b) => b.y + b.h)) });

/** @type {(group: Group, dx: number, dy: number) => Group} */
const moved = (group, dx, dy) => group.map((box) => ({ ...box, x: box.x + dx, y: box.y + dy }));

/** @type {(group: Group) => Group} */
const flushLeft = (group) => moved(group, -Math.min(...group.map((box) => box.x)), 0);

/** @type {(a: Box, b: Box, gap: number) => boolean} */
const shareRows = (a, b, gap) => a.y < b.y + b.h + gap && b.y < a.y + a.h + gap;

/** @type {(a: Box, b: Box, gap: number) => boolean} */
const shareColumns = (a, b, gap) => a.x < b.x + b.w + gap && b.x < a.x + a.w + gap;

/** @type {(placed: Group, group: Group, need: (a: Box, b: Box) => number) => number} the most that any two need */
const clearance = (placed, group, need) => largest(placed.flatMap((a) => group.map((b) => (overlap(a, b) ? need(a, b) : 0))));

/** @type {(box: Box, subtrees: Group[], side: number) => Group} a tidy tree; a lone child leans to a side */
function above(box, subtrees, side) {
  const placed = [];
  const centres = subtrees.map((subtree) => {
    const centred = moved(subtree, -subtree[0].x - subtree[0].w / 2, box.h + GAP.levels);
    const dx = clearance(placed, centred, (a, b) => (shareRows(a, b, 0) ? a.x + a.w + GAP.siblings - b.x : 0));
    placed.push(...moved(centred, dx, 0));
    return dx;
  });
  const lean = subtrees.length === 1 ? (side * box.w) / 3 : 0;
  return flushLeft([box, ...moved(placed, box.w / 2 - largest(centres) / 2 + lean, 0)]);
}

/** @type {(box: Box, subtrees: Group[]) => Group} */
function leftOf(box, subtrees) {
  const placed = [];
  for (const subtree of subtrees) {
    const dy = clearance(placed, subtree, (a, b) => a.y + a.h + GAP.between - b.y);
    placed.push(...moved(subtree, box.w + GAP.along, dy));
  }
  return [box, ...placed];
}

/** @type {(items: Group[]) => Group} like words in a paragraph */
function flow(items) {
  const placed = [];
  let [x, y] = [0, 0];
  for (const item of items) {
    const { w } = extentOf(item);
    if (x > 0 && x + w > ROOM.w) [x, y] = [0, extentOf(placed).h + GAP.rows];
    placed.push(...moved(item, x, y));
    x += w + GAP.along;
  }
  return placed;
}

/** @type {(groups: Group[]) => Group} downwards while there is room, and then wherever it costs least zoom */
function pack(groups) {
  const placed = [];
  const outlines = [];
  const outlineOf = (group) =>
    ({ group, ...extentOf(group), from: Math.min(...group.map((box) => box.from)), to: largest(group.map((box) => box.to)) });
  const lastArrival = largest(groups.flat().map((box) => box.from));
  const isPassing = (outline) => outline.to <= lastArrival;
  // The best places go to what is still there when everything has come.
  for (const outline of groups.map(outlineOf).sort((a, b) => isPassing(a) - isPassing(b))) {
    const others = outlines.filter((other) => overlap(other, outline));
    const xs = new Set([0, ...others.map((other) => other.x + other.w + GAP.along)]);
    const ys = new Set([0, ...others.map((other) => other.y + other.h + GAP.between)]);
    const cost = ({ x, y, w, h }) => Math.max(1, (x + w) / ROOM.w, (y + h) / ROOM.h);
    const spot = [...xs].flatMap((x) => [...ys].map((y) => ({ ...outline, x, y })))
      .sort((a, b) => cost(a) - cost(b) || a.x - b.x || a.y - b.y)
      .find((a) => !others.some((b) => shareRows(a, b, GAP.between - 1) && shareColumns(a, b, GAP.along - 1)));
    outlines.push(spot);
    placed.push(...moved(outline.group, spot.x, spot.y));
  }
  return placed;
}

/** @type {(node: Node) => string} */
const typeOf = (node) => layoutOf(node.id).type;

/** @type {(node: Node) => Node[]} the children of a node's own type */
const kinOf = (node) => node.children.filter((child) => typeOf(child) === typeOf(node));

/**
 * @param {number[]} ids heap blocks, oldest first
 * @param {{from: number, to: number, isDense: boolean}} scene
 * @param {(id: number) => {from: number, to: number}} stayOf when a block needs its place
 * @returns {Group}
 */
export function arrange(ids, scene, stayOf) {
  const nodes = spanningForest(ids, scene);
  const forks = nodes.filter((node) => new Set(kinOf(node).map((child) => child.cell)).size > 1);
  const treeTypes = new Set(forks.map(typeOf));
  const rightCells = new Map(forks.map((node) => [typeOf(node), kinOf(node).at(-1).cell]));

  const boxOf = (node) => {
    const shape = blockShape(node.id, { isTreeNode: treeTypes.has(typeOf(node)), isDense: scene.isDense });
    return { id: node.id, x: 0, y: 0, ...shape, ...stayOf(node.id) };
  };
  const list = (head) => {
    const items = [];
    for (let node = head; node; [node] = kinOf(node)) {
      const [next] = kinOf(node);
      items.push(above(boxOf(node), node.children.filter((child) => child !== next).map(lay), 0));
    }
    return flow(items);
  };
  const lay = (node) => {
    if (treeTypes.has(typeOf(node))) {
      return above(boxOf(node), node.children.map(lay), node.children[0]?.cell === rightCells.get(typeOf(node)) ? 1 : -1);
    }
    return kinOf(node).length > 0 ? list(node) : leftOf(boxOf(node), node.children.map(lay));
  };
  return pack(nodes.filter((node) => !node.parent).map(lay));
}
