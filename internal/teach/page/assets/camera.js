// Zooms the diagram to fit its panel, and scrolls to where things happen if it does not.
import { byId } from "dom";
import { clamp } from "numbers";

/** @typedef {{w: number, h: number}} Size */

// The diagram's scale is the one that fits it to the panel, times the reader's own zoom.
const LEAST_FIT = 0.62; // any smaller cannot be read
const MOST_FIT = 1.25; // at the design font size, and in proportion at others
const LEAST_ZOOM = 0.25;
const MOST_ZOOM = 4;

// In pixels.
const DESIGN_FONT_SIZE = 13;
const SLACK = 2;

/** What to keep in view: the first of these that is drawn. */
const ACTION_SELECTORS = ['[data-state="fault"]', ".cell[data-changed]", "div[data-changed]", "[data-innermost]"];

const viewport = byId("viewport");
const diagram = byId("diagram");
let room = { w: 0, h: 0, mostFit: MOST_FIT };
let sizeToFit = { w: 1, h: 1 };
let readerZoom = 1;

function measureRoom() {
  // The report takes room from the viewport at the last step. Count that room, so that the boxes do not move.
  const reportHeight = byId("report-panel").offsetHeight;
  const fontSize = parseFloat(getComputedStyle(viewport).fontSize);
  room = {
    w: viewport.offsetWidth - SLACK,
    h: viewport.offsetHeight + reportHeight - SLACK,
    mostFit: (MOST_FIT * fontSize) / DESIGN_FONT_SIZE,
  };
}

function scaleAndScroll() {
  const exactFit = Math.min(room.w / sizeToFit.w, room.h / sizeToFit.h);
  diagram.style.scale = readerZoom * clamp(exactFit, LEAST_FIT, room.mostFit);
  const action = ACTION_SELECTORS.map((selector) => diagram.querySelector(selector)).find(Boolean);
  action?.scrollIntoView({ block: "nearest", inline: "nearest", container: "nearest" });
}

/** @param {number} factor */
export function zoomBy(factor) {
  readerZoom = clamp(readerZoom * factor, LEAST_ZOOM, MOST_ZOOM);
  scaleAndScroll();
}

export function zoomToFit() {
  readerZoom = 1;
  scaleAndScroll();
}

/**
 * @param {Size} size of what is drawn
 * @param {Size} steadySize what to fit, which changes less often
 */
export function fitDiagram(size, steadySize) {
  sizeToFit = steadySize;
  diagram.style.width = `${size.w}px`;
  diagram.style.height = `${size.h}px`;
  scaleAndScroll();
}

measureRoom();
new ResizeObserver(() => {
  measureRoom();
  scaleAndScroll();
}).observe(viewport, { box: "border-box" });
