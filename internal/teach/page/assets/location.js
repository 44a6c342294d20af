// Keeps the step in the URL, as #step=N.
import { seek } from "moves";
import { player } from "player";

// Browsers limit how often a page may change its URL.
const SETTLE_MILLISECONDS = 80;
let timer;

/** @param {string} url */
function seekToStepIn(url) {
  const match = /#step=(\d+)$/.exec(url);
  if (match) seek(Number(match[1]));
}

seekToStepIn(location.href);
// The event has the URL that was asked for, which a pending update may since have replaced.
addEventListener("hashchange", (event) => seekToStepIn(event.newURL));
player.subscribe((step) => {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `#step=${step}`), SETTLE_MILLISECONDS);
});
