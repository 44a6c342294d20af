// Chooses the pointers along which heap blocks are laid out: a forest that spans them.
// Pointers come and go, so it is the one of the moment at which the structure is most complete.
import { trace } from "model";
import { overlap, pointersTo } from "pointers";

/** @typedef {import("pointers").Pointer} Pointer */
/** @typedef {{id: number, cell: number, parent?: Node, children: Node[]}} Node `cell` is the parent's */

/** @type {(a: Pointer, b: Pointer) => number} */
const longestFirst = (a, b) => b.to - b.from - (a.to - a.from);

/** @type {(links: Pointer[]) => number} the step with the most links, and of those the one that lasts */
function fullestStep(links) {
  const turns = links.flatMap(({ from, to }) => [[from, 1], [to, -1]]).sort((a, b) => a[0] - b[0]);
  let best = { step: 0, count: 0, length: 0 };
  let count = 0;
  turns.forEach(([step, gain], i) => {
    count += gain;
    const length = (turns[i + 1]?.[0] ?? step) - step;
    if (length > 0 && (count - best.count || length - best.length) > 0) best = { step, count, length };
  });
  return best.step;
}

/** @type {(node: Node) => Node} */
const rootOf = (node) => (node.parent ? rootOf(node.parent) : node);

/** @type {(parent: Node, child: Node, cell: number) => void} */
function adopt(parent, child, cell) {
  Object.assign(child, { parent, cell });
  parent.children.push(child);
}

/**
 * Searches depth first, which keeps a doubly linked list in one line.
 * @param {Map<number, Node>} nodes
 * @param {Pointer[]} links
 * @param {number[]} starts
 */
function search(nodes, links, starts) {
  const linksFrom = Map.groupBy(links.toSorted((a, b) => a.cell - b.cell), (link) => link.source);
  const seen = new Set();
  const visit = (id) => {
    seen.add(id);
    for (const { target, cell } of linksFrom.get(id) ?? []) {
      if (seen.has(target)) continue;
      adopt(nodes.get(id), nodes.get(target), cell);
      visit(target);
    }
  };
  for (const id of starts) if (!seen.has(id)) visit(id);
}

/**
 * @param {number[]} ids heap blocks, oldest first
 * @param {import("pointers").Period} period
 * @returns {Node[]} every node, with children in the order of their cells
 */
export function spanningForest(ids, period) {
  const nodes = new Map(ids.map((id) => [id, { id, cell: 0, children: [] }]));
  const pointers = ids.flatMap((id) => pointersTo[id].filter((pointer) => overlap(pointer, period)))
    .map((pointer) => ({ ...pointer, from: Math.max(pointer.from, period.from), to: Math.min(pointer.to, period.to) }))
    .sort(longestFirst);
  const links = pointers.filter(({ source, target }) => nodes.has(source) && source !== target);
  const step = fullestStep(links);
  const holds = (pointer) => pointer.from <= step && step < pointer.to;

  const held = links.filter(holds);
  const linked = new Set(held.map((link) => link.target));
  const named = pointers.filter((pointer) => holds(pointer) && trace.objects[pointer.source].region !== "heap");
  search(nodes, held, [...ids.filter((id) => !linked.has(id)), ...named.map((pointer) => pointer.target), ...ids]);

  // Blocks of other moments hang from whatever points at them for longest.
  for (const { source, target, cell } of links) {
    const [parent, child] = [nodes.get(source), nodes.get(target)];
    if (!child.parent && rootOf(parent) !== child) adopt(parent, child, cell);
  }
  for (const node of nodes.values()) node.children.sort((a, b) => a.cell - b.cell);
  return [...nodes.values()];
}
