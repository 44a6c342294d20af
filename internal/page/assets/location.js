// Keeps the step in the URL, as #step=N.
import { seek } from "moves";
import { player } from "player";

// Browsers limit how often a page may change its URL.
const SETTLE_MILLISECONDS = 80;
let timer;

function follow() {
  const match = /^#step=(\d+)$/.exec(location.hash);
  if (match) seek(Number(match[1]));
}

follow();
addEventListener("hashchange", follow);
player.subscribe((step) => {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `#step=${step}`), SETTLE_MILLISECONDS);
});
