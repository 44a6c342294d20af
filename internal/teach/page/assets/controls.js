// Connects the commands to buttons, keys and the help, and the scrubber to the player.
import { commands } from "commands";
import { byId, html } from "dom";
import { lastStep, trace } from "model";
import { playback, seek } from "moves";
import { player } from "player";
import { formatNumber } from "words";

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };

/** @type {(key: string) => string} */
function keyName(key) {
  if (/^[A-Z]$/.test(key)) return `Shift+${key}`;
  if (/^[a-z]$/.test(key)) return key.toUpperCase();
  return KEY_NAMES[key] ?? key;
}

/** @param {import("commands").Command} command */
function addButton({ name, key, help, bar, label, run, isPossible }) {
  const attributes = { "data-command": name, title: `${help} (${keyName(key)})`, "aria-label": help };
  const button = html("button", attributes, label);
  button.addEventListener("click", run);
  // A click leaves the focus where it was, so that Space still plays.
  button.addEventListener("mousedown", (event) => event.preventDefault());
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

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
  // Space presses a button that has the focus.
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  const command = commands.find(({ key }) => key === event.key);
  if (!command) return;
  event.preventDefault();
  command.run();
});

playback.addEventListener("change", () => {
  document.querySelector('[data-command="play"]').textContent = playback.isOn ? "pause" : "play";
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
