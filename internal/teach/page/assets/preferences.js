// Remembers the reader's choices from one page to the next, and applies that of the theme.

const PREFIX = "irrun.";

/** @type {(name: string) => string|null} */
export function recall(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null; // a browser may deny storage to a file
  }
}

/** @type {(name: string, value: string) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    // The choice then lasts only as long as the page.
  }
}

const { dataset } = document.documentElement;

export function toggleTheme() {
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  remember("theme", dataset.theme);
}

if (recall("theme")) dataset.theme = recall("theme");
