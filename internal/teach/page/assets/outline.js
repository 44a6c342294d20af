// Reads the whole of a value that is too large for its box. The form of the data is that of Go's trace.Outlines.
import { NONE, UNWRITTEN, countUpTo, isAbsent, layoutOf, trace, valueAt } from "model";
import { labelAt, shownText } from "words";

/**
 * A value at one step. It may have children, or be a long text; those are read only when they are asked for.
 * @typedef {Object} Item
 * @property {string} label
 * @property {string} type
 * @property {string} text
 * @property {number} [count] of its children, or of its text's bytes
 * @property {(index: number) => Item} [childAt]
 * @property {(from: number, to: number) => string} [textOf]
 */

/** @typedef {{order: number, text: string, target: number, offset: number, splice?: Array}} Leaf */
/** @typedef {{sheet: number, at: number, end: number, step: number}} Place of a value's bytes */

const NOT_RECORDED = "(too much to record; see it in the REPL)";

/** @type {Map<string, Leaf[]>|undefined} by sheet, part and offset; made when a value is first opened */
let leaves;
/** @type {{order: number, at: number, stride: number, count: number}[][]} by sheet */
let repeats;

function indexDetails() {
  leaves = new Map();
  repeats = trace.sheets.map(() => []);
  trace.details.forEach(([, sheet, at, part, stride, said, target = NONE, offset = 0, splice], order) => {
    if (part === NONE) {
      repeats[sheet].push({ order, at, stride, count: said });
      return;
    }
    said.forEach((text, i) => {
      const key = [sheet, part, at + i * stride].join();
      if (!leaves.has(key)) leaves.set(key, []);
      leaves.get(key).push({ order, text, target, offset, splice });
    });
  });
}

/** @type {(sheet: number, part: number, at: number, before: number) => Leaf[]} its history before some detail */
function historyOf(sheet, part, at, before) {
  const all = leaves.get([sheet, part, at].join()) ?? [];
  const own = all.slice(0, countUpTo(all, before - 1, (leaf) => leaf.order));
  const covers = (repeat) => repeat.at + repeat.stride <= at && at < repeat.at + (repeat.count + 1) * repeat.stride;
  const repeat = repeats[sheet].findLast((each) => each.order < before && covers(each));
  if (!repeat || repeat.order < own.at(-1)?.order) return own;
  return historyOf(sheet, part, repeat.at + ((at - repeat.at) % repeat.stride), repeat.order);
}

/** @type {(part: number, place: Place) => Leaf[]} */
function historyAt(part, { sheet, at, step }) {
  const before = countUpTo(trace.details, step, ([detailStep]) => detailStep);
  return historyOf(sheet, part, at, before);
}

/** @type {(part: number, place: Place) => Leaf} */
const leafAt = (part, place) => historyAt(part, place).at(-1) ?? { text: UNWRITTEN, target: NONE, offset: 0 };

/** @type {(part: number, place: Place) => {sheet: number, at: number, count: number}[]} a container's elements */
function runsAt(part, place) {
  let runs = [];
  for (const { splice } of historyAt(part, place)) {
    if (!splice) continue;
    const [first, last, ...added] = splice;
    runs = runs.slice(0, first).concat(added, runs.slice(runs.length - last));
  }
  return runs.map(([sheet, at, count]) => ({ sheet, at, count }));
}

/** @type {(place: Place) => boolean} */
const isRecorded = ({ sheet, step }) => trace.sheets[sheet].until === NONE || step < trace.sheets[sheet].until;

/**
 * Returns some bytes, with NaN for each that is unwritten.
 * @type {(chunk: number, first: Place, from: number, to: number) => number[]} counted from the first chunk
 */
function bytesOf(chunk, first, from, to) {
  const { size } = trace.parts[chunk];
  const start = from - (from % size);
  const bytes = [];
  for (let at = start; at < to; at += size) {
    const digits = leafAt(chunk, { ...first, at: first.at + at }).text.padEnd(2 * size, UNWRITTEN);
    bytes.push(...digits.match(/../g).map((byte) => Number(`0x${byte}`)));
  }
  return bytes.slice(from - start, to - start);
}

const ESCAPES = { "\0": "\\0", "\r": "\\r", "\\": "\\\\" };

/** @type {(character: string) => string} */
const escaped = (character) => ESCAPES[character] ?? `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;

/** @type {(text: string, count: number) => string} */
const repeated = (text, count) => (count === 1 ? `‹${text}›` : `‹${text} ${count} times›`);

/** @type {(bytes: number[]) => string} with its line breaks, and with runs of NULs or of unwritten bytes counted */
function spell(bytes) {
  let text = "";
  for (let from = 0, to = 0; from < bytes.length; from = to) {
    const isUnwritten = Number.isNaN(bytes[from]);
    while (to < bytes.length && Number.isNaN(bytes[to]) === isUnwritten) to++;
    if (isUnwritten) {
      text += repeated(UNWRITTEN, to - from);
    } else {
      const decoded = new TextDecoder().decode(Uint8Array.from(bytes.slice(from, to)));
      text += decoded.replace(/\0{8,}|(?![\n\t])[\p{Cc}\\]/gu, (run) =>
        run.length > 1 ? repeated("\\0", run.length) : escaped(run),
      );
    }
  }
  return text;
}

/** @type {(part: number, place: Place, offset: number) => Place} */
function placeOf(part, place, offset) {
  const at = place.at + offset;
  return { ...place, at, end: Math.min(at + trace.parts[part].size, place.end) };
}

/** @type {(part: Object, place: Place) => Partial<Item>} */
const membersOf = ({ members = [] }, place) => ({
  count: members.length,
  childAt: (i) => itemOf(members[i].label, members[i].part, placeOf(members[i].part, place, members[i].offset)),
});

/** @type {(id: number, place: Place, itemAt: (index: number, element: number, place: Place) => Item) => Object} */
function elementsOf(id, place, itemAt) {
  const { text } = leafAt(id, place);
  const { element } = trace.parts[id];
  const runs = runsAt(id, place);
  function childAt(index) {
    let left = index;
    for (const { sheet, at, count } of runs) {
      const first = { sheet, at, end: Infinity, step: place.step };
      if (left < count) return itemAt(index, element, placeOf(element, first, left * trace.parts[element].size));
      left -= count;
    }
    return { label: `[${index}]`, type: "", text: NOT_RECORDED };
  }
  return { ...sized(text), childAt };
}

/** @type {(text: string) => Partial<Item>} from a container's leaf, which has its size if all is well */
const sized = (text) => (/^\d/.test(text) ? { text: `size ${text}`, count: parseInt(text, 10) } : { text, count: 0 });

/** @type {(index: number, part: number, place: Place) => Item} */
const elementItem = (index, part, place) => itemOf(`[${index}]`, part, place);

/** @type {(index: number, part: number, place: Place) => Item} a value under its key, if one line can show that */
function entryItem(index, part, place) {
  const entry = itemOf(`entry ${index}`, part, place);
  if (!entry.count || entry.childAt(0).count) return entry;
  return { ...entry.childAt(1), label: `[${entry.childAt(0).text}]` };
}

/** @type {(id: number, place: Place) => {count: number, bytes: (from: number, to: number) => number[]}|undefined} */
function packedIn(id, place) {
  const [run] = runsAt(id, place);
  const chunks = run && { sheet: run.sheet, at: 0, step: place.step };
  if (!run || !isRecorded(chunks)) return undefined;
  const bytes = (from, to) => bytesOf(trace.parts[id].element, chunks, run.at + from, run.at + to);
  return { count: run.count, bytes };
}

/** @type {Object<string, (id: number, place: Place) => Partial<Item>>} by the kind of part */
const READERS = {
  value: (id, place) => valueItem(leafAt(id, place), place.step),
  record: (id, place) => membersOf(trace.parts[id], place),
  sequence: (id, place) => elementsOf(id, place, elementItem),
  map: (id, place) => elementsOf(id, place, entryItem),
  array(id, place) {
    const { element } = trace.parts[id];
    const { size } = trace.parts[element];
    const childAt = (i) => elementItem(i, element, placeOf(element, place, i * size));
    return { count: Math.floor((place.end - place.at) / size), childAt };
  },
  characters: (id, place) => ({
    count: place.end - place.at,
    textOf: (from, to) => spell(bytesOf(trace.parts[id].element, place, from, to)),
  }),
  choice(id, place) {
    const { text, offset } = leafAt(id, place);
    if (text === UNWRITTEN) return { text };
    return { text, ...membersOf(trace.parts[trace.parts[id].members[offset].part], place) };
  },
  text(id, place) {
    const packed = packedIn(id, place);
    if (!packed) return { text: leafAt(id, place).text };
    return { text: `${packed.count} bytes`, count: packed.count, textOf: (from, to) => spell(packed.bytes(from, to)) };
  },
  bits(id, place) {
    const packed = packedIn(id, place);
    function childAt(i) {
      const [byte] = packed?.bytes(i >>> 3, (i >>> 3) + 1) ?? [];
      const text = Number.isNaN(byte) ? UNWRITTEN : String(Boolean((byte >> i % 8) & 1));
      return { label: `[${i}]`, type: "bool", text: packed ? text : NOT_RECORDED };
    }
    return { ...sized(leafAt(id, place).text), childAt };
  },
};

/** @type {(label: string, part: number, place: Place) => Item} */
function itemOf(label, part, place) {
  const { kind, type } = trace.parts[part];
  return { text: "", ...(isRecorded(place) ? READERS[kind](part, place) : { text: NOT_RECORDED }), label, type };
}

/** @type {(value: {text: string, target: number, offset: number}, step: number) => Partial<Item>} */
function valueItem(value, step) {
  const literal = value.literal ?? (value.text ? value.target : NONE);
  const isLongLiteral = literal !== NONE && trace.objects[literal].outline;
  if (isLongLiteral) return { ...outlineOf(literal, step), text: "" };
  return { text: shownText(value, step) };
}

/** @type {(id: number, step: number) => Item} */
function outlineOf(id, step) {
  const { name, size, outline } = trace.objects[id];
  if (!leaves) indexDetails();
  const object = { sheet: outline.sheet, at: 0, end: size, step };
  return itemOf(name, outline.part, placeOf(outline.part, object, outline.offset));
}

/** @type {(id: number, step: number) => Item} the whole value of an object */
export function wholeOf(id, step) {
  const { name, outline } = trace.objects[id];
  const { type, cells } = layoutOf(id);
  if (outline?.since <= step) return { ...outlineOf(id, step), type };
  const children = cells.flatMap((cell, i) => {
    const change = valueAt(id, i, step);
    if (isAbsent(cell, change)) return [];
    const value = change ? valueItem(change, step) : { text: UNWRITTEN };
    return [{ ...value, label: labelAt(id, i, step), type: cell.type }];
  });
  if (children.length === 1 && !children[0].label) return { ...children[0], label: name, type };
  return { label: name, type, text: "", count: children.length, childAt: (i) => children[i] };
}
