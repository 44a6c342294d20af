// Shows a collection, which is one step of the run, in three phases. Each waits for the reader.
import { byId, html } from "dom";
import { trace } from "model";
import { player } from "player";

const PHASES = ["roots", "mark", "sweep"];

const collectionsByStep = new Map(trace.collections.map((collection) => [collection.step, collection]));
const views = [];

export const collector = {
  /** @type {{roots: number[], marked: number[], swept: number[]}|undefined} that of the current step */
  collection: undefined,
  /** One of the phases, or empty. */
  phase: "",

  /** Whether views should show the heap of the previous step, as the current one already lacks the swept blocks. */
  get isBeforeSweep() {
    return collector.phase === "roots" || collector.phase === "mark";
  },

  /** @param {() => void} render is called now, and after every change of step or phase */
  subscribe(render) {
    views.push(render);
    render();
  },

  /** Goes on to the next phase, or from the last to the first, and stays there. */
  advance() {
    if (!collector.collection) return;
    const next = (PHASES.indexOf(collector.phase) + 1) % PHASES.length;
    showPhase(PHASES[next]);
  },

  /**
   * Goes to the next phase in a direction, which is 1 or -1. It returns false if there is none.
   * @type {(direction: number) => boolean}
   */
  move(direction) {
    const next = collector.collection && PHASES[PHASES.indexOf(collector.phase) + direction];
    if (next) showPhase(next);
    return Boolean(next);
  },

  /** Goes to the last phase, if the step has any. */
  finish() {
    if (collector.collection) showPhase(PHASES.at(-1));
  },
};

const buttons = PHASES.map((phase, i) => {
  const button = html("button", { "data-phase": phase }, `${i + 1} ${phase}`);
  button.addEventListener("click", () => showPhase(phase));
  return button;
});
byId("phases").append(...buttons);

/** @param {string} phase */
function showPhase(phase) {
  collector.phase = phase;
  byId("phases").hidden = !phase;
  for (const button of buttons) button.ariaPressed = button.dataset.phase === phase;
  for (const render of views) render();
}

player.subscribe((step) => {
  collector.collection = collectionsByStep.get(step);
  showPhase(collector.collection ? PHASES[0] : "");
});
