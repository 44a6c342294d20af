// Shows a lesson's prose, scene by scene. A lesson with several runs has a page for each, and every page lists all
// the scenes.
import { collector } from "collector";
import { detailCommands } from "details";
import { byId, html } from "dom";
import { trace } from "model";
import { BACKWARD, FORWARD, playback, seek } from "moves";
import "panels"; // which folds the allocator's panel, and so must come first
import { player } from "player";

const { scenes } = trace;
const isOnThisPage = (scene) => !scene.page;

/** @type {(index: number) => string} */
function linkTo(index) {
  const { page } = scenes[index];
  return `${page ? encodeURIComponent(page) : ""}#scene=${index + 1}`;
}

export const lesson = {
  /** The index of the scene whose prose is shown, or -1 on a page with no lesson. */
  index: scenes.findIndex(isOnThisPage),

  /** Whether the page shows the step that the prose speaks of. */
  get isAtScene() {
    return scenes[lesson.index]?.step === player.step;
  },

  /** @param {number} index is ignored if there is no such scene */
  goTo(index) {
    const scene = scenes[index];
    if (!scene) return;
    playback.stop();
    if (!isOnThisPage(scene)) {
      location.assign(linkTo(index));
      return;
    }
    lesson.index = index;
    showProse(scene);
    seek(scene.step);
  },
};

/** @param {{title: string, prose: {text: string, isCode?: boolean}[]}} scene */
function showProse({ title, prose }) {
  byId("scene-title").textContent = title;
  byId("prose").replaceChildren(...prose.map(({ text, isCode }) => html(isCode ? "pre" : "p", {}, text)));
  byId("prose").scrollTop = 0;
  [...byId("scene-links").children].forEach((link, index) => {
    link.ariaCurrent = index === lesson.index ? "step" : null;
  });
}

/** @type {(scene: {title: string, page?: string}, index: number) => HTMLElement} */
function sceneLink({ title, page }, index) {
  const link = html("a", { href: linkTo(index), title: page ? `${title}, in ${page}` : title }, String(index + 1));
  link.toggleAttribute("data-elsewhere", Boolean(page));
  return link;
}

/** The prose on a collection tells of all its phases, so a presenter goes through those before the next scene. */
const hasPhasesLeft = () => lesson.isAtScene && scenes[lesson.index].isCollection && collector.isBeforeSweep;

/** @type {(direction: number) => boolean} */
const hasNeighbour = (direction) => scenes[lesson.index + direction] !== undefined;

/** @type {import("commands").Command[]} */
const commands = [
  {
    name: "this-scene",
    key: "g",
    help: "go back to the step of this scene",
    bar: "scene-moves",
    label: "↩ return",
    run: () => lesson.goTo(lesson.index),
    isPossible: () => !lesson.isAtScene,
  },
  {
    name: "previous-scene",
    key: "PageUp",
    help: "previous scene",
    bar: "scene-moves",
    label: "‹ back",
    run: () => lesson.goTo(lesson.index + BACKWARD),
    isPossible: () => hasNeighbour(BACKWARD),
  },
  {
    name: "next-scene",
    key: "PageDown",
    help: "next scene",
    bar: "scene-moves",
    label: "next ›",
    run: () => (hasPhasesLeft() ? collector.advance() : lesson.goTo(lesson.index + FORWARD)),
    isPossible: () => hasNeighbour(FORWARD),
  },
];

function begin() {
  const panel = byId("lesson");
  panel.hidden = false;
  panel.append(
    html("nav", { id: "scene-links", "aria-label": "Scenes" }, ...scenes.map(sceneLink)),
    html("nav", { id: "scene-moves", "aria-label": "Lesson" }),
    html("h2", { id: "scene-title" }),
    html("div", { id: "prose", "aria-live": "polite" }),
  );
  player.subscribe(() => panel.toggleAttribute("data-away", !lesson.isAtScene));
  lesson.goTo(lesson.index);
  if (trace.wantsAddresses) detailCommands.find(({ name }) => name === "addresses")?.run();
  if (trace.wantsAllocator) byId("allocator-panel").hidden = false;
}

export const lessonCommands = scenes.length > 0 ? commands : [];

if (scenes.length > 0) begin();
