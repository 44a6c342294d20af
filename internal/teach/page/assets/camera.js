// Zooms the diagram to fit its panel, and scrolls to where things happen if it does not.
import { byId } from "dom";
import { clamp } from "numbers";
import { reveal } from "scrolling";

/** @typedef {{w: number, h: number}} Size */

// The diagram's scale is the one that fits it to the panel, times the reader's own zoom.
// These are at the design font size, and in proportion at others.
const FITS = [1.3, 1.15, 1, 0.9, 0.8]; // from what the back of a room can read, to the least that can be read at all
const MOST_FIT = 2;
const LEAST_ZOOM = 0.25;
const MOST_ZOOM = 4;

// In pixels.
const DESIGN_FONT_SIZE = 14;
const SLACK = 2;
const SCROLLBAR_ROOM = 16;

/** How much of the window's height the diagram has when nothing else is in its column. */
const USUAL_SHARE = 0.75;

/** What to keep in view: the first of these that is drawn. */
const ACTION_SELECTORS = ['[data-state="fault"]', ".cell[data-changed]", "div[data-changed]", "[data-innermost]"];

const viewport = byId("viewport");
const diagram = byId("diagram");
let drawing = { size: { w: 1, h: 1 }, steadySize: undefined };
let revealedMoment;
let readerZoom = 1;

/** @type {(fit: number) => number} */
const atFontSize = (fit) => (fit * parseFloat(getComputedStyle(viewport).fontSize)) / DESIGN_FONT_SIZE;

/** @type {(size: Size) => number} */
const exactFit = ({ w, h }) => Math.min((viewport.offsetWidth - SLACK) / w, (viewport.offsetHeight - SLACK) / h);

/**
 * Returns the room for a drawing at each of the fits. No report, chart or scrollbar changes it, so boxes stay put.
 * @returns {Size[]} smallest first
 */
export function plannedRooms() {
  const w = viewport.closest("main").getBoundingClientRect().right - viewport.getBoundingClientRect().left - 2 * SLACK;
  const h = document.body.offsetHeight * USUAL_SHARE;
  return FITS.map(atFontSize).map((scale) => ({ w: w / scale, h: h / scale }));
}

/**
 * One scale for a whole scene is best, if it is large. If not, what is drawn now gets as much as it can take, in
 * coarse steps so that the scale seldom changes.
 * @returns {number}
 */
function fittingScale() {
  const { size, steadySize } = drawing;
  const fits = FITS.map(atFontSize);
  const most = exactFit(size);
  const fitNow = fits.find((fit) => fit <= most) ?? fits.at(-1);
  return steadySize ? clamp(exactFit(steadySize), fitNow, atFontSize(MOST_FIT)) : fitNow;
}

function scale() {
  const factor = readerZoom * fittingScale();
  diagram.style.scale = factor;
  // Any width that is left over goes to the heap's heading.
  diagram.style.width = `${Math.max(drawing.size.w, (viewport.offsetWidth - SCROLLBAR_ROOM) / factor)}px`;
  diagram.style.height = `${drawing.size.h}px`;
}

function scaleAndScroll() {
  scale();
  const action = ACTION_SELECTORS.map((selector) => diagram.querySelector(selector)).find(Boolean);
  if (action) reveal(viewport, action);
}

/** @param {number} factor */
export function zoomBy(factor) {
  readerZoom = clamp(readerZoom * factor, LEAST_ZOOM, MOST_ZOOM);
  scaleAndScroll();
}

/** Undoes the reader's zoom. If there is none, it shows the whole diagram, even if that is too small to read. */
export function zoomToFit() {
  readerZoom = readerZoom === 1 ? Math.min(1, exactFit(drawing.size) / fittingScale()) : 1;
  scaleAndScroll();
}

/**
 * @param {Size} size of what is drawn
 * @param {Size} [steadySize] of all that its scene draws, if that is known
 */
export function fitDiagram(size, steadySize) {
  drawing = { size, steadySize };
  // A moment is drawn again when the reader opens something in it, which must stay in view.
  const moment = `${diagram.dataset.step} ${diagram.dataset.phase}`;
  if (moment === revealedMoment) scale();
  else scaleAndScroll();
  revealedMoment = moment;
}

new ResizeObserver(scaleAndScroll).observe(viewport, { box: "border-box" });
