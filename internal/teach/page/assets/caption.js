// Says in one sentence what has just happened: of several things, the one that matters most.
import { collector } from "collector";
import { byId } from "dom";
import { NONE, changes, countUpTo, framesAt, isAlive, lastStep, placeAt, trace } from "model";
import { player } from "player";
import { overlap, pointersTo } from "pointers";
import { cellName, counted, lineOf, lossOf, nameOf, number } from "words";

/** @typedef {() => string|undefined} Teller */

/** @type {(step: number) => boolean} */
const isRecent = (step) => player.since < step && step <= player.step;

const everyId = [...trace.objects.keys()];

/** @type {(test: (object: Object) => boolean) => number[]} */
const objectsWhere = (test) => everyId.filter((id) => test(trace.objects[id]));

/** @type {(moment: "born"|"lost"|"died") => number[]} */
const blocksJust = (moment) => objectsWhere((object) => isRecent(object[moment]) && object.region === "heap");

/** @type {(ids: number[]) => string} such as "heap #2 and 3 more blocks" */
const listed = ([first, ...rest]) =>
  nameOf(first) + (rest.length === 0 ? "" : ` and ${rest.length === 1 ? trace.objects[rest[0]].name : counted(rest.length, "more block")}`);

/** @type {(ids: number[]) => string} a clause on the pointers that are left to dead objects */
function dangling(ids) {
  const now = { from: player.step, to: player.step + 1 };
  const left = ids.flatMap((id) => pointersTo[id].filter((pointer) => overlap(pointer, now)));
  if (left.length === 0) return "";
  return left.length === 1 ? `: ${cellName(left[0].source, left[0].cell)} now dangles` : `: ${number(left.length)} pointers now dangle`;
}

/** @type {Teller} */
const ending = () => (player.step === lastStep ? trace.end.message : undefined);

/** @type {Teller} */
function collection() {
  if (!collector.collection) return undefined;
  const { roots, marked, swept } = collector.collection;
  return {
    roots: `The collector starts from the roots, the variables in use, which point at ${roots.length > 0 ? listed(roots) : "no block"}.`,
    mark: `It marks all that it can reach from there: ${counted(marked.length, "block")}.`,
    sweep: `It sweeps away what has no mark: ${swept.length > 0 ? listed(swept) : "nothing"}.`,
  }[collector.phase];
}

/** @type {Teller} */
function loss() {
  const ids = blocksJust("lost");
  if (ids.length === 0) return undefined;
  const block = trace.objects[ids[0]];
  const what = ids.length === 1 ? "has lost its last pointer" : "can no longer be reached";
  return `${listed(ids)} ${what}, at ${lineOf(block.lost - 1)}: ${lossOf(block)}.`;
}

/** @type {Teller} */
function release() {
  const ids = blocksJust("died");
  if (ids.length === 0) return undefined;
  const { fate, died } = trace.objects[ids[0]];
  return `${listed(ids)} ${ids.length === 1 ? "was" : "were"} ${fate}, at ${lineOf(died - 1)}${dangling(ids)}.`;
}

/** @type {Teller} */
function allocation() {
  const ids = blocksJust("born");
  if (ids.length === 0) return undefined;
  const { born, size, address } = trace.objects[ids[0]];
  if (ids.length > 1) return `${listed(ids)} were allocated, at ${lineOf(born - 1)}.`;
  const former = trace.objects.findLast((other) => other.region === "heap" && other.born < born && other.address === address);
  return `${listed(ids)} was allocated, at ${lineOf(born - 1)}: ${counted(size, "byte")}${former ? `, where ${former.name} used to be` : ""}.`;
}

/** @type {Teller} */
function callOrReturn() {
  const called = trace.frames.findLast((frame) => isRecent(frame.born) && isAlive(frame, player.step));
  if (called) return `${called.function} was called, and has a new frame.`;
  const frame = trace.frames.findIndex(({ died }) => isRecent(died));
  if (frame === NONE) return undefined;
  const locals = objectsWhere((object) => object.frame === frame);
  return `${trace.frames[frame].function} has returned, and its frame is gone${dangling(locals)}.`;
}

/** @type {Teller} */
function write() {
  const change = changes[countUpTo(changes, player.step, ({ step }) => step) - 1];
  if (!change || !isRecent(change.step)) return undefined;
  const { object, cell, target, text, offset } = change;
  if (target === NONE) return `${cellName(object, cell)} is now ${text}.`;
  const where = offset === 0 ? "at" : `${counted(offset, "byte")} from the start of`;
  return `${cellName(object, cell)} now points ${where} ${nameOf(target)}${isAlive(trace.objects[target], player.step) ? "" : ", which is gone"}.`;
}

/** @type {Teller} */
function printing() {
  const last = trace.output[countUpTo(trace.output, player.step, ({ step }) => step) - 1];
  return last && isRecent(last.step) ? `The program has printed, at ${lineOf(last.step - 1)}.` : undefined;
}

/** @type {Teller} */
function progress() {
  if (player.step > 0) return `${placeAt(player.step)?.function} goes on with ${lineOf(player.step)}.`;
  if (trace.first > 0) return `The page begins after ${counted(trace.first, "step")} of the run. Press → to step.`;
  return `${trace.frames[framesAt(0).at(-1)]?.function ?? "The program"} is about to run. Press → to step, or ? for all the keys.`;
}

/** By the kind of event, most important first. */
const tellers = { [trace.end.kind]: ending, collection, loss, release, allocation, callOrReturn, printing, write, progress };

collector.subscribe(() => {
  for (const [kind, tell] of Object.entries(tellers)) {
    const sentence = tell();
    if (!sentence) continue;
    byId("caption").textContent = sentence;
    byId("caption").title = sentence;
    byId("story").dataset.kind = kind;
    return;
  }
});
