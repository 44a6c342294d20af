// Says in one sentence what has just happened: of several things, the one that matters most.
// A second says so if another thread has taken over.
import { collector } from "collector";
import { byId } from "dom";
import { NONE, UNWRITTEN, changes, framesAt, isAlive, isLost, lastStep, latestAt, placeAt, trace } from "model";
import { describePlace, lineOf } from "places";
import { player } from "player";
import { overlap, pointersTo, targetsOf } from "pointers";
import { recentWarnings } from "report";
import { tellTurn } from "turns";
import { cellName, counted, formatNumber, lossOf, nameOf } from "words";

/** @typedef {() => string|undefined} Teller returns a sentence, if its kind of event has just happened */

const MOST_SENTENCES = 2;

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
function tellWarning() {
  const [first, ...others] = recentWarnings();
  if (!first) return undefined;
  const more = others.length > 0 ? ` The report has ${counted(others.length, "more warning")}.` : "";
  return `Warning: ${first.message}.${more}`;
}

/** @type {(marked: number[]) => string} a sentence on the marked blocks that the collector passes over */
function unscannedRemark(marked) {
  const swept = new Set(collector.collection.swept);
  const ids = marked.filter((id) => targetsOf(id, player.step - 1).some((target) => swept.has(target)));
  if (ids.length === 0) return "";
  return ` It does not look inside ${listed(ids)}, as it searches only blocks from GC_malloc.`;
}

/** @type {Teller} */
function tellCollection() {
  if (!collector.collection) return undefined;
  const { roots, marked, swept } = collector.collection;
  if (collector.phase === "roots") {
    const targets = roots.length > 0 ? listed(roots) : "no block";
    return `The collector starts from the roots, the variables in use, which point at ${targets}.`;
  }
  if (collector.phase === "mark") {
    return `It marks all that it can reach from there: ${counted(marked.length, "block")}.${unscannedRemark(marked)}`;
  }
  const isSpared = (object) => isAlive(object, player.step) && isLost(object, player.step) && !object.isCollectable;
  const spared = objectsWhere(isSpared);
  const remark = spared.length > 0 ? ` It leaves ${listed(spared)}, which it does not own.` : "";
  if (swept.length === 0) return `It sweeps away its blocks that have no mark: none.${remark}`;
  return `It sweeps away its blocks that have no mark: ${listed(swept)}${danglingClause(swept)}.${remark}`;
}

/** @type {(ids: number[]) => string} of blocks that are lost in one way, at one step */
function lossSentence(ids) {
  const block = trace.objects[ids[0]];
  const returner = trace.frames.find((frame) => frame.discarded?.includes(ids[0]));
  if (returner) {
    const call = describePlace(trace.places[returner.call]);
    return `${returner.function} has returned ${listed(ids)}, and ${call} ignores that: ${lossOf(block)}.`;
  }
  const now = { from: block.lost, to: block.lost + 1 };
  const isPointedAt = ids.length > 1 || pointersTo[ids[0]].some((pointer) => overlap(pointer, now));
  const what = isPointedAt ? "can no longer be reached" : "has lost its last pointer";
  return `${listed(ids)} ${what}, at ${lineOf(block.lost - 1)}: ${lossOf(block)}.`;
}

/** @type {(ids: number[]) => string} of blocks that have met one fate, on one line */
function releaseSentence(ids) {
  const { fate, died } = trace.objects[ids[0]];
  return `${listed(ids)} ${ids.length === 1 ? "was" : "were"} ${fate}, at ${lineOf(died - 1)}${danglingClause(ids)}.`;
}

/**
 * Tells of the blocks that an event has just come to. Only those of which the same is true share a sentence.
 * @param {"lost"|"died"} event
 * @param {(block: Object) => string} kindOf
 * @param {(ids: number[]) => string} sentenceFor
 * @returns {string}
 */
function tellInGroups(event, kindOf, sentenceFor) {
  const keyOf = (block) => `${kindOf(block)} ${lineOf(block[event] - 1)}`;
  const groups = Map.groupBy(recentBlocks(event), (id) => keyOf(trace.objects[id]));
  return [...groups.values()].slice(0, MOST_SENTENCES).map(sentenceFor).join(" ");
}

/** @type {Teller} */
const tellLoss = () => tellInGroups("lost", lossOf, lossSentence);

/** @type {Teller} */
const tellRelease = () => tellInGroups("died", (block) => block.fate, releaseSentence);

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
  if (!last || !isRecent(last.step) || last.stream === "input") return undefined;
  return `The program has printed, at ${lineOf(last.step - 1)}.`;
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
  warning: tellWarning,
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
