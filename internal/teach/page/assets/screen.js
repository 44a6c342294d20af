// Does with a program's output what a terminal would: colours it, and lets it move the cursor and erase.

/** @typedef {{colour?: string, background?: string, isBold?: boolean, isUnderlined?: boolean}} Pen */
/** @typedef {{text: string, pen: Pen, stream?: string, step: number}} Glyph */

// In order: a sequence for the terminal, one that sets its title, any other escape, and one character.
// eslint-disable-next-line no-control-regex
const TOKEN = /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-Z\\^-~]|[^]/uy;
// eslint-disable-next-line no-control-regex
const UNFINISHED_ESCAPE = /\x1b(\[[0-?]*[ -/]*|\][^\x07\x1b]{0,200}|[ -/]*)$/;

const COLOUR_NAMES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const TAB_WIDTH = 8;

/** How far a sequence may move the cursor past the text, since a terminal has edges. */
const FURTHEST_MOVE = 200;

/** @type {(number: number) => string} one of xterm's 256 */
function paletteColour(number) {
  if (number < 16) return `var(--${COLOUR_NAMES[number % 8]})`;
  if (number >= 232) return `hsl(0 0% ${(number - 231) * 4}%)`;
  const levels = [36, 6, 1].map((weight) => (Math.floor((number - 16) / weight) % 6) * 51);
  return `rgb(${levels.join(" ")})`;
}

/** @type {(codes: number[]) => string} takes the codes that follow a 38 or a 48 */
function takeColour(codes) {
  const FROM_PALETTE = 5;
  return codes.shift() === FROM_PALETTE ? paletteColour(codes.shift() ?? 0) : `rgb(${codes.splice(0, 3).join(" ")})`;
}

/** @type {(pen: Pen, codes: number[]) => Pen} */
function changedPen(pen, codes) {
  let changed = { ...pen };
  while (codes.length > 0) {
    const code = codes.shift();
    const [group, digit] = [Math.floor(code / 10), code % 10];
    const part = { 3: "colour", 9: "colour", 4: "background", 10: "background" }[group];
    if (code === 0) changed = {};
    else if (code === 1 || code === 22) changed.isBold = code === 1;
    else if (code === 4 || code === 24) changed.isUnderlined = code === 4;
    else if (part && digit === 8) changed[part] = takeColour(codes);
    else if (part) changed[part] = digit === 9 ? undefined : paletteColour(digit);
  }
  return changed;
}

export class Screen {
  /** @type {(Glyph|undefined)[][]} a gap is where the cursor has passed over nothing */
  lines = [[]];
  #row = 0;
  #column = 0;
  /** @type {Pen} */
  #pen = {};
  #unfinished = "";

  /** @param {{step: number, text: string, stream?: string}} piece */
  write({ step, text, stream }) {
    const all = this.#unfinished + text;
    this.#unfinished = UNFINISHED_ESCAPE.exec(all)?.[0] ?? "";
    for (TOKEN.lastIndex = 0; TOKEN.lastIndex < all.length - this.#unfinished.length; ) {
      const [token, parameters, command] = TOKEN.exec(all);
      if (command) this.#obey(command, parameters.split(";").map(Number));
      else if (token < " ") this.#control(token);
      else this.lines[this.#row][this.#column++] = { text: token, pen: this.#pen, stream, step };
    }
  }

  /** @param {string} token */
  #control(token) {
    if (token === "\n") this.#moveTo(this.#row + 1, 0);
    else if (token === "\r") this.#moveTo(this.#row, 0);
    else if (token === "\b") this.#moveTo(this.#row, this.#column - 1);
    else if (token === "\t") this.#moveTo(this.#row, this.#column + TAB_WIDTH - (this.#column % TAB_WIDTH));
  }

  /** @type {(command: string, numbers: number[]) => void} */
  #obey(command, numbers) {
    const [first, second] = [0, 1].map((i) => Math.min(numbers[i] || 1, FURTHEST_MOVE));
    const actions = {
      A: () => this.#moveTo(this.#row - first, this.#column),
      B: () => this.#moveTo(Math.min(this.#row + first, this.lines.length), this.#column),
      C: () => this.#moveTo(this.#row, Math.min(this.#column + first, Math.max(this.#column, FURTHEST_MOVE))),
      D: () => this.#moveTo(this.#row, this.#column - first),
      G: () => this.#moveTo(this.#row, first - 1),
      H: () => this.#moveTo(first - 1, second - 1),
      K: () => this.#eraseInLine(numbers[0]),
      J: () => this.#eraseInScreen(numbers[0]),
    };
    if (command === "m") this.#pen = changedPen(this.#pen, numbers);
    else actions[command]?.();
  }

  /** @param {number} part 0 after the cursor, 1 before it, and 2 both */
  #eraseInLine(part) {
    const line = this.lines[this.#row];
    if (part !== 0) line.fill(undefined, 0, this.#column + 1);
    if (part !== 1) line.splice(this.#column);
  }

  /** @param {number} part as for a line */
  #eraseInScreen(part) {
    this.#eraseInLine(part);
    if (part !== 0) this.lines = this.lines.map((line, row) => (row < this.#row ? [] : line));
    if (part !== 1) this.lines.splice(this.#row + 1);
  }

  /** @type {(row: number, column: number) => void} */
  #moveTo(row, column) {
    this.#row = Math.max(row, 0);
    this.#column = Math.max(column, 0);
    while (this.lines.length <= this.#row) this.lines.push([]);
  }
}
