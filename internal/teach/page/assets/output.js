// Shows what the program has written so far, and at the end what irrun reports.
import { byId, html } from "dom";
import { countUpTo, lastStep, trace } from "model";
import { player } from "player";

const MOST_PIECES = 300;
const MOST_CHARACTERS = 20_000; // of one piece

byId("report").textContent = trace.end.report;

/** @type {(piece: {step: number, text: string, isError?: boolean}) => HTMLElement} */
function drawPiece({ step, text, isError }) {
  const shown = text.length > MOST_CHARACTERS ? `…${text.slice(-MOST_CHARACTERS)}` : text;
  return html("span", { "data-error": Boolean(isError), "data-changed": step > player.since }, shown);
}

player.subscribe((step) => {
  const end = countUpTo(trace.output, step, (piece) => piece.step);
  const start = Math.max(0, end - MOST_PIECES);
  const pieces = trace.output.slice(start, end).map(drawPiece);
  byId("report-panel").hidden = step !== lastStep || !trace.end.report;
  const output = byId("output");
  output.replaceChildren(start > 0 ? "…\n" : "", ...pieces);
  output.scrollTop = output.scrollHeight;
});
