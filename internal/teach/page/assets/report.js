// Shows irrun's reports: each warning when it is drawn, and at the end the fault or the leaks.
import { byId, html } from "dom";
import { countUpTo, lastStep, trace } from "model";
import { player } from "player";

/** @returns {{step: number, message: string, report: string}[]} those that have just been drawn */
export function recentWarnings() {
  const countBy = (step) => countUpTo(trace.warnings, step, (warning) => warning.step);
  return trace.warnings.slice(player.step === 0 ? 0 : countBy(player.since), countBy(player.step));
}

/** @type {(line: string) => Node|string} source wraps at the very column where its caret does, not at a word */
const drawLine = (line) => (/^ *\d* \|/.test(line) ? html("span", { class: "quoted" }, line) : line);

player.subscribe((step) => {
  const warnings = recentWarnings().map((warning) => warning.report);
  const text = (step === lastStep && trace.end.report) || warnings.join("");
  const lines = text.trimEnd().split(/(?<=\n)/);
  byId("report").replaceChildren(...lines.map(drawLine));
  byId("report-panel").hidden = !text;
});
