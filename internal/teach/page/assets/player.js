// Holds the current step, and tells the views when it changes.
import { lastStep } from "model";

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
    player.step = Math.max(0, Math.min(lastStep, step));
    player.since = Math.max(0, Math.min(player.step - 1, since));
    for (const render of views) render(player.step);
  },

  /** @param {(step: number) => void} render is called now, and after every move */
  subscribe(render) {
    views.push(render);
    render(player.step);
  },
};
