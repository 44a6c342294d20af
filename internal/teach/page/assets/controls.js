// Connects the commands to buttons, keys and the help, and the scrubber to the player.
import { commands } from "commands";
import { byId, html } from "dom";
import { lastStep, trace } from "model";
import { playback, seek } from "moves";
import { player } from "player";
import { number } from "words";

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };

/** @type {(key: string) => string} */
const keyName = (key) => KEY_NAMES[key] ?? (/^[A-Z]$/.test(key) ? `Shift+${key}` : key.replace(/^[a-z]$/, (letter) => letter.toUpperCase()));

/** @param {import("commands").Command} command */
function addButton({ name, key, help, bar, label, run, isPossible }) {
  const button = html("button", { "data-command": name, title: `${help} (${keyName(key)})`, "aria-label": help }, label);
  button.addEventListener("click", run);
  // A click leaves the focus where it was, so that Space still plays.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  if (isPossible) player.subscribe(() => { button.disabled = !isPossible(); });
  byId(bar).append(button);
}

for (const command of commands) {
  if (command.bar) addButton(command);
  byId("keys").append(html("div", {}, html("dt", {}, html("kbd", {}, keyName(command.key))), html("dd", {}, command.help)));
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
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
const total = `/ ${number(lastStep)}${trace.end.kind === "cut" ? ", cut" : ""}`;
position.style.minWidth = `${`${number(lastStep)} ${total}`.length}ch`;
if (trace.end.kind === "cut") position.title = trace.end.message;
player.subscribe((step) => {
  scrubber.value = step;
  position.textContent = `${number(step)} ${total}`;
});
