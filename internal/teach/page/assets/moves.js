// The ways of moving through the run.
import { collector } from "collector";
import { countUpTo, events, lastStep, trace } from "model";
import { player } from "player";

const PLAY_MILLISECONDS = 700;

/** Stepping by line also stops for a collection, which would otherwise pass unseen. */
const stops = [...new Set([0, ...trace.lineStarts, ...events.collection, lastStep])].sort((a, b) => a - b);

/** @type {(steps: number[], direction: number) => number|undefined} the nearest after (1) or before (-1) the current step */
export const neighbour = (steps, direction) =>
  (direction > 0 ? steps[countUpTo(steps, player.step)] : steps[countUpTo(steps, player.step - 1) - 1]);

/** @param {number} step is shown with all that its line has done so far as new */
export function seek(step) {
  player.goTo(step, stops[countUpTo(stops, step - 1) - 1] ?? 0);
}

/** @param {number} direction */
export function stepLine(direction) {
  seek(neighbour(stops, direction) ?? player.step);
}

/** @type {(steps: number[], direction: number) => void} */
export function jump(steps, direction) {
  const step = neighbour(steps, direction);
  if (step !== undefined) player.goTo(step);
}

/** Playback steps by line, on a timer. It sends "change" when it starts or stops. */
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
    if (!collector.isPlaying) stepLine(1);
    if (player.step === lastStep) this.stop();
  }
}

export const playback = new Playback();
