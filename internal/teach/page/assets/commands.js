// Lists all that a reader can do. Buttons, keys and the help are made from this one table.
import { zoomBy, zoomToFit } from "camera";
import { collector } from "collector";
import { detailCommands } from "details";
import { byId } from "dom";
import { lessonCommands } from "lesson";
import { events, lastStep } from "model";
import { BACKWARD, FORWARD, jump, neighbour, playback, seek, stepLine } from "moves";
import { folds, isMaximised, toggleMaximised } from "panels";
import { player } from "player";
import { toggleTheme } from "preferences";
import { saveDiagram } from "svgfile";

/**
 * @typedef {Object} Command
 * @property {string} name
 * @property {string} key as in KeyboardEvent.key
 * @property {string} help
 * @property {string} [bar] the id of the element that its button is in; without one it has no button
 * @property {string} [label] of its button
 * @property {() => void} run
 * @property {() => boolean} [isPossible]
 * @property {() => boolean} [isOn] of a toggle
 */

const ZOOM_FACTOR = 1.2;

/** @type {(move: () => void) => () => void} wraps a move so that it stops playback first */
const afterPausing = (move) => () => {
  playback.stop();
  move();
};

/** @type {(name: string, key: string, label: string, direction: number, move: Function) => Command} */
function stepCommand(name, key, label, direction, move) {
  const limit = direction === FORWARD ? lastStep : 0;
  return {
    name,
    key,
    label,
    bar: "transport",
    help: name.replace("-", " "),
    run: afterPausing(() => move(direction)),
    isPossible: () => player.step !== limit,
  };
}

/** @param {number} direction */
const stepInstruction = (direction) => player.goTo(player.step + direction);

/**
 * Makes the command that goes to the nearest event of a kind. It has no button if the run has no such event.
 * @type {(event: string, key: string, label: string, direction: number) => Command}
 */
function jumpCommand(event, key, label, direction) {
  const steps = events[event];
  const which = direction === FORWARD ? "next" : "previous";
  return {
    name: `${which}-${event}`,
    key,
    label,
    bar: steps.length > 0 ? "jumps" : undefined,
    help: `${which} ${event}`,
    run: afterPausing(() => jump(steps, direction)),
    isPossible: () => neighbour(steps, direction) !== undefined,
  };
}

/** @type {(event: string, key: string, label: string) => Command[]} backward with Shift, and forward without */
const jumpCommands = (event, key, label) => [
  jumpCommand(event, key.toUpperCase(), "‹", BACKWARD),
  jumpCommand(event, key, `${label} ›`, FORWARD),
];

/** @type {(panel: string, key: string, label: string, what: string) => Command[]} none if the panel cannot fold */
function foldCommands(panel, key, label, what) {
  const fold = folds[panel];
  if (!fold) return [];
  const help = `show or fold ${what}`;
  return [{ name: `fold-${panel}`, key, help, bar: "folds", label, run: () => fold.toggle(), isOn: () => fold.isOpen }];
}

/** @type {Command[]} */
export const commands = [
  stepCommand("first-step", "Home", "⇤", BACKWARD, () => seek(0)),
  stepCommand("previous-line", "ArrowLeft", "← line", BACKWARD, stepLine),
  stepCommand("previous-instruction", "ArrowUp", "↑", BACKWARD, stepInstruction),
  { name: "play", key: " ", help: "play or pause", bar: "transport", label: "play", run: () => playback.toggle() },
  stepCommand("next-instruction", "ArrowDown", "↓", FORWARD, stepInstruction),
  stepCommand("next-line", "ArrowRight", "line →", FORWARD, stepLine),
  stepCommand("last-step", "End", "⇥", FORWARD, () => seek(lastStep)),
  { name: "phase", key: "p", help: "next phase of a collection", run: afterPausing(collector.advance) },
  ...jumpCommands("allocation", "a", "alloc"),
  ...jumpCommands("free", "f", "free"),
  ...jumpCommands("collection", "c", "collect"),
  ...jumpCommands("leak", "l", "lost"),
  ...jumpCommands("warning", "w", "warning"),
  { ...jumpCommand("fault", "x", "fault ›", FORWARD), help: "the fault" },
  ...lessonCommands,
  ...foldCommands("ir", "i", "IR", "the LLVM IR"),
  ...foldCommands("lifetimes", "b", "lifetimes", "the lifetimes' bars"),
  ...foldCommands("allocator", "h", "allocator", "the heap's allocator"),
  ...detailCommands,
  { name: "save", key: "s", help: "save the diagram as SVG", bar: "zoom", label: "save SVG", run: saveDiagram },
  { name: "zoom-out", key: "-", help: "zoom out", bar: "zoom", label: "−", run: () => zoomBy(1 / ZOOM_FACTOR) },
  { name: "zoom-fit", key: "0", help: "zoom to fit", bar: "zoom", label: "fit", run: zoomToFit },
  { name: "zoom-in", key: "+", help: "zoom in", bar: "zoom", label: "+", run: () => zoomBy(ZOOM_FACTOR) },
  {
    name: "maximise",
    key: "m",
    help: "memory alone, or all panels",
    bar: "zoom",
    label: "⤢",
    run: toggleMaximised,
    isOn: isMaximised,
  },
  { name: "theme", key: "t", help: "light or dark", bar: "settings", label: "◐", run: toggleTheme },
  { name: "help", key: "?", help: "this help", bar: "settings", label: "? keys", run: () => byId("help").showModal() },
];
