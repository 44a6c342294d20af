// Lays out the left of the diagram: the globals, and under them the stack, which grows downwards.
import { ROW, largest, rowsWidth, tombstoneShape, variableShape } from "measure";
import { framesAt, isAlive, lastStep, trace } from "model";
import { endOf, pointersTo } from "pointers";
import { counted } from "words";

/** @typedef {import("arrange").Box} Box */
/** @typedef {import("measure").Rect & {kind: "globals"|"frame"|"fold", title: string, frame?: number}} Panel */

export const TOP = 26;
const [LEFT, INSET, GAP, TITLE] = [14, 4, 8, 22];
const MOST_FRAMES = 6;
const INNER_FRAMES = 4;
const MOST_GLOBALS = 8;
const MOST_TOMBSTONES = 4;

const variables = [...trace.objects.keys()].filter((id) => trace.objects[id].region !== "heap");
const globals = variables.filter((id) => trace.objects[id].region === "global");
const localsOf = Map.groupBy(variables, (id) => trace.objects[id].frame);

const width = Math.min(320, Math.max(170, largest(variables.map(rowsWidth))));
export const columnRight = LEFT + width + 2 * INSET;

/** @type {(ids: number[]) => Box[]} each goes in the first gap that is free when it is born, and stays there */
function giveSlots(ids) {
  let present = [];
  return ids.map((id) => {
    const box = { id, x: LEFT + INSET, y: 0, ...variableShape(id, width) };
    present = present.filter((other) => endOf(trace.objects[other.id]) > trace.objects[id].born).sort((a, b) => a.y - b.y);
    for (const other of present) if (other.y < box.y + box.h) box.y = other.y + other.h + 2;
    present.push(box);
    return box;
  });
}

/** @type {Map<number, Box[]>} by frame */
const slots = new Map();

/** @type {(frame: number, step: number) => Box[]} */
function localsAt(frame, step) {
  if (!slots.has(frame)) slots.set(frame, giveSlots(localsOf.get(frame) ?? []));
  return slots.get(frame).filter((box) => isAlive(trace.objects[box.id], step));
}

// Of many globals, those that are pointed at matter most.
const globalSlots = giveSlots(globals.toSorted((a, b) => pointersTo[b].length - pointersTo[a].length)
  .slice(0, MOST_GLOBALS).sort((a, b) => a - b));

/** A column is filled from the top. */
class Column {
  /** @type {Panel[]} */
  panels = [];
  /** @type {Box[]} */
  boxes = [];
  h = TOP;

  /** @type {(panel: {kind: string, title: string, frame?: number}, boxes?: Box[]) => void} */
  addPanel(panel, boxes = []) {
    const h = TITLE + largest(boxes.map((box) => box.y + box.h + INSET));
    this.panels.push({ ...panel, x: LEFT, y: this.h, w: columnRight - LEFT, h });
    this.boxes.push(...boxes.map((box) => ({ ...box, y: this.h + TITLE + box.y })));
    this.h += h + GAP;
  }

  /** @type {(ids: number[]) => void} dead locals lie where the stack once reached */
  addTombstones(ids) {
    for (const id of ids.slice(0, MOST_TOMBSTONES)) {
      this.boxes.push({ id, x: LEFT + INSET, y: this.h + GAP, ...tombstoneShape(width) });
      this.h += 2 * ROW + GAP;
    }
  }
}

/** @type {(step: number) => Column} */
export function columnAt(step) {
  const column = new Column();
  if (globals.length > 0) {
    const folded = globals.length - globalSlots.length;
    column.addPanel({ kind: "globals", title: folded > 0 ? `globals (${folded} more folded)` : "globals" }, globalSlots);
  }
  const frames = framesAt(step);
  const folded = frames.length > MOST_FRAMES ? frames.splice(1, frames.length - 1 - INNER_FRAMES) : [];
  frames.forEach((frame, depth) => {
    column.addPanel({ kind: "frame", title: trace.frames[frame].function, frame }, localsAt(frame, step));
    if (depth === 0 && folded.length > 0) column.addPanel({ kind: "fold", title: `⋮ ${counted(folded.length, "more frame")}` });
  });
  return column;
}

const SAMPLES = 100;

/** About the tallest that the column gets, so that the zoom need not change with every call. */
export const columnHeight = largest(Array.from({ length: SAMPLES }, (_, i) => columnAt(Math.floor((i * lastStep) / SAMPLES)).h));
