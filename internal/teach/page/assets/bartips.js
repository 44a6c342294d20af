// Words the tips of the lifetime chart's bars.
import { NONE, hasSeveralStacks, isAlive, isLost, runningStackAt, stackOf, stackStateAt, trace } from "model";
import { sum } from "numbers";
import { lineOf } from "places";
import { describe, formatBytes, nameOfStack } from "usage";
import { counted, formatNumber, lossOf } from "words";

/** @typedef {import("lanes").Bar} Bar */
/** @typedef {import("usage").Item} Item */

const MOST_NAMES = 3;

/** Nothing is known of what follows a cut. */
const AT_THE_END = trace.end.kind === "cut" ? "still alive where the page is cut" : "alive to the end";

/** @type {(step: number) => string} such as "at step 12"; step 0 of a window shows the work of all before it */
const when = (step) => (step === 0 && trace.first > 0 ? "before this page begins" : `at step ${formatNumber(step)}`);

/** @type {(what: string, step: number) => string} such as "born at step 12, line 4" */
function tellEvent(what, step) {
  const parts = [`${what} ${when(step)}`];
  if (step > 0) parts.push(lineOf(step - 1));
  if (step > 0 && hasSeveralStacks) parts.push(`in ${stackStateAt(runningStackAt(step - 1), step - 1).owner}`);
  return parts.join(", ");
}

/** @type {(item: Item) => string} */
function tellOrigin({ maker, frame }) {
  if (maker) return `allocated by ${maker.function}`;
  const local = `a local of ${trace.frames[frame].function}`;
  return hasSeveralStacks ? `${local}, on ${nameOfStack(stackOf(frame))}` : local;
}

/** @type {(item: Item) => string[]} */
function tellLife(item) {
  const lines = [describe(item), tellOrigin(item), tellEvent("born", item.born)];
  if (item.lost !== NONE) lines.push(tellEvent(lossOf(item), item.lost));
  lines.push(item.died === NONE ? AT_THE_END : tellEvent(item.fate, item.died));
  return lines;
}

/** @type {(words: string[]) => string[]} such as "12 freed", for each different word */
const tally = (words) =>
  [...Map.groupBy(words, (word) => word)].map(([word, all]) => `${formatNumber(all.length)} ${word}`);

/** @type {(members: Item[], step: number) => string[]} */
function tellCrowd(members, step) {
  const names = [...new Set(members.map((item) => item.name))];
  const listed = names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES), "…"] : names;
  const [first, last] = [members[0].born, members.at(-1).born];
  const alive = members.filter((item) => isAlive(item, step));
  const losses = tally(alive.filter((item) => isLost(item, step)).map(lossOf));
  const bytes = formatBytes(sum(alive.map((item) => item.size)));
  return [
    `${counted(members.length, "object")}: ${listed.join(", ")}`,
    first === last ? `all born ${when(first)}` : `the first born ${when(first)}, the last ${when(last)}`,
    [`at step ${formatNumber(step)}: ${formatNumber(alive.length)} alive`, bytes, ...losses].join(", "),
    tally(members.map((item) => (item.died === NONE ? AT_THE_END : item.fate))).join(", "),
  ];
}

/** @type {(bar: Bar, step: number) => string[]} a heading and the lines below it, for the mouse at a step */
export const tellBar = ({ members }, step) => (members.length > 1 ? tellCrowd(members, step) : tellLife(members[0]));
