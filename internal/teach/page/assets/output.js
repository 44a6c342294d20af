// Shows the terminal as it is at the current step: what the program has written, and the input that it has taken.
import { byId, html } from "dom";
import { countUpTo, trace } from "model";
import { player } from "player";
import { Screen } from "screen";

/** @typedef {import("screen").Glyph} Glyph */

/** @type {Glyph} */
const GAP = { text: " ", pen: {}, step: 0 };

let screen = new Screen();
let piecesOnScreen = 0;
let drawn;

/** @type {(step: number) => number} */
const piecesBy = (step) => countUpTo(trace.output, step, (piece) => piece.step);

/** @type {(glyph: Glyph) => boolean} */
const isNew = (glyph) => glyph.step > player.since;

/** @type {(a: Glyph, b: Glyph) => boolean} */
const lookAlike = (a, b) => a.pen === b.pen && a.stream === b.stream && isNew(a) === isNew(b);

/** @returns {Glyph[]} each with the text of as many as look alike */
function runsOnScreen() {
  const runs = [{ ...GAP, text: "" }];
  const lastRow = screen.lines.findLastIndex((line) => line.length > 0);
  for (const line of screen.lines.slice(0, lastRow + 1)) {
    for (const glyph of Array.from(line, (each) => each ?? GAP)) {
      if (lookAlike(glyph, runs.at(-1))) runs.at(-1).text += glyph.text;
      else runs.push({ ...glyph });
    }
    runs.at(-1).text += "\n";
  }
  return runs;
}

/** @type {(run: Glyph) => HTMLElement} */
function drawRun(run) {
  const { colour, background, isBold, isUnderlined } = run.pen;
  const attributes = {
    "data-stream": run.stream,
    "data-changed": isNew(run),
    "data-bold": isBold,
    "data-underlined": isUnderlined,
    "data-filled": Boolean(background),
    title: run.stream === "input" && "input",
  };
  const span = html("span", attributes, run.text);
  span.style.color = colour ?? "";
  span.style.setProperty("--fill", background ?? "");
  return span;
}

player.subscribe((step) => {
  const pieces = piecesBy(step);
  const wanted = `${piecesBy(player.since)} ${pieces}`;
  if (wanted === drawn) return;
  drawn = wanted;
  if (pieces < piecesOnScreen) [screen, piecesOnScreen] = [new Screen(), 0];
  while (piecesOnScreen < pieces) screen.write(trace.output[piecesOnScreen++]);
  const runs = document.createDocumentFragment();
  for (const run of runsOnScreen()) runs.append(drawRun(run));
  const output = byId("output");
  output.replaceChildren(runs);
  output.scrollTop = output.scrollHeight;
});
