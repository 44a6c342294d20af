// Shows the source and the IR, with the line that just ran and the one that runs next.
import { byId, html } from "dom";
import { NONE, lastStep, placeAt, trace } from "model";
import { player } from "player";

/** A listing is numbered lines, a few of them marked. */
class Listing {
  #element;
  #lines;
  #marked = [];

  /** @param {string} id */
  constructor(id) {
    this.#element = byId(id);
  }

  /** @param {{number: number, text: string}[]} lines */
  show(lines) {
    if (lines === this.#lines) return;
    this.#lines = lines;
    const rows = document.createDocumentFragment();
    for (const { number, text } of lines) {
      rows.append(html("div", { class: "line", "data-line": number }, html("code", {}, text)));
    }
    this.#element.replaceChildren(rows);
  }

  /** @param {Object<string, number|undefined>} marks the index of the line for each class; the last that has one is kept in view */
  mark(marks) {
    for (const row of this.#marked) row.className = "line";
    this.#marked = Object.entries(marks).flatMap(([name, index]) => {
      const row = this.#element.children[index];
      row?.classList.add(name);
      return row ?? [];
    });
    for (const row of this.#marked) this.#reveal(row);
  }

  /** @param {HTMLElement} row is brought into view with its neighbours */
  #reveal(row) {
    const { scrollTop, clientHeight } = this.#element;
    const margin = 1.5 * row.offsetHeight;
    const [least, most] = [row.offsetTop + row.offsetHeight + margin - clientHeight, row.offsetTop - margin];
    if (scrollTop < least || scrollTop > most) this.#element.scrollTop = (least + most) / 2;
  }
}

const [source, ir] = [new Listing("source"), new Listing("ir")];
const files = trace.files.map((file) => file.lines.map((text, i) => ({ number: i + 1, text })));
byId("source-panel").hidden = files.length === 0;
ir.show(trace.ir);

player.subscribe((step) => {
  const ran = placeAt(step - 1);
  const next = step === lastStep && trace.end.kind === "exit" ? undefined : placeAt(step);
  const nextClass = step === lastStep && trace.end.kind === "fault" ? "faulted" : "next";
  ir.mark({ ran: ran?.ir, [nextClass]: next?.ir });

  const file = [next, ran].find((place) => place && place.file !== NONE)?.file ?? 0;
  if (!files[file]) return;
  const indexOf = (place) => (place?.file === file ? place.line - 1 : undefined);
  byId("source-name").textContent = trace.files[file].name.split(/[\\/]/).at(-1);
  source.show(files[file]);
  source.mark({ ran: indexOf(ran), [nextClass]: indexOf(next) });
});
