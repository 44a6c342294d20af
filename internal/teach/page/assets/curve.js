// The curve of bytes in use, above the lifetime chart.
import { svg } from "dom";
import { lastStep } from "model";
import { bytesInUse, greatest } from "usage";

/** The most that either region ever holds. Both are drawn to this scale. */
export const peak = Math.max(greatest(bytesInUse.heap), greatest(bytesInUse.stack));

/**
 * Makes a staircase. Steps that share a column show the greatest of them, so no spike is lost.
 * @param {Float64Array} bytes by step
 * @param {number} columns
 * @returns {string} an SVG path in the unit square
 */
function staircase(bytes, columns) {
  const steps = lastStep + 1;
  const stride = Math.ceil(steps / columns);
  let path = "M0 1";
  for (let step = 0; step < steps; step += stride) {
    const end = Math.min(steps, step + stride);
    path += `V${1 - greatest(bytes.subarray(step, end)) / (peak || 1)}H${end / steps}`;
  }
  return path;
}

/** @type {(columns: number) => SVGElement} */
export function drawCurve(columns) {
  const heap = staircase(bytesInUse.heap, columns);
  return svg("svg", { class: "curve", viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img", "aria-label": "Bytes in use over time" },
    svg("path", { class: "curve-area", d: `${heap}V1Z` }),
    svg("path", { class: "curve-heap", d: heap }),
    svg("path", { class: "curve-stack", d: staircase(bytesInUse.stack, columns) }));
}
