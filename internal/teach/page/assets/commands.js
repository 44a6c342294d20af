// All that a reader can do. Buttons, keys and the help are made from this one table.
import { zoom } from "camera";
import { collector } from "collector";
import { byId } from "dom";
import { events, lastStep } from "model";
import { jump, neighbour, playback, seek, stepLine } from "moves";
import { player } from "player";

/**
 * @typedef {Object} Command
 * @property {string} name
 * @property {string} key as in KeyboardEvent.key
 * @property {string} help
 * @property {string} [bar] the element that its button is in
 * @property {string} [label]
 * @property {() => void} run
 * @property {() => boolean} [isPossible]
 */

/** @type {(move: () => void) => () => void} */
const byHand = (move) => () => {
  playback.stop();
  move();
};

/** @type {(name: string, key: string, label: string, direction: number, move: (direction: number) => void) => Command} */
const stepping = (name, key, label, direction, move) => ({
  name, key, label, bar: "transport", help: name.replace("-", " "),
  run: byHand(() => move(direction)),
  isPossible: () => player.step !== (direction > 0 ? lastStep : 0),
});

/** @param {number} direction */
const stepInstruction = (direction) => player.goTo(player.step + direction);

/** @type {(event: string, key: string, label: string) => Command[]} back and on; no buttons if it never happens */
const jumping = (event, key, label) => [-1, 1].map((direction) => {
  const help = `${direction > 0 ? "next" : "previous"} ${event}`;
  return {
    name: help.replace(" ", "-"), help,
    key: direction > 0 ? key : key.toUpperCase(),
    label: direction > 0 ? `${label} ›` : "‹",
    bar: events[event].length > 0 ? "jumps" : undefined,
    run: byHand(() => jump(events[event], direction)),
    isPossible: () => neighbour(events[event], direction) !== undefined,
  };
});

function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

/** @type {Command[]} */
export const commands = [
  stepping("first-step", "Home", "⇤", -1, () => seek(0)),
  stepping("previous-line", "ArrowLeft", "← line", -1, stepLine),
  stepping("previous-instruction", "ArrowUp", "↑", -1, stepInstruction),
  { name: "play", key: " ", help: "play or pause", bar: "transport", label: "play", run: () => playback.toggle() },
  stepping("next-instruction", "ArrowDown", "↓", 1, stepInstruction),
  stepping("next-line", "ArrowRight", "line →", 1, stepLine),
  stepping("last-step", "End", "⇥", 1, () => seek(lastStep)),
  { name: "phase", key: "p", help: "next phase of a collection", run: byHand(collector.advance) },
  ...jumping("allocation", "a", "alloc"),
  ...jumping("free", "f", "free"),
  ...jumping("collection", "c", "collect"),
  ...jumping("leak", "l", "lost"),
  { ...jumping("fault", "x", "fault")[1], help: "the fault" },
  { name: "zoom-out", key: "-", help: "zoom out", bar: "zoom", label: "−", run: () => zoom(1 / 1.2) },
  { name: "zoom-fit", key: "0", help: "zoom to fit", bar: "zoom", label: "fit", run: () => zoom() },
  { name: "zoom-in", key: "+", help: "zoom in", bar: "zoom", label: "+", run: () => zoom(1.2) },
  { name: "maximise", key: "m", help: "memory alone, or all panels", bar: "zoom", label: "⤢", run: () => document.body.classList.toggle("maximised") },
  { name: "theme", key: "t", help: "light or dark", bar: "settings", label: "◐", run: toggleTheme },
  { name: "help", key: "?", help: "this help", bar: "settings", label: "? keys", run: () => byId("help").showModal() },
];
