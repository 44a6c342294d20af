// Scrolls panels, and says which keys do.
import { clamp } from "numbers";

const HORIZONTAL_KEYS = ["ArrowLeft", "ArrowRight"];
// PageUp and PageDown are left out: a presenter's remote sends them, to move through a lesson.
const VERTICAL_KEYS = ["ArrowUp", "ArrowDown", "Home", "End"];

const MARGIN = 28; // pixels around what is revealed

/** @type {(element: Element, key: string) => boolean} whether an element has more to show along a key's axis */
export function scrollsBy(element, key) {
  const { overflowX, overflowY } = getComputedStyle(element);
  if (HORIZONTAL_KEYS.includes(key)) return overflowX === "auto" && element.scrollWidth > element.clientWidth;
  return VERTICAL_KEYS.includes(key) && overflowY === "auto" && element.scrollHeight > element.clientHeight;
}

/** @type {(start: number, length: number, room: number) => number} the least shift that brings a span into a room */
function shiftToShow(start, length, room) {
  const margin = clamp((room - length) / 2, 0, MARGIN);
  return Math.min(start - margin, Math.max(0, start + length + margin - room));
}

/**
 * Scrolls a panel as little as will show something in it. Unlike scrollIntoView, it never moves the page.
 * @type {(panel: Element, element: Element) => void}
 */
export function reveal(panel, element) {
  const origin = panel.getBoundingClientRect();
  const { x, y, width, height } = element.getBoundingClientRect();
  const right = shiftToShow(x - origin.x, width, panel.clientWidth);
  panel.scrollBy(right, shiftToShow(y - origin.y, height, panel.clientHeight));
}
