// Holds the current step, and tells the views when it changes.
import { lastStep } from "model";
import { clamp } from "numbers";

/** @type {((step: number) => void)[]} */
const views = [];

export const player = {
  step: 0,

  /** The step from which changes count as new: the start of the line or instruction that just ran. */
  since: 0,

  /**
   * Shows a step. Every view has drawn it by the time this returns.
   * @param {number} step
   * @param {number} since
   */
  goTo(step, since = step - 1) {
    player.step = clamp(step, 0, lastStep);
    player.since = clamp(since, 0, player.step - 1);
    for (const render of views) render(player.step);
  },

  /** @param {(step: number) => void} render is called now, and after every move */
  subscribe(render) {
    views.push(render);
    render(player.step);
  },
};
