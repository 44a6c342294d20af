// Draws memory at the current step: globals and stack on the left, the heap on the right.
import { drawArrows } from "arrows";
import { drawBox, drawPanel } from "boxes";
import { frameScene } from "camera";
import { collector } from "collector";
import { TOP, columnAt, columnHeight, columnRight } from "column";
import { byId, html } from "dom";
import { tombstoneShape } from "measure";
import { NONE, changes, countUpTo, isAlive, isLost, lastStep, objectsAt, trace } from "model";
import { player } from "player";
import { heapPlan, targetsOf } from "scenes";
import { counted, lossOf, number } from "words";

/** @typedef {import("boxes").View} View */

const HEAP = { x: columnRight + 72, y: TOP + 26 };
const MARGIN = 26;
const CROWD_ROOM = { w: 1200, h: 520 }; // a crowd changes shape at every step, and the zoom should not
const TOMBSTONE_WIDTH = 92;

/** @type {(id: number) => boolean} */
const isBlock = (id) => trace.objects[id].region === "heap";

/** @returns {View} until it sweeps, a collection is shown on the heap as it was before */
function currentView() {
  const { collection, phase } = collector;
  const isBeforeSweep = phase === "roots" || phase === "mark";
  const marked = phase === "mark" || phase === "sweep" ? collection.marked : [];
  return {
    step: isBeforeSweep ? player.step - 1 : player.step,
    since: isBeforeSweep ? player.step : player.since,
    culprit: player.step === lastStep && trace.end.kind === "fault" ? trace.end.culprit : NONE,
    roots: new Set(isBeforeSweep ? collection.roots : []),
    marked: new Map(marked.map((id, i) => [id, i / marked.length])),
  };
}

/** @type {(view: View) => number[]} the heap blocks that have just been made, written, lost or ended */
function recentBlocks({ step, since }) {
  const [first, end] = [since, step].map((at) => countUpTo(changes, at, (change) => change.step));
  const isRecent = (at) => since < at && at <= step;
  const ids = changes.slice(first, end).map((change) => change.object).filter(isBlock);
  trace.objects.forEach(({ born, lost, died }, id) => {
    if ((isRecent(born) || isRecent(lost) || isRecent(died)) && isBlock(id)) ids.push(id);
  });
  return ids;
}

/** @type {(alive: number[], shown: number, step: number) => string} */
function heapHeading(alive, shown, step) {
  const blocks = alive.map((id) => trace.objects[id]);
  if (blocks.length === 0) return "Heap · empty";
  const lost = Map.groupBy(blocks.filter((block) => isLost(block, step)), lossOf);
  return [
    "Heap",
    `${counted(blocks.length, "block")}, ${counted(blocks.reduce((sum, block) => sum + block.size, 0), "byte")}`,
    ...[...lost].map(([loss, group]) => `${number(group.length)} ${loss}`),
    ...(shown < blocks.length ? [`${number(blocks.length - shown)} folded`] : []),
  ].join(" · ");
}

/** @type {(view: View) => {column: Object, plan: Object, boxes: import("arrange").Box[], heading: string}} */
function compose(view) {
  const { step, culprit } = view;
  const isDead = (id) => !isAlive(trace.objects[id], step);
  const column = columnAt(step);
  const alive = objectsAt(step).filter(isBlock);
  const recent = recentBlocks(view);
  const named = [...(culprit === NONE ? [] : [culprit]), ...column.boxes.toReversed().flatMap((box) => targetsOf(box.id, step))];
  const plan = heapPlan(step, [...named, ...recent], alive);
  const living = plan.boxes.filter((box) => !isDead(box.id));

  const mourned = new Set([...named, ...recent, ...living.flatMap((box) => targetsOf(box.id, step))].filter(isDead));
  column.addTombstones([...mourned].filter((id) => !isBlock(id)));
  const tombstones = plan.boxes.filter((box) => mourned.has(box.id))
    .map((box) => ({ ...box, ...tombstoneShape(Math.min(box.w, TOMBSTONE_WIDTH)) }));
  const boxes = [
    ...column.boxes.map((box) => ({ ...box, isInColumn: true })),
    ...[...tombstones, ...living].map((box) => ({ ...box, x: box.x + HEAP.x, y: box.y + HEAP.y })),
  ];
  return { column, plan, boxes, heading: heapHeading(alive, living.length, step) };
}

function render() {
  const view = currentView();
  const { column, plan, boxes, heading } = compose(view);
  const diagram = byId("diagram");
  diagram.dataset.step = player.step;
  diagram.dataset.phase = collector.phase;
  diagram.replaceChildren(
    html("h3", { id: "stack-heading" }, column.panels[0]?.kind === "globals" ? "Globals and stack" : "Stack"),
    html("h3", { id: "heap-heading", style: `left:${HEAP.x}px` }, heading),
    ...column.panels.map((panel) => drawPanel(panel, panel.kind === "frame" && panel === column.panels.at(-1))),
    ...boxes.map((box) => drawBox(box, view)),
    drawArrows(boxes, view),
  );
  const size = { w: HEAP.x + Math.max(plan.w, 300) + MARGIN, h: Math.max(column.h, HEAP.y + plan.h + MARGIN) };
  const least = plan.isCrowd ? CROWD_ROOM : { w: 0, h: 0 };
  frameScene(size, { w: Math.max(size.w, least.w), h: Math.max(HEAP.y + plan.h + MARGIN, columnHeight, least.h) });
}

collector.subscribe(render);
