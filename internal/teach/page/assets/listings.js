// Shows the source and the IR, with the line that just ran and the one that runs next.
import { byId, html } from "dom";
import { NONE, beginsTurn, lastStep, placeAt, trace } from "model";
import { fileName, placeThatRan } from "places";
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

  /**
   * Replaces the marks, and scrolls to them. If they are too far apart to be seen together, the last wins.
   * @param {Object<string, number|undefined>} marks for each class, the index of its line
   */
  mark(marks) {
    for (const row of this.#marked) row.className = "line";
    this.#marked = [];
    for (const [className, index] of Object.entries(marks)) {
      const row = this.#element.children[index];
      if (!row) continue;
      row.classList.add(className);
      this.#marked.push(row);
    }
    for (const row of this.#marked) this.#reveal(row);
  }

  /** @param {HTMLElement} row is brought into view with its neighbours */
  #reveal(row) {
    const { scrollTop, clientHeight } = this.#element;
    const margin = 1.5 * row.offsetHeight;
    const leastScroll = row.offsetTop + row.offsetHeight + margin - clientHeight;
    const mostScroll = row.offsetTop - margin;
    if (scrollTop < leastScroll || scrollTop > mostScroll) this.#element.scrollTop = (leastScroll + mostScroll) / 2;
  }
}

const source = new Listing("source");
const ir = new Listing("ir");
const files = trace.files.map((file) => file.lines.map((text, i) => ({ number: i + 1, text })));
byId("source-panel").hidden = files.length === 0;
ir.show(trace.ir);

player.subscribe((step) => {
  const ran = placeThatRan(step);
  const ending = step === lastStep ? trace.end.kind : undefined;
  const next = ending === "exit" ? undefined : placeAt(step);
  const nextClass = ending === "fault" ? "faulted" : "next";
  // The thread that has just lost its turn may be in the middle of its instruction.
  ir.mark({ ran: beginsTurn(step) ? undefined : placeAt(step - 1)?.ir, [nextClass]: next?.ir });

  const placeInSource = [next, ran].find((place) => place && place.file !== NONE);
  const file = placeInSource?.file ?? 0;
  if (!files[file]) return;
  const indexOf = (place) => (place?.file === file ? place.line - 1 : undefined);
  byId("source-name").textContent = fileName(file);
  source.show(files[file]);
  source.mark({ ran: indexOf(ran), [nextClass]: indexOf(next) });
});
