// Keeps the reader's place in the URL: #step=N, or in a lesson #scene=N, with &step=N once the reader steps away.
import { lesson } from "lesson";
import { seek } from "moves";
import { player } from "player";

// Browsers limit how often a page may change its URL.
const SETTLE_MILLISECONDS = 80;
let timer;

/** @param {string} url */
function goToPlaceIn(url) {
  const place = new URLSearchParams(new URL(url).hash.slice(1));
  const has = (name) => /^\d+$/.test(place.get(name));
  if (has("scene")) lesson.goTo(place.get("scene") - 1);
  if (has("step")) seek(Number(place.get("step")));
}

function currentPlace() {
  const place = new URLSearchParams();
  if (lesson.index >= 0) place.set("scene", lesson.index + 1);
  if (!lesson.isAtScene) place.set("step", player.step);
  return `#${place}`;
}

goToPlaceIn(location.href);
// The event has the URL that was asked for, which a pending update may since have replaced.
addEventListener("hashchange", (event) => goToPlaceIn(event.newURL));
player.subscribe(() => {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", currentPlace()), SETTLE_MILLISECONDS);
});
