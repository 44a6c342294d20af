// Says where in the program a step is.
import { NONE, placeAt, trace } from "model";

/** @type {(step: number) => string} such as "line 14", of the instruction that a step is about to run */
export function lineOf(step) {
  const place = placeAt(step);
  if (!place) return "the start";
  if (place.file !== NONE && place.line > 0) return `line ${place.line}`;
  return trace.ir[place.ir] ? `IR line ${trace.ir[place.ir].number}` : place.function;
}
