// Zooms the diagram to fit its panel, and scrolls to where things happen if it does not.
import { byId } from "dom";

/** @typedef {{w: number, h: number}} Size */

const LEAST_FIT = 0.62; // any smaller cannot be read
const MOST_FIT = 1.25;
const DESIGN_FONT_SIZE = 13;

const [viewport, diagram] = [byId("viewport"), byId("diagram")];
let wanted = { w: 1, h: 1 };
let magnification = 1;

function applyZoom() {
  const fontScale = parseFloat(getComputedStyle(viewport).fontSize) / DESIGN_FONT_SIZE;
  const fit = Math.min((viewport.offsetWidth - 2) / wanted.w, (viewport.offsetHeight - 2) / wanted.h);
  diagram.style.zoom = magnification * Math.max(LEAST_FIT, Math.min(MOST_FIT * fontScale, fit));
}

/** @param {number} [factor] none goes back to the fit */
export function zoom(factor) {
  magnification = factor ? Math.max(0.25, Math.min(4, magnification * factor)) : 1;
  applyZoom();
}

/**
 * @param {Size} size of what is drawn
 * @param {Size} steadySize what to fit, which changes less often
 */
export function frameScene(size, steadySize) {
  wanted = steadySize;
  Object.assign(diagram.style, { width: `${size.w}px`, height: `${size.h}px` });
  applyZoom();
  const action = ['[data-state="fault"]', ".cell[data-changed]", "div[data-changed]", "[data-innermost]"]
    .map((selector) => diagram.querySelector(selector)).find(Boolean);
  action?.scrollIntoView({ block: "nearest", inline: "nearest", container: "nearest" });
}

new ResizeObserver(applyZoom).observe(viewport);
