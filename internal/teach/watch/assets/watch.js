// Shows the latest page in a frame, and over it the errors of any later attempt.

const POLL_MILLISECONDS = 200;

const byId = (id) => document.getElementById(id);

/** @type {() => Window|undefined} that of the page on show */
const shownPage = () => byId("page")?.contentWindow;

/** @type {(page?: Window) => number} */
const versionOf = (page) => Number(page?.location.pathname.split("/").at(-1) ?? 0);

/** @type {(page: Window) => string} */
const stepOf = (page) => new URLSearchParams(page.location.hash.slice(1)).get("step") ?? "0";

/** Loads the latest page out of sight, at the reader's place, and then puts it in place of the old one. */
async function refresh() {
  const frame = document.createElement("iframe");
  frame.title = "The run";
  frame.src = `page/${versionOf(shownPage())}?step=${stepOf(shownPage() ?? window)}`;
  await new Promise((resolve) => {
    frame.addEventListener("load", resolve);
    document.body.append(frame);
  });
  if (!frame.contentDocument) {
    frame.remove(); // it has the browser's complaint that irrun has ended
    return;
  }
  if (shownPage()) copyToggles(shownPage().document, frame.contentDocument);
  byId("page")?.remove();
  frame.id = "page";
  frame.contentWindow.focus();
  document.title = frame.contentDocument.title;
}

/** @type {(from: Document, to: Document) => void} keeps what the reader has turned on or off */
function copyToggles(from, to) {
  for (const old of from.querySelectorAll("[data-command][aria-pressed]")) {
    const button = to.querySelector(`[data-command="${old.dataset.command}"]`);
    if (button && button.ariaPressed !== old.ariaPressed) button.click();
  }
}

/** Gives this window the step and the theme of the page, so that a reload keeps the one and the notices the other. */
function mirror(page) {
  if (page.location.hash !== location.hash) history.replaceState(null, "", page.location.hash);
  document.documentElement.style.colorScheme = page.getComputedStyle(page.document.documentElement).colorScheme;
}

/** @param {string} errors */
function showErrors(errors) {
  byId("errors").hidden = !errors;
  if (errors === byId("errors-text").textContent) return; // the reader may be selecting it
  byId("errors").open = true;
  byId("errors-text").textContent = errors;
  byId("errors-title").textContent = shownPage()
    ? "The program cannot run as it is saved. The page still shows the last version that could."
    : "The program cannot run as it is saved.";
}

/** @returns {Promise<{version: number, errors: string, isRecording: boolean}|undefined>} nothing if irrun has ended */
const fetchNews = () =>
  fetch("news")
    .then((response) => response.json())
    .catch(() => undefined);

async function poll() {
  const news = await fetchNews();
  byId("recording").hidden = !news?.isRecording;
  byId("stopped").hidden = Boolean(news);
  if (!news) return;
  if (news.version > versionOf(shownPage())) await refresh();
  if (shownPage()) mirror(shownPage());
  showErrors(news.errors);
  setTimeout(poll, POLL_MILLISECONDS);
}

addEventListener("hashchange", (event) => {
  const page = shownPage();
  page?.location.replace(new URL(new URL(event.newURL).hash, page.location.href));
});
poll();
