// Says when another thread or context takes over.
import { isAlive, lastStep, latestAt, runningStackAt, stackStateAt, trace } from "model";
import { capitalised } from "words";

/** @type {(since: number, step: number) => string|undefined} a sentence, if a turn has begun between two steps */
export function tellTurn(since, step) {
  const turn = latestAt(trace.turns, step);
  if (!turn || turn.step <= Math.max(since, 0) || step === lastStep) return undefined;
  const left = runningStackAt(turn.step - 1);
  const before = stackStateAt(left, turn.step - 1).owner;
  const now = stackStateAt(turn.stack, turn.step).owner;
  if (before === now) return `${capitalised(now)} has switched to another context.`;
  if (!isAlive(trace.stacks[left], step)) return `Now ${now} runs, as ${before} has ended.`;
  const { activity } = stackStateAt(left, step);
  if (activity.startsWith("waits")) return `Now ${now} runs, while ${before} ${activity}.`;
  return `Now ${now} runs, in place of ${before}.`;
}
