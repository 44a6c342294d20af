// Packs lives into the rows of the lifetime chart.
//
// A life takes the lowest lane that is free at its birth. Where lanes are too many or lives too
// short to be seen apart, they fold into crowds, so the size of the chart bounds the number of bars.
import { endOf } from "usage";

/** @typedef {import("usage").Item} Item */
/** @typedef {{start: number, end: number, members: Item[]}} Bar one life or a crowd, in steps */

/**
 * @param {Item[]} items in order of birth
 * @returns {Item[][]} each lane's lives, which do not overlap
 */
export function packLanes(items) {
  const lanes = [];
  const laneOf = new Map();
  const isTaken = new Uint8Array(items.length);
  const dying = items.toSorted((a, b) => endOf(b) - endOf(a) || b.id - a.id);
  for (const item of items) {
    while (laneOf.has(dying.at(-1)) && endOf(dying.at(-1)) <= item.born) isTaken[laneOf.get(dying.pop())] = 0;
    const lane = isTaken.indexOf(0);
    isTaken[lane] = 1;
    laneOf.set(item, lane);
    (lanes[lane] ??= []).push(item);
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
    const [start, end, last] = [startOf(item), endOf(item), bars.at(-1)];
    const isShort = end - start < grain;
    if (last && start < last.end + (isShort && wasShort ? grain : 0)) {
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
 * @param {Item[][]} lanes
 * @param {number} most how many rows there is room for
 * @returns {Item[][]} each row's lives
 */
export function foldLanes(lanes, most) {
  const perRow = Math.ceil(lanes.length / most);
  const rows = [];
  for (let lane = 0; lane < lanes.length; lane += perRow) rows.push(lanes.slice(lane, lane + perRow).flat());
  return rows;
}
