// Lays out the left of the diagram: the globals, and under them the stack, which grows downwards.
// With threads there is a stack for each, under a heading.
import { ROW_HEIGHT, SMALL_LINE_HEIGHT, rowsWidth, tombstoneGeometry, variableGeometry, wrapSmall } from "measure";
import {
  endOf,
  forEachDetail,
  framesAt,
  hasSeveralStacks,
  isAlive,
  isHeapBlock,
  lastStep,
  runningStackAt,
  stackOf,
  stackStateAt,
  stacksAt,
  trace,
} from "model";
import { ascending, clamp, largest } from "numbers";
import { isEverDrawn, pointersTo } from "pointers";
import { capitalised, counted } from "words";

/** @typedef {import("arrange").Box} Box */
/**
 * @typedef {import("measure").Rect & {
 *   kind: "globals"|"thread"|"frame"|"fold", title: string, frame?: number, lines?: string[], isRunning?: boolean,
 * }} Panel
 */

// In pixels.
export const TOP = 26;
const LEFT = 14;
const INSET = 4; // of a box in its panel
const PANEL_GAP = 8;
const BOX_GAP = 2;
const TITLE_HEIGHT = 22;
const THREAD_GAP = 6; // above a heading
const NARROWEST_BOX = hasSeveralStacks ? 250 : 170;
const WIDEST_BOX = 380;

const MOST_STACKS = 6;
const MOST_FRAMES = 6;
const INNER_FRAMES = 4; // of a deeper stack, these and the outermost frame are shown
const MOST_GLOBALS = 8;
const MOST_TOMBSTONES = 4;

const variables = [...trace.objects.keys()].filter((id) => !isHeapBlock(id));
const localsByFrame = Map.groupBy(variables, (id) => trace.objects[id].frame);

// These depend on the detail that is shown.
let boxWidth;
export let columnRight;
/** About the tallest that the column gets, so that the zoom need not change with every call. */
export let columnHeight;
/** @type {number[]} */
let globals;
/** @type {Box[]} */
let globalBoxes;

/**
 * Places the variables of one panel. Each goes in the first gap that is free when it is born, and stays there.
 * @param {number[]} ids oldest first
 * @returns {Box[]} with y counted from below the panel's title
 */
function placeVariables(ids) {
  const boxes = [];
  let present = [];
  for (const id of ids) {
    const { born } = trace.objects[id];
    present = present.filter((other) => endOf(trace.objects[other.id]) > born);
    present.sort((a, b) => a.y - b.y);
    const box = { id, x: LEFT + INSET, y: 0, ...variableGeometry(id, boxWidth) };
    for (const other of present) {
      if (other.y < box.y + box.h) box.y = other.y + other.h + BOX_GAP;
    }
    present.push(box);
    boxes.push(box);
  }
  return boxes;
}

/** @type {Map<number, Box[]>} filled as frames are first shown */
const boxesByFrame = new Map();

/** @type {(frame: number, step: number) => Box[]} */
function localsAt(frame, step) {
  if (!boxesByFrame.has(frame)) boxesByFrame.set(frame, placeVariables(localsByFrame.get(frame) ?? []));
  return boxesByFrame.get(frame).filter((box) => isAlive(trace.objects[box.id], step));
}

/** @type {(ids: number[]) => number[]} of many globals, the program's own matter most, and those that are pointed at */
function chooseGlobals(ids) {
  const isConstant = (id) => Number(Boolean(trace.objects[id].isConstant) && id !== trace.end.culprit);
  const byImportance = (a, b) => isConstant(a) - isConstant(b) || pointersTo[b].length - pointersTo[a].length;
  return ids.toSorted(byImportance).slice(0, MOST_GLOBALS).sort(ascending);
}

/** A column is filled from the top. */
class Column {
  /** @type {Panel[]} */
  panels = [];
  /** @type {Box[]} */
  boxes = [];
  h = TOP;

  /** @type {(panel: {kind: string, title: string, frame?: number}, boxes?: Box[]) => void} */
  addPanel(panel, boxes = []) {
    const h = TITLE_HEIGHT + largest(boxes.map((box) => box.y + box.h + INSET));
    this.panels.push({ ...panel, x: LEFT, y: this.h, w: columnRight - LEFT, h });
    this.boxes.push(...boxes.map((box) => ({ ...box, y: this.h + TITLE_HEIGHT + box.y })));
    this.h += h + PANEL_GAP;
  }

  /** @type {(stack: number, step: number) => void} */
  addHeading(stack, step) {
    const { owner, activity } = stackStateAt(stack, step);
    const lines = wrapSmall(activity, boxWidth);
    const h = ROW_HEIGHT + lines.length * SMALL_LINE_HEIGHT + INSET;
    const heading = { kind: "thread", title: capitalised(owner), lines, isRunning: activity === "is running" };
    this.panels.push({ ...heading, x: LEFT, y: this.h + THREAD_GAP, w: columnRight - LEFT, h });
    this.h += THREAD_GAP + h;
  }

  /** @type {(stack: number, step: number) => void} */
  addFrames(stack, step) {
    const addFrame = (frame) => {
      this.addPanel({ kind: "frame", title: trace.frames[frame].function, frame }, localsAt(frame, step));
    };
    const frames = framesAt(step, stack);
    if (frames.length <= MOST_FRAMES) {
      frames.forEach(addFrame);
    } else {
      const foldedCount = frames.length - 1 - INNER_FRAMES;
      addFrame(frames[0]);
      this.addPanel({ kind: "fold", title: `⋮ ${counted(foldedCount, "more frame")}` });
      frames.slice(-INNER_FRAMES).forEach(addFrame);
    }
  }

  /** @type {(ids: number[]) => void} dead locals go below the innermost frame, where their frames were */
  addTombstones(ids) {
    for (const id of ids.slice(0, MOST_TOMBSTONES)) {
      const geometry = tombstoneGeometry(boxWidth);
      this.boxes.push({ id, x: LEFT + INSET, y: this.h + PANEL_GAP, ...geometry });
      this.h += geometry.h + INSET + PANEL_GAP;
    }
  }
}

/** @type {(stacks: number[], running: number) => number[]} the oldest, and always the one that runs */
function chooseStacks(stacks, running) {
  const others = stacks.filter((stack) => stack !== running).slice(0, MOST_STACKS - 1);
  return [...others, running].sort(ascending);
}

/** @type {(step: number, dead?: number[]) => Column} the dead are the variables that need tombstones */
export function columnAt(step, dead = []) {
  const column = new Column();
  if (globals.length > 0) {
    const exists = (id) => !trace.objects[id].isThreadLocal || isAlive(trace.objects[id], step);
    const boxes = globalBoxes.filter((box) => exists(box.id));
    const foldedCount = globals.filter(exists).length - boxes.length;
    const title = foldedCount > 0 ? `globals (${foldedCount} more folded)` : "globals";
    column.addPanel({ kind: "globals", title }, boxes);
  }

  const stacks = stacksAt(step);
  const shown = chooseStacks(stacks, runningStackAt(step));
  const homeOf = (id) => (hasSeveralStacks ? stackOf(trace.objects[id].frame) : shown[0]);
  for (const stack of shown) {
    if (hasSeveralStacks) column.addHeading(stack, step);
    column.addFrames(stack, step);
    column.addTombstones(dead.filter((id) => homeOf(id) === stack));
  }
  if (shown.length < stacks.length) {
    column.addPanel({ kind: "fold", title: `⋮ ${counted(stacks.length - shown.length, "more stack")}` });
  }
  const homeless = dead.filter((id) => !shown.includes(homeOf(id)));
  if (homeless.length > 0) column.addPanel({ kind: "fold", title: "elsewhere" });
  column.addTombstones(homeless);
  return column;
}

const SAMPLES = 100;
const sampledSteps = Array.from({ length: SAMPLES }, (_, i) => Math.floor((i * lastStep) / SAMPLES));

forEachDetail(() => {
  const drawn = variables.filter(isEverDrawn);
  boxWidth = clamp(largest(drawn.map(rowsWidth)), NARROWEST_BOX, WIDEST_BOX);
  columnRight = LEFT + boxWidth + 2 * INSET;
  globals = drawn.filter((id) => trace.objects[id].region === "global");
  globalBoxes = placeVariables(chooseGlobals(globals));
  boxesByFrame.clear();
  columnHeight = largest(sampledSteps.map((step) => columnAt(step).h));
});
