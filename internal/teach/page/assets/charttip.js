// Shows the tip of whatever part of a chart is under the mouse, or has been tapped.
import { html } from "dom";
import { clamp } from "numbers";

// In pixels.
const MARGIN = 8; // from the edges of the window
const LIFT = 12; // from the mouse

const tip = html("div", { class: "chart-tip", role: "tooltip", hidden: true });
document.body.append(tip);

/** @type {(event: MouseEvent, lines: string[]) => void} */
function show(event, [heading, ...lines]) {
  tip.replaceChildren(html("b", {}, heading), lines.join("\n"));
  tip.hidden = false;
  const above = event.clientY - tip.offsetHeight - LIFT;
  tip.style.left = `${clamp(event.clientX, MARGIN, innerWidth - tip.offsetWidth - MARGIN)}px`;
  tip.style.top = `${above < MARGIN ? event.clientY + 2 * LIFT : above}px`;
}

/**
 * @param {HTMLElement} chart
 * @param {(event: MouseEvent) => string[]|undefined} tell returns a heading and the lines below it
 * @returns {() => void} hides this chart's tip, for when what it tells is out of date
 */
export function offerTips(chart, tell) {
  let isShowing = false;
  const hide = () => {
    if (isShowing) tip.hidden = true;
    isShowing = false;
  };
  chart.addEventListener("mousemove", (event) => {
    const lines = tell(event);
    hide();
    isShowing = Boolean(lines);
    if (lines) show(event, lines);
  });
  chart.addEventListener("mouseleave", hide);
  const hideIfMoved = (event) => event.target.contains(chart) && hide();
  addEventListener("scroll", hideIfMoved, { capture: true });
  return hide;
}
