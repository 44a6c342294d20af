// Works out the heap's address range at a step: its blocks, the holes between them, and its top.
// All are counted from the start of the heap.
import { NONE, isAlive, isLost, latestAt, trace } from "model";
import { largest } from "numbers";
import { items } from "usage";
import { lossOf } from "words";

/** @typedef {import("usage").Item} Item */

/**
 * A range of addresses that is drawn as one: a hole, a block, or a crowd of them.
 * @typedef {Object} Stretch
 * @property {number} start
 * @property {number} end
 * @property {string} look selects a look-* class of charts.css
 * @property {number} blockCount
 * @property {Item} [block] set if the stretch is exactly one block
 */

/** @typedef {{step: number, top: number, footprint: number}} Level the heap's height from a step on */

export const isArena = trace.heap === "arena";

const blocksByAddress = items.heap.toSorted((a, b) => a.offset - b.offset);

/** @type {(block: Item) => number} */
const endOffset = (block) => block.offset + block.room;

/** The end of the highest block of the whole run. */
export const highestOffset = largest(items.heap.map(endOffset));

/**
 * Replays the moves of the top. An arena's top is its bump pointer, which follows the latest block
 * and goes back at a release. A free list's top is shown as the highest end that a block has had.
 * @returns {Level[]} in order of step
 */
function replayLevels() {
  // Highest first, so that a release of several blocks leaves the top at the lowest of them.
  const releases = items.heap
    .filter((block) => block.fate === "released")
    .map((block) => ({ step: block.died, offset: block.offset }))
    .sort((a, b) => b.offset - a.offset);
  const births = items.heap.map((block) => ({ step: block.born, offset: endOffset(block) }));
  const moves = [...releases, ...births].sort((a, b) => a.step - b.step);

  const levels = [{ step: NONE, top: 0, footprint: 0 }];
  for (const { step, offset } of moves) {
    const footprint = Math.max(levels.at(-1).footprint, offset);
    levels.push({ step, top: isArena ? offset : footprint, footprint });
  }
  return levels;
}

const levels = replayLevels();

/** @type {(step: number) => Level} */
export const levelAt = (step) => latestAt(levels, step);

/** @type {(step: number) => Item[]} the live blocks, in order of address */
export const blocksAt = (step) => blocksByAddress.filter((block) => isAlive(block, step));

/**
 * Returns the live blocks, and the swept ones whose place no new block has taken.
 * @param {number} step
 * @param {Set<number>} swept ids
 * @returns {Item[]} in order of address
 */
export function liveAndSweptBlocks(step, swept) {
  if (swept.size === 0) return blocksAt(step);
  const newBlocks = blocksByAddress.filter((block) => block.born === step);
  const isReused = (old) =>
    newBlocks.some((block) => block.offset < endOffset(old) && old.offset < endOffset(block));
  return blocksByAddress.filter((block) => (swept.has(block.id) ? !isReused(block) : isAlive(block, step)));
}

/** @type {(block: Item, step: number) => string} the look of a block that no collection touches */
export const lookAt = (block, step) => (isLost(block, step) ? lossOf(block) : "used");

/** @type {(start: number, end: number) => Stretch} */
const hole = (start, end) => ({ start, end, look: "hole", blockCount: 0 });

/**
 * Covers the addresses below the top with stretches: one for each block, and holes between them.
 * @param {Item[]} blocks in order of address
 * @param {number} top
 * @param {(block: Item) => string} lookOf
 * @returns {Stretch[]}
 */
export function stretchesOf(blocks, top, lookOf) {
  const stretches = [];
  let end = 0;
  for (const block of blocks) {
    if (end < block.offset) stretches.push(hole(end, block.offset));
    end = endOffset(block);
    stretches.push({ start: block.offset, end, look: lookOf(block), blockCount: 1, block });
  }
  if (end < top) stretches.push(hole(end, top));
  return stretches;
}

/** @type {(a: string, b: string) => string} the look of two stretches together, which never hides a leak */
function blendLooks(a, b) {
  if (a === b) return a;
  return a === "leaked" || b === "leaked" ? "leaked" : "mixed";
}

/**
 * Merges runs of neighbouring stretches.
 * @param {Stretch[]} stretches
 * @param {(run: Stretch, next: Stretch, previous: Stretch) => boolean} continuesRun
 *   `run` is what has been merged so far, and `previous` is the last stretch in it
 * @returns {Stretch[]}
 */
function mergeRuns(stretches, continuesRun) {
  const runs = [];
  for (const [index, next] of stretches.entries()) {
    const run = runs.at(-1);
    if (run && continuesRun(run, next, stretches[index - 1])) {
      runs[runs.length - 1] = {
        start: run.start,
        end: next.end,
        look: blendLooks(run.look, next.look),
        blockCount: run.blockCount + next.blockCount,
      };
    } else {
      runs.push(next);
    }
  }
  return runs;
}

/**
 * Gathers stretches that are too short to be seen apart into crowds, and joins crowds that look alike.
 * @param {Stretch[]} stretches
 * @param {number} grain the fewest bytes that can be seen
 * @returns {Stretch[]}
 */
export function foldStretches(stretches, grain) {
  const isShort = ({ start, end }) => end - start < grain;
  const crowds = mergeRuns(stretches, (crowd, next, previous) => {
    // Once a crowd is long enough to be seen, it takes only stretches of its own look.
    const accepts = isShort(crowd) || crowd.look === next.look;
    return isShort(previous) && isShort(next) && accepts;
  });
  return mergeRuns(crowds, (run, next) => !run.block && !next.block && run.look === next.look);
}
