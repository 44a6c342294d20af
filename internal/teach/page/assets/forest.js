// Chooses the pointers along which heap blocks are laid out: a forest that spans them.
// Pointers come and go, so the forest is taken from the step at which the structure is most complete.
// A link is a pointer from one of the blocks to another.
import { isHeapBlock } from "model";
import { overlap, pointersTo } from "pointers";

/** @typedef {import("pointers").Pointer} Pointer */
/** @typedef {import("pointers").Period} Period */

/**
 * @typedef {Object} Node
 * @property {number} id
 * @property {Node} [parent]
 * @property {number} parentCell the cell of the parent that points here
 * @property {Node[]} children
 */

/** @type {(period: Period) => number} */
const durationOf = ({ from, to }) => to - from;

/** @type {(ids: number[], period: Period) => Pointer[]} the pointers to some blocks, cut to a period, longest first */
function pointersWithin(ids, period) {
  const pointers = ids.flatMap((id) => pointersTo[id].filter((pointer) => overlap(pointer, period)));
  const clipped = pointers.map((pointer) => ({
    ...pointer,
    from: Math.max(pointer.from, period.from),
    to: Math.min(pointer.to, period.to),
  }));
  return clipped.sort((a, b) => durationOf(b) - durationOf(a));
}

/** @type {(links: Pointer[]) => number} the step with the most links; a tie goes to the state that lasts longest */
function fullestStep(links) {
  const events = links.flatMap(({ from, to }) => [
    { step: from, gain: 1 },
    { step: to, gain: -1 },
  ]);
  events.sort((a, b) => a.step - b.step);
  let best = { step: 0, count: 0, duration: 0 };
  let count = 0;
  for (const [i, { step, gain }] of events.entries()) {
    count += gain;
    const nextStep = events[i + 1]?.step ?? step;
    const duration = nextStep - step;
    const isBetter = count > best.count || (count === best.count && duration > best.duration);
    if (duration > 0 && isBetter) best = { step, count, duration };
  }
  return best.step;
}

/** @type {(node: Node) => Node} */
const rootOf = (node) => (node.parent ? rootOf(node.parent) : node);

/** @type {(parent: Node, child: Node, cell: number) => void} */
function adopt(parent, child, cell) {
  child.parent = parent;
  child.parentCell = cell;
  parent.children.push(child);
}

/**
 * Gives nodes their parents by depth-first search, which keeps a doubly linked list in one line.
 * @param {Map<number, Node>} nodes
 * @param {Pointer[]} links
 * @param {number[]} starts
 */
function adoptDepthFirst(nodes, links, starts) {
  const inCellOrder = links.toSorted((a, b) => a.cell - b.cell);
  const linksFrom = Map.groupBy(inCellOrder, (link) => link.source);
  const seen = new Set();
  const visit = (id) => {
    seen.add(id);
    for (const { target, cell } of linksFrom.get(id) ?? []) {
      if (seen.has(target)) continue;
      adopt(nodes.get(id), nodes.get(target), cell);
      visit(target);
    }
  };
  for (const id of starts) {
    if (!seen.has(id)) visit(id);
  }
}

/**
 * @param {number[]} ids heap blocks, oldest first
 * @param {Period} period
 * @returns {Node[]} every node, with children in the order of their cells
 */
export function spanningForest(ids, period) {
  const nodes = new Map(ids.map((id) => [id, { id, parentCell: 0, children: [] }]));
  const pointers = pointersWithin(ids, period);
  const links = pointers.filter(({ source, target }) => nodes.has(source) && source !== target);
  const step = fullestStep(links);
  const isCurrent = (pointer) => pointer.from <= step && step < pointer.to;

  // The best roots are blocks that no link leads to. A cycle has none, so it starts where a variable points.
  const currentLinks = links.filter(isCurrent);
  const linked = new Set(currentLinks.map((link) => link.target));
  const unlinked = ids.filter((id) => !linked.has(id));
  const heldByVariables = pointers
    .filter((pointer) => isCurrent(pointer) && !isHeapBlock(pointer.source))
    .map((pointer) => pointer.target);
  adoptDepthFirst(nodes, currentLinks, [...unlinked, ...heldByVariables, ...ids]);

  // A block with no parent at that step hangs from whatever points at it for longest, unless that makes a cycle.
  for (const { source, target, cell } of links) {
    const parent = nodes.get(source);
    const child = nodes.get(target);
    if (!child.parent && rootOf(parent) !== child) adopt(parent, child, cell);
  }
  for (const node of nodes.values()) node.children.sort((a, b) => a.parentCell - b.parentCell);
  return [...nodes.values()];
}
