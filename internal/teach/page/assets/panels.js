// Folds and maximises panels, and keeps what matters in view when they change size.
import { byId } from "dom";
import { trace } from "model";
import { ascending, largest } from "numbers";
import { recall, remember } from "preferences";
import { reveal } from "scrolling";

/** The share of the source's lines that its panel tries not to wrap. A few long ones should not cramp the diagram. */
const UNWRAPPED_SHARE = 0.95;

/** A fold is a panel that the reader can put away. */
class Fold {
  #name;
  #panel;

  /** @type {(name: string, isOpenAtFirst: boolean) => void} */
  constructor(name, isOpenAtFirst) {
    this.#name = name;
    this.#panel = byId(`${name}-panel`);
    this.#panel.hidden = recall(name) ? recall(name) === "folded" : !isOpenAtFirst;
  }

  get isOpen() {
    return !this.#panel.hidden && !isMaximised();
  }

  toggle() {
    this.#panel.hidden = this.isOpen;
    document.body.classList.remove("maximised");
    remember(this.#name, this.isOpen ? "open" : "folded");
    if (this.isOpen) this.#panel.scrollIntoView({ block: "nearest" });
  }
}

export const isMaximised = () => document.body.classList.contains("maximised");
export const toggleMaximised = () => document.body.classList.toggle("maximised");

const hasRoomForCharts = matchMedia("(width >= 1400px) and (height >= 900px)").matches;

/** @type {Object<string, Fold|undefined>} the IR cannot fold if it is all the code there is */
export const folds = {
  ir: trace.files.length > 0 ? new Fold("ir", false) : undefined,
  lifetimes: new Fold("lifetimes", hasRoomForCharts),
  allocator: new Fold("allocator", hasRoomForCharts),
};

// The styles fit the code's panel, and its type, to the code.
const files = folds.ir ? trace.files.map((file) => file.lines) : [trace.ir.map((line) => line.text)];
const lengths = files.flat().map((line) => line.replaceAll("\t", "    ").length).sort(ascending);
byId("code").style.setProperty("--columns", lengths[Math.floor(UNWRAPPED_SHARE * lengths.length)] ?? 0);
byId("code").style.setProperty("--lines", largest(files.map((lines) => lines.length)));

// A panel that is put away forgets where it was scrolled to.
for (const listing of document.querySelectorAll(".listing")) {
  new ResizeObserver(() => {
    for (const line of listing.querySelectorAll(".ran")) reveal(listing, line);
    for (const line of listing.querySelectorAll(".next, .faulted")) reveal(listing, line);
    listing.scrollLeft = 0;
  }).observe(listing);
}
const output = byId("output");
new ResizeObserver(() => output.scrollTo(0, output.scrollHeight)).observe(output);
