// Moves through the run: by line, from event to event, and on a timer.
import { collector } from "collector";
import { countUpTo, events, lastStep, trace } from "model";
import { ascending } from "numbers";
import { player } from "player";

// Directions.
export const FORWARD = 1;
export const BACKWARD = -1;

const PLAY_MILLISECONDS = 700;

/** Stepping by line also stops for a collection, which would otherwise pass unseen. */
const stops = [...new Set([0, ...trace.lineStarts, ...events.collection, lastStep])].sort(ascending);

/** @type {(steps: number[], step: number) => number|undefined} */
const firstAfter = (steps, step) => steps[countUpTo(steps, step)];

/** @type {(steps: number[], step: number) => number|undefined} */
const lastBefore = (steps, step) => steps[countUpTo(steps, step - 1) - 1];

/** @type {(steps: number[], direction: number) => number|undefined} the nearest to the current step in a direction */
export function neighbour(steps, direction) {
  return direction === FORWARD ? firstAfter(steps, player.step) : lastBefore(steps, player.step);
}

/**
 * Goes to a step, and shows as new all that has happened since the stop before it.
 * @param {number} step
 */
export function seek(step) {
  player.goTo(step, lastBefore(stops, step) ?? 0);
}

/** @param {number} direction in which to go by a line, or by a phase of a collection */
export function stepLine(direction) {
  if (collector.move(direction)) return;
  seek(neighbour(stops, direction) ?? player.step);
  if (direction === BACKWARD) collector.finish();
}

/** @type {(steps: number[], direction: number) => void} */
export function jump(steps, direction) {
  const step = neighbour(steps, direction);
  if (step !== undefined) player.goTo(step);
}

/**
 * Playback steps by line, on a timer, and stops at each phase of a collection.
 * It sends "change" when it starts or stops.
 */
class Playback extends EventTarget {
  #timer;

  get isOn() {
    return this.#timer !== undefined;
  }

  toggle() {
    if (this.isOn) {
      this.stop();
      return;
    }
    if (player.step === lastStep) seek(0);
    this.#timer = setInterval(() => this.#tick(), PLAY_MILLISECONDS);
    this.dispatchEvent(new Event("change"));
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.dispatchEvent(new Event("change"));
  }

  #tick() {
    stepLine(FORWARD);
    if (player.step === lastStep || collector.collection) this.stop();
  }
}

export const playback = new Playback();
