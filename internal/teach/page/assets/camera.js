// Zooms the diagram to fit its panel, and scrolls to where things happen if it does not.
import { byId } from "dom";

/** @typedef {{w: number, h: number}} Size */

const LEAST_FIT = 0.62; // any smaller cannot be read
const MOST_FIT = 1.25;
const DESIGN_FONT_SIZE = 13;

/** What to keep in view: the first of these that is drawn. */
const ACTION = ['[data-state="fault"]', ".cell[data-changed]", "div[data-changed]", "[data-innermost]"];

const [viewport, diagram] = [byId("viewport"), byId("diagram")];
let room = { w: 0, h: 0, mostFit: MOST_FIT };
let wanted = { w: 1, h: 1 };
let magnification = 1;

function measureRoom() {
  room = {
    w: viewport.offsetWidth - 2,
    // The report takes some at the last step, and must not move the boxes.
    h: viewport.offsetHeight + byId("report-panel").offsetHeight - 2,
    mostFit: (MOST_FIT * parseFloat(getComputedStyle(viewport).fontSize)) / DESIGN_FONT_SIZE,
  };
}

function aim() {
  const fit = Math.max(LEAST_FIT, Math.min(room.mostFit, room.w / wanted.w, room.h / wanted.h));
  diagram.style.scale = magnification * fit;
  const action = ACTION.map((selector) => diagram.querySelector(selector)).find(Boolean);
  action?.scrollIntoView({ block: "nearest", inline: "nearest", container: "nearest" });
}

/** @param {number} [factor] none goes back to the fit */
export function zoom(factor) {
  magnification = factor ? Math.max(0.25, Math.min(4, magnification * factor)) : 1;
  aim();
}

/**
 * @param {Size} size of what is drawn
 * @param {Size} steadySize what to fit, which changes less often
 */
export function frameScene(size, steadySize) {
  wanted = steadySize;
  Object.assign(diagram.style, { width: `${size.w}px`, height: `${size.h}px` });
  aim();
}

measureRoom();
new ResizeObserver(() => {
  measureRoom();
  aim();
}).observe(viewport, { box: "border-box" });
