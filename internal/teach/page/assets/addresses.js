// Works out the heap's address range at a step: its blocks, the holes between them, and its top.
import { NONE, countUpTo, isAlive, isLost, trace } from "model";
import { greatest, items } from "usage";
import { lossOf } from "words";

/** @typedef {import("usage").Item} Item */
/** @typedef {{start: number, end: number, look: string, count: number, block?: Item}} Stretch a hole, a block or a count of blocks */
/** @typedef {{step: number, top: number, footprint: number}} Level */

export const isArena = trace.heap === "arena";

const byAddress = items.heap.toSorted((a, b) => a.address - b.address);

/** The end of the highest block of the whole run. */
export const extent = greatest(items.heap.map((block) => block.address + block.room));

/**
 * Replays the moves of the top. An arena's is its bump pointer, which follows the latest block
 * and goes back at a release. A free list's is shown as the highest end that a block has had.
 * @returns {Level[]}
 */
function replayLevels() {
  const releases = items.heap.filter((block) => block.fate === "released").map((block) => ({ step: block.died, to: block.address }));
  const births = items.heap.map((block) => ({ step: block.born, to: block.address + block.room }));
  const moves = [...releases.sort((a, b) => b.to - a.to), ...births].sort((a, b) => a.step - b.step);
  let footprint = 0;
  return [{ step: NONE, to: 0 }, ...moves].map(({ step, to }) => {
    footprint = Math.max(footprint, to);
    return { step, top: isArena ? to : footprint, footprint };
  });
}

const levels = replayLevels();

/** @type {(step: number) => Level} */
export const levelAt = (step) => levels[countUpTo(levels, step, (level) => level.step) - 1];

/** @type {(step: number) => Item[]} in order of address */
export const blocksAt = (step) => byAddress.filter((block) => isAlive(block, step));

/**
 * @param {number} step
 * @param {Set<number>} dead the ids of blocks to show as well, unless a new one has taken their place
 * @returns {Item[]} in order of address
 */
export function blocksWithRemains(step, dead) {
  const newborn = dead.size > 0 ? byAddress.filter((block) => block.born === step) : [];
  const isReused = ({ address, room }) => newborn.some((block) => block.address < address + room && address < block.address + block.room);
  return byAddress.filter((block) => (dead.has(block.id) ? !isReused(block) : isAlive(block, step)));
}

/** @type {(block: Item, step: number) => string} */
export const lookAt = (block, step) => (isLost(block, step) ? lossOf(block) : "used");

/**
 * Covers the addresses below the top, with holes where there is no block.
 * @param {Item[]} blocks in order of address
 * @param {number} top
 * @param {(block: Item) => string} lookOf
 * @returns {Stretch[]}
 */
export function cover(blocks, top, lookOf) {
  const stretches = [];
  let end = 0;
  for (const block of blocks) {
    if (end < block.address) stretches.push({ start: end, end: block.address, look: "hole", count: 0 });
    end = block.address + block.room;
    stretches.push({ start: block.address, end, look: lookOf(block), count: 1, block });
  }
  if (end < top) stretches.push({ start: end, end: top, look: "hole", count: 0 });
  return stretches;
}

/** @type {(a: string, b: string) => string} the look of two together; a leak is never hidden */
const blend = (a, b) => (a === b ? a : [a, b].includes("leaked") ? "leaked" : "mixed");

/** @type {(stretches: Stretch[], belongs: (last: Stretch, next: Stretch, previous: Stretch) => boolean) => Stretch[]} */
function join(stretches, belongs) {
  const joined = [];
  stretches.forEach((next, index) => {
    const last = joined.at(-1);
    if (last && belongs(last, next, stretches[index - 1])) {
      joined[joined.length - 1] = { start: last.start, end: next.end, look: blend(last.look, next.look), count: last.count + next.count };
    } else {
      joined.push(next);
    }
  });
  return joined;
}

/**
 * Gathers stretches that are too short to be seen apart into crowds, and joins crowds that look alike.
 * @param {Stretch[]} stretches
 * @param {number} grain the fewest bytes that can be seen
 * @returns {Stretch[]}
 */
export function foldStretches(stretches, grain) {
  const isShort = ({ start, end }) => end - start < grain;
  const crowds = join(stretches, (last, next, previous) => isShort(next) && isShort(previous) && (isShort(last) || last.look === next.look));
  return join(crowds, (last, next) => !last.block && !next.block && last.look === next.look);
}
