// Looks up what lies in the heap's addresses at a step, as the allocator has reported it.
// All offsets count from the start of the heap.
import { NONE, isAlive, isLost, latestAt, trace } from "model";
import { largest } from "numbers";
import { items } from "usage";
import { lossOf } from "words";

/** @typedef {import("usage").Item} Item */

/**
 * A range of addresses that is drawn as one: a block, a gap, or a crowd of them.
 * @typedef {Object} Stretch
 * @property {number} start
 * @property {number} end
 * @property {string} look selects a look-* class of charts.css
 * @property {number} count how many stretches it stands for
 * @property {number} blockCount
 * @property {Item} [block] set if the stretch is exactly one block
 */

/** @typedef {{top: number, footprint: number, holes?: number, quick?: number}} Level the top may be NONE */

const blocksByAddress = items.heap.toSorted((a, b) => a.offset - b.offset);
const gapsByAddress = trace.gaps.toSorted((a, b) => a.start - b.start);

/** @type {(block: Item) => number} */
const endOffset = (block) => block.offset + block.room;

/** Whether the allocator says where its free memory is. */
export const isReported = trace.levels[0].top !== NONE;

/** Every offset at which something begins or ends in the whole run, with repeats. */
export const edges = [
  ...items.heap.flatMap((block) => [block.offset, endOffset(block)]),
  ...trace.gaps.flatMap((gap) => [gap.start, gap.end]),
  ...(isReported ? trace.levels.map((level) => level.top) : []),
];

const highestOffset = largest(edges);

/** @type {(step: number) => Level} */
export const levelAt = (step) => latestAt(trace.levels, step);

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
export const lookAt = (block, step) => (isLost(block, step) ? lossOf(block) : (block.maker.kind ?? "used"));

/** @type {(start: number, end: number, look: string) => Stretch} */
const gapStretch = (start, end, look) => ({ start, end, look, count: 1, blockCount: 0 });

/**
 * Lays stretches over others, which show only where they are not covered.
 * @param {Stretch[]} upper disjoint and in order of address, as are the lower and the result
 * @param {Stretch[]} lower
 * @returns {Stretch[]}
 */
function overlay(upper, lower) {
  const stretches = [];
  let next = 0;
  let covered = 0;
  for (const under of lower) {
    const showUpTo = (end) => {
      const start = Math.max(under.start, covered);
      if (start < end) stretches.push({ ...under, start, end });
    };
    for (; next < upper.length && upper[next].start < under.end; next++) {
      showUpTo(upper[next].start);
      stretches.push(upper[next]);
      covered = upper[next].end;
    }
    showUpTo(under.end);
  }
  return stretches.concat(upper.slice(next));
}

/**
 * Returns a stretch for each block and each gap, and for what lies between them below the top.
 * @param {number} step
 * @param {Item[]} blocks in order of address
 * @param {(block: Item) => string} lookOf
 * @returns {Stretch[]} in order of address
 */
export function stretchesAt(step, blocks = blocksAt(step), lookOf = (block) => lookAt(block, step)) {
  const ofBlock = (block) => ({ ...gapStretch(block.offset, endOffset(block), lookOf(block)), blockCount: 1, block });
  const gaps = gapsByAddress.filter((gap) => isAlive(gap, step)).map((gap) => gapStretch(gap.start, gap.end, gap.kind));
  const rest = isReported ? gapStretch(0, levelAt(step).top, "dead") : gapStretch(0, highestOffset, "unknown");
  return overlay(blocks.map(ofBlock), overlay(gaps, [rest]));
}

const FREE_LOOKS = new Set(["hole", "quick", "holes"]);

/** @type {(a: string, b: string) => string} the look of two stretches together, which never hides a leak */
function blendLooks(a, b) {
  if (a === b) return a;
  if (FREE_LOOKS.has(a) && FREE_LOOKS.has(b)) return "holes";
  return a === "leaked" || b === "leaked" ? "leaked" : "mixed";
}

/**
 * Merges runs of stretches that touch.
 * @param {Stretch[]} stretches
 * @param {(run: Stretch, next: Stretch, previous: Stretch) => boolean} continuesRun
 *   `run` is what has been merged so far, and `previous` is the last stretch in it
 * @returns {Stretch[]}
 */
function mergeRuns(stretches, continuesRun) {
  const runs = [];
  for (const [index, next] of stretches.entries()) {
    const run = runs.at(-1);
    if (run?.end === next.start && continuesRun(run, next, stretches[index - 1])) {
      runs[runs.length - 1] = {
        start: run.start,
        end: next.end,
        look: blendLooks(run.look, next.look),
        count: run.count + next.count,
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
 * @param {(stretch: Stretch) => boolean} isShort
 * @returns {Stretch[]}
 */
export function foldStretches(stretches, isShort) {
  const crowds = mergeRuns(stretches, (crowd, next, previous) => {
    // Once a crowd is long enough to be seen, it takes only stretches of its own look.
    const accepts = isShort(crowd) || crowd.look === next.look;
    return isShort(previous) && isShort(next) && accepts;
  });
  return mergeRuns(crowds, (run, next) => run.count > 1 && next.count > 1 && run.look === next.look);
}
