// Connects the commands to buttons, keys and the help, and the scrubber to the player.
import { commands } from "commands";
import { byId, html } from "dom";
import { lastStep, trace } from "model";
import { playback, seek } from "moves";
import { player } from "player";
import { scrollsBy } from "scrolling";
import { formatNumber } from "words";

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };

/** The elements that Space presses, or types into. */
const TAKES_SPACE = 'button, summary, select, textarea, input:not([type="range"]), [role="button"]';

/** @type {(key: string) => string} */
function keyName(key) {
  if (/^[A-Z]$/.test(key)) return `Shift+${key}`;
  if (/^[a-z]$/.test(key)) return key.toUpperCase();
  return KEY_NAMES[key] ?? key;
}

/** @type {(name: string) => HTMLElement} */
const buttonOf = (name) => document.querySelector(`[data-command="${name}"]`);

function showToggles() {
  for (const { name, bar, isOn } of commands) {
    if (bar && isOn) buttonOf(name).ariaPressed = isOn();
  }
}

/** @param {import("commands").Command} command */
function perform(command) {
  command.run();
  showToggles();
}

/** @param {import("commands").Command} command */
function addButton(command) {
  const { name, key, help, bar, label, isPossible } = command;
  const attributes = { "data-command": name, title: `${help} (${keyName(key)})`, "aria-label": help };
  const button = html("button", attributes, label);
  button.addEventListener("click", () => perform(command));
  // A click leaves nothing with the focus, so that Space plays and the arrows step.
  button.addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement.blur();
  });
  if (isPossible) {
    player.subscribe(() => {
      button.disabled = !isPossible();
    });
  }
  byId(bar).append(button);
}

/** @param {import("commands").Command} command */
function addToHelp({ key, help }) {
  const term = html("dt", {}, html("kbd", {}, keyName(key)));
  byId("keys").append(html("div", {}, term, html("dd", {}, help)));
}

for (const command of commands) {
  if (command.bar) addButton(command);
  addToHelp(command);
}
showToggles();

/** @type {(event: KeyboardEvent) => boolean} whether the element with the focus has its own use for a key */
const isForFocus = ({ key, target }) => (key === " " ? target.matches(TAKES_SPACE) : scrollsBy(target, key));

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
  if (event.defaultPrevented || isForFocus(event)) return;
  if (event.key === "Escape") event.target.blur();
  const command = commands.find(({ key }) => key === event.key);
  if (!command) return;
  event.preventDefault();
  perform(command);
});

playback.addEventListener("change", () => {
  buttonOf("play").textContent = playback.isOn ? "pause" : "play";
});

const scrubber = byId("scrubber");
scrubber.max = lastStep;
scrubber.addEventListener("input", () => {
  playback.stop();
  seek(scrubber.valueAsNumber);
});

const position = byId("position");
const total = `/ ${formatNumber(lastStep)}${trace.end.kind === "cut" ? ", cut" : ""}`;
const positionText = (step) => `${formatNumber(step)} ${total}`;
position.style.minWidth = `${positionText(lastStep).length}ch`;
if (trace.end.kind === "cut") position.title = trace.end.message;
player.subscribe((step) => {
  scrubber.value = step;
  position.textContent = positionText(step);
});
