// Plays a collection, which is one step of the run, in three phases.
import { byId, html } from "dom";
import { trace } from "model";
import { player } from "player";

const PHASES = ["roots", "mark", "sweep"];
const PHASE_MILLISECONDS = 1600;

const collectionsByStep = new Map(trace.collections.map((collection) => [collection.step, collection]));
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const views = [];
let timer;

export const collector = {
  /** @type {{roots: number[], marked: number[], swept: number[]}|undefined} that of the current step */
  collection: undefined,
  /** One of the phases, or empty. */
  phase: "",
  /** Whether another phase follows by itself. */
  isPlaying: false,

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
    showPhase(PHASES[next], { playsOn: false });
  },
};

const buttons = PHASES.map((phase, i) => {
  const button = html("button", { "data-phase": phase }, `${i + 1} ${phase}`);
  button.addEventListener("click", () => showPhase(phase, { playsOn: false }));
  return button;
});
byId("phases").append(...buttons);

/** @type {(phase: string, options: {playsOn: boolean}) => void} */
function showPhase(phase, { playsOn }) {
  const next = PHASES[PHASES.indexOf(phase) + 1];
  collector.phase = phase;
  collector.isPlaying = playsOn && Boolean(next);
  clearTimeout(timer);
  if (collector.isPlaying) timer = setTimeout(() => showPhase(next, { playsOn: true }), PHASE_MILLISECONDS);
  byId("phases").hidden = !phase;
  for (const button of buttons) button.ariaPressed = button.dataset.phase === phase;
  for (const render of views) render();
}

player.subscribe((step) => {
  collector.collection = collectionsByStep.get(step);
  if (collector.collection) {
    showPhase(reducedMotion.matches ? "sweep" : "roots", { playsOn: true });
  } else {
    showPhase("", { playsOn: false });
  }
});
