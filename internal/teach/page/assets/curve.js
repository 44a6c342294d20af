// Draws the curve of bytes in use, above the lifetime chart.
import { svg } from "dom";
import { lastStep } from "model";
import { largest } from "numbers";
import { bytesInUse } from "usage";

/** The most that either region ever holds. Both are drawn to this scale. */
export const peak = Math.max(largest(bytesInUse.heap), largest(bytesInUse.stack));

/**
 * Makes a staircase. Steps that share a column show the greatest of them, so no spike is lost.
 * @param {Float64Array} bytes by step
 * @param {number} columns
 * @returns {string} an SVG path in the unit square
 */
function staircase(bytes, columns) {
  const stepCount = lastStep + 1;
  const stride = Math.ceil(stepCount / columns);
  let path = "M0 1";
  for (let step = 0; step < stepCount; step += stride) {
    const end = Math.min(stepCount, step + stride);
    const height = largest(bytes.subarray(step, end)) / (peak || 1);
    path += `V${1 - height}H${end / stepCount}`;
  }
  return path;
}

/** @type {(columns: number) => SVGElement} */
export function drawCurve(columns) {
  const heap = staircase(bytesInUse.heap, columns);
  const stack = staircase(bytesInUse.stack, columns);
  const attributes = {
    class: "curve",
    viewBox: "0 0 1 1",
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": "Bytes in use over time",
  };
  return svg(
    "svg",
    attributes,
    svg("path", { class: "curve-area", d: `${heap}V1Z` }),
    svg("path", { class: "curve-heap", d: heap }),
    svg("path", { class: "curve-stack", d: stack }),
  );
}
