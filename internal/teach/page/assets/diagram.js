// Draws memory at the current step: globals and stack on the left, the heap on the right.
import { extentOf } from "arrange";
import { drawArrows } from "arrows";
import { drawBox, drawPanel } from "boxes";
import { fitDiagram, plannedRooms } from "camera";
import { collector } from "collector";
import { TOP, columnAt, columnHeight, columnRight } from "column";
import { byId, html } from "dom";
import { tombstoneGeometry } from "measure";
import {
  NONE,
  changes,
  countUpTo,
  framesAt,
  hasSeveralStacks,
  isAlive,
  isHeapBlock,
  isLost,
  lastStep,
  objectsAt,
  trace,
} from "model";
import { sum } from "numbers";
import { player } from "player";
import { isInsideContainer, targetsOf } from "pointers";
import { heapPlan } from "scenes";
import { counted, formatNumber, lossOf } from "words";

/** @typedef {import("boxes").View} View */
/** @typedef {import("camera").Size} Size */

// In pixels.
const HEAP_TOP = TOP + 26;
const GUTTER = { wide: 60, narrow: 40 }; // between the stack and the heap
const NARROW_ROOM = 400; // and below
const NARROWEST_HEAP = 100;
const MARGIN = 26;
const TOMBSTONE_WIDTH = 92;

/** @type {{x: number, rooms: Size[]}} where the heap begins, and the room that it has at each of the planned scales */
let heapArea;

/** Plans the heap's area for the window and the column as they are now. It returns whether that has changed. */
function planHeapArea() {
  const rooms = plannedRooms();
  const x = columnRight + (rooms[0].w <= NARROW_ROOM ? GUTTER.narrow : GUTTER.wide);
  const area = { x, rooms: rooms.map(({ w, h }) => ({ w: Math.max(1, w - x - MARGIN), h: h - HEAP_TOP - MARGIN })) };
  const hasChanged = JSON.stringify(area) !== JSON.stringify(heapArea);
  if (hasChanged) heapArea = area;
  return hasChanged;
}

/** @returns {View} */
function currentView() {
  const { collection, phase, isBeforeSweep } = collector;
  const marked = phase === "mark" || phase === "sweep" ? collection.marked : [];
  const isAtFault = player.step === lastStep && trace.end.kind === "fault";
  return {
    step: isBeforeSweep ? player.step - 1 : player.step,
    since: isBeforeSweep ? player.step : player.since,
    culprit: isAtFault ? trace.end.culprit : NONE,
    roots: new Set(isBeforeSweep ? collection.roots : []),
    marked: new Map(marked.map((id, i) => [id, i / marked.length])),
  };
}

/** @type {(view: View) => number[]} the heap blocks that have just been written, made, lost or ended */
function recentBlocks({ step, since }) {
  const countChanges = (upTo) => countUpTo(changes, upTo, (change) => change.step);
  const recentChanges = changes.slice(countChanges(since), countChanges(step));
  const ids = recentChanges.map((change) => change.object);
  const isRecent = (at) => since < at && at <= step;
  trace.objects.forEach(({ born, lost, died }, id) => {
    if (isRecent(born) || isRecent(lost) || isRecent(died)) ids.push(id);
  });
  return ids.filter(isHeapBlock);
}

/** @type {(alive: number[], shownCount: number, step: number) => string} */
function heapHeading(alive, shownCount, step) {
  const blocks = alive.map((id) => trace.objects[id]);
  if (blocks.length === 0) return "Heap · empty";
  const bytes = sum(blocks.map((block) => block.size));
  const parts = ["Heap", `${counted(blocks.length, "block")}, ${counted(bytes, "byte")}`];
  const lost = blocks.filter((block) => isLost(block, step));
  for (const [loss, group] of Map.groupBy(lost, lossOf)) parts.push(`${formatNumber(group.length)} ${loss}`);
  const insideCount = alive.filter((id) => isInsideContainer(id, step)).length;
  const foldedCount = blocks.length - insideCount - shownCount;
  if (insideCount > 0) parts.push(`${formatNumber(insideCount)} in containers`);
  if (foldedCount > 0) parts.push(`${formatNumber(foldedCount)} folded`);
  return parts.join(" · ");
}

/**
 * Returns the objects that matter most, in order: the culprit of a fault, what variables point at
 * (from the innermost frame outwards), and the blocks that have just changed.
 * @type {(view: View, column: Object) => number[]}
 */
function focusOf(view, column) {
  const culprits = view.culprit === NONE ? [] : [view.culprit];
  const targets = column.boxes.toReversed().flatMap((box) => targetsOf(box.id, view.step));
  return [...culprits, ...targets, ...recentBlocks(view)];
}

/** @type {(view: View) => {column: Object, plan: Object, boxes: import("arrange").Box[], heading: string}} */
function layOut(view) {
  const { step } = view;
  const isDead = (id) => !isAlive(trace.objects[id], step);
  const focus = focusOf(view, columnAt(step));
  const alive = objectsAt(step).filter(isHeapBlock);
  const plan = heapPlan(step, focus, alive, heapArea.rooms);
  const liveBoxes = plan.boxes.filter((box) => !isDead(box.id));

  // A dead object gets a tombstone if it is in focus, or if a block on show points at it.
  const targetsOfBlocks = liveBoxes.flatMap((box) => targetsOf(box.id, step));
  const deadToShow = new Set([...focus, ...targetsOfBlocks].filter(isDead));
  const column = columnAt(step, [...deadToShow].filter((id) => !isHeapBlock(id)));
  const tombstones = plan.boxes
    .filter((box) => deadToShow.has(box.id))
    .map((box) => ({ ...box, ...tombstoneGeometry(Math.min(box.w, TOMBSTONE_WIDTH)) }));

  const boxes = [
    ...column.boxes.map((box) => ({ ...box, isInColumn: true })),
    ...[...tombstones, ...liveBoxes].map((box) => ({ ...box, x: box.x + heapArea.x, y: box.y + HEAP_TOP })),
  ];
  return { column, plan, boxes, heading: heapHeading(alive, liveBoxes.length, step) };
}

/** @type {(columnBottom: number, heap: Size) => Size} that of the diagram */
const sizeWith = (columnBottom, heap) => ({
  w: heapArea.x + Math.max(heap.w, NARROWEST_HEAP) + MARGIN,
  h: Math.max(columnBottom, HEAP_TOP + heap.h + MARGIN),
});

/** @type {(column: Object, plan: Object) => void} */
function fitToPanel(column, plan) {
  const size = sizeWith(column.h, extentOf(plan.boxes));
  const steadySize = sizeWith(Math.max(column.h, columnHeight), plan);
  fitDiagram(size, plan.isCrowd ? undefined : steadySize);
}

/** @type {(text: string) => HTMLElement[]} the parts between which a line may break */
const phrasesOf = (text) => text.split(/(?<=[·,] )/).map((phrase) => html("span", {}, phrase));

function render() {
  planHeapArea();
  const view = currentView();
  const { column, plan, boxes, heading } = layOut(view);
  const hasGlobals = column.panels[0]?.kind === "globals";
  const innermostFrame = framesAt(view.step).at(-1);
  const isInnermostFrame = (panel) => panel.kind === "frame" && panel.frame === innermostFrame;
  const stackHeading = (hasGlobals ? "Globals and stack" : "Stack") + (hasSeveralStacks ? "s" : "");
  const diagram = byId("diagram");
  diagram.dataset.step = player.step;
  diagram.dataset.phase = collector.phase;
  diagram.replaceChildren(
    html("h3", { id: "stack-heading" }, stackHeading),
    html("h3", { id: "heap-heading", style: `left:${heapArea.x}px` }, ...phrasesOf(heading)),
    ...column.panels.map((panel) => drawPanel(panel, isInnermostFrame(panel))),
    ...boxes.map((box) => drawBox(box, view)),
    drawArrows(boxes, view),
  );
  fitToPanel(column, plan);
}

collector.subscribe(render);
new ResizeObserver(() => {
  if (planHeapArea()) render();
}).observe(byId("memory"));
