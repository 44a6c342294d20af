// Says in one sentence what has just happened: of several things, the one that matters most.
// A second says so if another thread has taken over.
import { collector } from "collector";
import { byId } from "dom";
import { NONE, UNWRITTEN, changes, framesAt, isAlive, lastStep, latestAt, placeAt, trace } from "model";
import { lineOf } from "places";
import { player } from "player";
import { overlap, pointersTo } from "pointers";
import { tellTurn } from "turns";
import { cellName, counted, formatNumber, lossOf, nameOf } from "words";

/** @typedef {() => string|undefined} Teller returns a sentence, if its kind of event has just happened */

/** @type {(step: number) => boolean} */
const isRecent = (step) => player.since < step && step <= player.step;

const everyId = [...trace.objects.keys()];

/** @type {(test: (object: Object) => boolean) => number[]} */
const objectsWhere = (test) => everyId.filter((id) => test(trace.objects[id]));

/** @type {(event: "born"|"lost"|"died") => number[]} */
const recentBlocks = (event) => objectsWhere((object) => isRecent(object[event]) && object.region === "heap");

/** @type {(ids: number[]) => string} such as "heap #2 and 3 more blocks" */
function listed([first, ...rest]) {
  if (rest.length === 0) return nameOf(first);
  const others = rest.length === 1 ? trace.objects[rest[0]].name : counted(rest.length, "more block");
  return `${nameOf(first)} and ${others}`;
}

/** @type {(ids: number[]) => string} a clause on the pointers that are left to dead objects */
function danglingClause(ids) {
  const now = { from: player.step, to: player.step + 1 };
  const left = ids.flatMap((id) => pointersTo[id].filter((pointer) => overlap(pointer, now)));
  if (left.length === 0) return "";
  if (left.length === 1) return `: ${cellName(left[0].source, left[0].cell)} now dangles`;
  return `: ${formatNumber(left.length)} pointers now dangle`;
}

/** @type {Teller} */
const tellEnding = () => (player.step === lastStep ? trace.end.message : undefined);

/** @type {Teller} */
function tellCollection() {
  if (!collector.collection) return undefined;
  const { roots, marked, swept } = collector.collection;
  if (collector.phase === "roots") {
    const targets = roots.length > 0 ? listed(roots) : "no block";
    return `The collector starts from the roots, the variables in use, which point at ${targets}.`;
  }
  if (collector.phase === "mark") {
    return `It marks all that it can reach from there: ${counted(marked.length, "block")}.`;
  }
  return `It sweeps away what has no mark: ${swept.length > 0 ? listed(swept) : "nothing"}.`;
}

/** @type {Teller} */
function tellLoss() {
  const ids = recentBlocks("lost");
  if (ids.length === 0) return undefined;
  const block = trace.objects[ids[0]];
  const what = ids.length === 1 ? "has lost its last pointer" : "can no longer be reached";
  return `${listed(ids)} ${what}, at ${lineOf(block.lost - 1)}: ${lossOf(block)}.`;
}

/** @type {Teller} */
function tellRelease() {
  const ids = recentBlocks("died");
  if (ids.length === 0) return undefined;
  const { fate, died } = trace.objects[ids[0]];
  const verb = ids.length === 1 ? "was" : "were";
  return `${listed(ids)} ${verb} ${fate}, at ${lineOf(died - 1)}${danglingClause(ids)}.`;
}

/** @type {Teller} */
function tellAllocation() {
  const ids = recentBlocks("born");
  if (ids.length === 0) return undefined;
  const { born, size, address } = trace.objects[ids[0]];
  if (ids.length > 1) return `${listed(ids)} were allocated, at ${lineOf(born - 1)}.`;
  const wasHereBefore = (other) => other.region === "heap" && other.born < born && other.address === address;
  const former = trace.objects.findLast(wasHereBefore);
  const reuse = former ? `, where ${former.name} used to be` : "";
  return `${listed(ids)} was allocated, at ${lineOf(born - 1)}: ${counted(size, "byte")}${reuse}.`;
}

/** @type {Teller} */
function tellCallOrReturn() {
  const called = trace.frames.findLast((frame) => isRecent(frame.born) && isAlive(frame, player.step));
  if (called) return `${called.function} was called, and has a new frame.`;
  const frame = trace.frames.findIndex(({ died }) => isRecent(died));
  if (frame === NONE) return undefined;
  const locals = objectsWhere((object) => object.frame === frame);
  return `${trace.frames[frame].function} has returned, and its frame is gone${danglingClause(locals)}.`;
}

/** @type {Teller} */
function tellWrite() {
  const change = latestAt(changes, player.step);
  if (!change || !isRecent(change.step)) return undefined;
  const { object, cell, target, text, offset } = change;
  if (text === UNWRITTEN) return `${cellName(object, cell)} is now uninitialized, like what was copied into it.`;
  if (target === NONE) return `${cellName(object, cell)} is now ${text}.`;
  const where = offset === 0 ? "at" : `${counted(offset, "byte")} from the start of`;
  const warning = isAlive(trace.objects[target], player.step) ? "" : ", which is gone";
  return `${cellName(object, cell)} now points ${where} ${nameOf(target)}${warning}.`;
}

/** @type {Teller} */
function tellPrinting() {
  const last = latestAt(trace.output, player.step);
  return last && isRecent(last.step) ? `The program has printed, at ${lineOf(last.step - 1)}.` : undefined;
}

/** @type {Teller} */
function tellProgress() {
  if (player.step > 0) return `${placeAt(player.step)?.function} goes on with ${lineOf(player.step)}.`;
  if (trace.first > 0) return `The page begins after ${counted(trace.first, "step")} of the run. Press → to step.`;
  const innermostFrame = trace.frames[framesAt(0).at(-1)];
  return `${innermostFrame?.function ?? "The program"} is about to run. Press → to step, or ? for all the keys.`;
}

/** By the kind of event, most important first. The styles colour the caption by that kind. */
const tellers = {
  [trace.end.kind]: tellEnding,
  collection: tellCollection,
  loss: tellLoss,
  release: tellRelease,
  allocation: tellAllocation,
  callOrReturn: tellCallOrReturn,
  printing: tellPrinting,
  write: tellWrite,
  progress: tellProgress,
};

collector.subscribe(() => {
  for (const [kind, tell] of Object.entries(tellers)) {
    const sentence = tell();
    if (!sentence) continue;
    const text = [sentence, tellTurn(player.since, player.step)].filter(Boolean).join(" ");
    byId("caption").textContent = text;
    byId("caption").title = text;
    byId("story").dataset.kind = kind;
    return;
  }
});
