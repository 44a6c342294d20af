// Decides which heap blocks are drawn at a step, and where.
//
// The run is cut into scenes. All the blocks of a scene are arranged at once, so they keep their
// places throughout it. A crowd is too large for that: at each step, only the blocks nearest to
// the action are arranged, and the rest are folded.
import { arrange, extentOf } from "arrange";
import { largest } from "measure";
import { NONE, countUpTo, layoutOf, trace, valueAt } from "model";
import { endOf, overlap, pointersTo } from "pointers";

const MOST_IN_SCENE = 48;
const MOST_DEPARTED = 16; // each leaves a gap until the next scene
const MOST_WITH_TYPES = 8;
const SHOWN_OF_CROWD = 20;

/** @type {Map<number, {from: number, to: number}>} a block keeps its place for as long as its tombstone may show */
const stays = new Map();
trace.objects.forEach((block, id) => {
  if (block.region !== "heap") return;
  const nextLine = trace.lineStarts[countUpTo(trace.lineStarts, endOf(block) - 1)] ?? endOf(block);
  stays.set(id, { from: block.born, to: Math.max(nextLine + 1, largest(pointersTo[id].map((pointer) => pointer.to))) });
});

/** @returns {{from: number, to: number, count: number, isDense: boolean}[]} */
function cutIntoScenes() {
  const departures = [...stays.values()].map((stay) => stay.to).sort((a, b) => a - b);
  const scenes = [{ from: 0, to: Infinity, count: 0, isDense: false }];
  [...stays.values()].forEach(({ from }, older) => {
    const present = older - countUpTo(departures, from);
    const last = scenes.at(-1);
    const isSpent = last.count >= MOST_IN_SCENE || last.count - present >= MOST_DEPARTED || (last.count > 0 && present === 0);
    if (isSpent && from > last.from) {
      last.to = from;
      scenes.push({ from, to: Infinity, count: present, isDense: false });
    }
    scenes.at(-1).count++;
    scenes.at(-1).isDense ||= present >= MOST_WITH_TYPES;
  });
  return scenes;
}

const scenes = cutIntoScenes();

/** @type {(id: number, step: number) => number[]} what an object points at */
export const targetsOf = (id, step) =>
  layoutOf(id).cells.map((_, cell) => valueAt(id, cell, step)?.target ?? NONE).filter((target) => target !== NONE);

/** @type {(starts: number[], others: number[], step: number) => number[]} by breadth from the starts, then the others */
function nearest(starts, others, step) {
  const found = new Set();
  const add = (id) => found.size < SHOWN_OF_CROWD && stays.has(id) && found.add(id);
  starts.forEach(add);
  for (const id of found) if (endOf(trace.objects[id]) > step) targetsOf(id, step).forEach(add);
  others.forEach(add);
  return [...found].sort((a, b) => a - b);
}

/**
 * @param {number} step
 * @param {number[]} focus the objects that matter most, should there be a crowd
 * @param {number[]} alive the blocks that are alive
 * @returns {{boxes: import("arrange").Box[], w: number, h: number, isCrowd: boolean}} some boxes may be of other steps
 */
export function heapPlan(step, focus, alive) {
  const scene = scenes[countUpTo(scenes, step, ({ from }) => from) - 1];
  if (scene.count > MOST_IN_SCENE) {
    const moment = { from: step, to: step + 1 };
    const boxes = arrange(nearest(focus, alive.toReversed(), step), { ...moment, isDense: true }, () => moment);
    return { boxes, ...extentOf(boxes), isCrowd: true };
  }
  scene.boxes ??= arrange([...stays.keys()].filter((id) => overlap(stays.get(id), scene)), scene, (id) => stays.get(id));
  return { boxes: scene.boxes.filter((box) => box.from <= step && step < box.to), ...extentOf(scene.boxes), isCrowd: false };
}
