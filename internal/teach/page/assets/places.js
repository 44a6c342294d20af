// Says where in the program a step is.
import { NONE, beginsTurn, placeAt, trace } from "model";

/** @typedef {{function: string, file: number, line: number, ir: number, isSilent?: boolean}} Place */

/** @type {(path: string) => string} */
const baseName = (path) => path.split(/[\\/]/).at(-1);

/** @type {(file: number) => string} its name, with its folder only if another file has the same */
export function fileName(file) {
  const { name } = trace.files[file];
  const namesakes = trace.files.filter((other) => baseName(other.name) === baseName(name));
  return namesakes.length > 1 ? name : baseName(name);
}

/** @type {(place?: Place) => string} such as "line 14", or "line 14 of list.c" in a program of several files */
export function describePlace(place) {
  if (!place) return "the start";
  if (place.file !== NONE && place.line > 0) {
    return `line ${place.line}${trace.files.length > 1 ? ` of ${fileName(place.file)}` : ""}`;
  }
  return trace.ir[place.ir] ? `IR line ${trace.ir[place.ir].number}` : place.function;
}

/** @type {(step: number) => string} of the instruction that a step is about to run */
export const lineOf = (step) => describePlace(placeAt(step));

/** @type {Map<number, number>} by the step after a return, the place of the call that has ended */
const callsEnded = new Map(trace.frames.toReversed().map(({ died, call }) => [died, call]));

/**
 * Returns the place of the last thing in the source that has run before a step. A return ends its call.
 * There is none if another thread has taken over since, as the last may be in the middle of its line.
 * @type {(step: number) => Place|undefined}
 */
export function placeThatRan(step) {
  for (let after = step; after > 0 && !beginsTurn(after); after--) {
    const place = trace.places[callsEnded.get(after)] ?? placeAt(after - 1);
    if (!place.isSilent) return place;
  }
  return undefined;
}
