// Packs lives into the rows of the lifetime chart.
//
// A life takes the lowest lane that is free at its birth. Where lanes are too many or lives too
// short to be seen apart, they fold into crowds, so the size of the chart bounds the number of bars.
import { endOf } from "model";

/** @typedef {import("usage").Item} Item */
/** @typedef {{start: number, end: number, members: Item[]}} Bar one life, or a crowd in order of start */

/**
 * @param {Item[]} items in order of birth
 * @returns {Item[][]} each lane's lives, which do not overlap
 */
export function packLanes(items) {
  const lanes = [];
  const laneOf = new Map();
  const isTaken = new Uint8Array(items.length);
  // A stack of lives, with the next to end on top.
  const byEnd = items.toSorted((a, b) => endOf(b) - endOf(a) || b.id - a.id);
  const hasEndedBy = (item, step) => laneOf.has(item) && endOf(item) <= step;
  for (const item of items) {
    while (hasEndedBy(byEnd.at(-1), item.born)) {
      const ended = byEnd.pop();
      isTaken[laneOf.get(ended)] = 0;
    }
    const lane = isTaken.indexOf(0);
    isTaken[lane] = 1;
    laneOf.set(item, lane);
    lanes[lane] ??= [];
    lanes[lane].push(item);
  }
  return lanes;
}

/**
 * Joins lives that overlap, and runs of short ones.
 * @param {Item[]} items
 * @param {number} grain the fewest steps that can be seen
 * @param {(item: Item) => number} startOf
 * @returns {Bar[]}
 */
export function foldBars(items, grain, startOf = (item) => item.born) {
  const bars = [];
  let wasShort = false;
  for (const item of items.toSorted((a, b) => startOf(a) - startOf(b))) {
    const start = startOf(item);
    const end = endOf(item);
    const last = bars.at(-1);
    const isShort = end - start < grain;
    const gapToBridge = isShort && wasShort ? grain : 0;
    if (last && start < last.end + gapToBridge) {
      last.end = Math.max(last.end, end);
      last.members.push(item);
    } else {
      bars.push({ start, end, members: [item] });
    }
    wasShort = isShort;
  }
  return bars;
}

/**
 * Merges neighbouring lanes until they fit.
 * @param {Item[][]} lanes
 * @param {number} mostRows how many rows there is room for
 * @returns {Item[][]} each row's lives
 */
export function foldLanes(lanes, mostRows) {
  const perRow = Math.ceil(lanes.length / mostRows);
  const rows = [];
  for (let lane = 0; lane < lanes.length; lane += perRow) rows.push(lanes.slice(lane, lane + perRow).flat());
  return rows;
}
