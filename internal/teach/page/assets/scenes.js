// Decides which heap blocks are drawn at a step, and where.
//
// The run is cut into scenes. All the blocks of a scene are arranged at once, so they keep their
// places throughout it. A crowd is a scene too large for that: at each step, only the blocks nearest
// to the action are arranged, and the rest are folded.
import { arrange, extentOf } from "arrange";
import { countUpTo, endOf, forEachDetail, isHeapBlock, trace } from "model";
import { ascending, largest } from "numbers";
import { isEverDrawn, isInsideContainer, overlap, pointersTo, targetsOf } from "pointers";

/** @typedef {import("pointers").Period} Period */

/**
 * @typedef {Object} Scene
 * @property {number} from
 * @property {number} to
 * @property {number} blockCount
 * @property {boolean} isDense whether so many blocks show at once that they are drawn compactly
 * @property {import("arrange").Group} [boxes] arranged when the scene is first shown
 * @property {import("camera").Size[]} [rooms] those that the boxes were arranged for
 */

// In blocks.
const MOST_IN_SCENE = 48;
const MOST_DEPARTED = 16; // each leaves a gap until the next scene
const MOST_WITH_TYPES = 8;
const SHOWN_OF_CROWD = 20;

/**
 * Returns the period in which a block needs its place. That includes the time for which its tombstone
 * may show: until the line after its death begins, and for as long as anything points at it.
 * @type {(id: number) => Period}
 */
function stayOf(id) {
  const block = trace.objects[id];
  const end = endOf(block);
  const nextLineStart = trace.lineStarts[countUpTo(trace.lineStarts, end - 1)] ?? end;
  const endOfPointers = largest(pointersTo[id].map((pointer) => pointer.to));
  return { from: block.born, to: Math.max(nextLineStart + 1, endOfPointers) };
}

/** @type {number[]} those that are ever drawn, with the detail that is shown */
let blockIds;

/** @type {Map<number, Period>} by block, oldest first */
let stays;

/** @type {(scene: Scene, present: number) => boolean} `present` is how many of its blocks still need their places */
function shouldEnd({ blockCount }, present) {
  const isFull = blockCount >= MOST_IN_SCENE;
  const hasManyGaps = blockCount - present >= MOST_DEPARTED;
  const isDeserted = blockCount > 0 && present === 0;
  return isFull || hasManyGaps || isDeserted;
}

/** @returns {Scene[]} each but the first begins with the birth of a block */
function cutIntoScenes() {
  const periods = [...stays.values()];
  const departures = periods.map((stay) => stay.to).sort(ascending);
  let scene = { from: 0, to: Infinity, blockCount: 0, isDense: false };
  const scenes = [scene];
  for (const [olderCount, { from }] of periods.entries()) {
    const present = olderCount - countUpTo(departures, from);
    if (shouldEnd(scene, present) && from > scene.from) {
      scene.to = from;
      scene = { from, to: Infinity, blockCount: present, isDense: false };
      scenes.push(scene);
    }
    scene.blockCount++;
    if (present >= MOST_WITH_TYPES) scene.isDense = true;
  }
  return scenes;
}

/** @type {Scene[]} */
let scenes;

forEachDetail(() => {
  blockIds = [...trace.objects.keys()].filter((id) => isHeapBlock(id) && isEverDrawn(id));
  stays = new Map(blockIds.map((id) => [id, stayOf(id)]));
  scenes = cutIntoScenes();
});

/**
 * Chooses the blocks of a crowd to show: the focus, what it leads to (breadth first), and then the newest.
 * @type {(step: number, focus: number[], alive: number[]) => number[]}
 */
function chooseFromCrowd(step, focus, alive) {
  const chosen = new Set();
  const choose = (ids) => {
    for (const id of ids) {
      if (chosen.size < SHOWN_OF_CROWD && stays.has(id) && !isInsideContainer(id, step)) chosen.add(id);
    }
  };
  choose(focus);
  // The set is the queue of the search: the loop also visits what is added while it runs.
  for (const id of chosen) {
    if (endOf(trace.objects[id]) > step) choose(targetsOf(id, step));
  }
  choose(alive.toReversed());
  return [...chosen].sort(ascending);
}

/**
 * Returns the boxes of the heap at a step, which may be of dead blocks, and the size of their whole scene.
 * @param {number} step
 * @param {number[]} focus the objects that matter most, should there be a crowd
 * @param {number[]} alive the blocks that are alive, oldest first
 * @param {import("camera").Size[]} rooms to aim at, smallest first; another array has the scene arranged anew
 * @returns {{boxes: import("arrange").Box[], w: number, h: number, isCrowd: boolean}}
 */
export function heapPlan(step, focus, alive, rooms) {
  const scene = scenes[countUpTo(scenes, step, ({ from }) => from) - 1];
  const now = { from: step, to: step + 1 };
  if (scene.blockCount > MOST_IN_SCENE) {
    const boxes = arrange(chooseFromCrowd(step, focus, alive), { ...now, isDense: true }, () => now, rooms);
    return { boxes, ...extentOf(boxes), isCrowd: true };
  }
  if (scene.rooms !== rooms) {
    const ids = blockIds.filter((id) => overlap(stays.get(id), scene));
    scene.boxes = arrange(ids, scene, (id) => stays.get(id), rooms);
    scene.rooms = rooms;
  }
  const boxes = scene.boxes.filter((box) => overlap(box, now) && !isInsideContainer(box.id, step));
  return { boxes, ...extentOf(scene.boxes), isCrowd: false };
}
