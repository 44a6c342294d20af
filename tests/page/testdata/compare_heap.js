// Holds the page against the engine's heap at each moment, and returns the first difference, or "".
// The model is checked at every moment, and the drawing wherever the heap has changed.
async (states) => {
  const { levelAt, stretchesAt } = await import("addresses");
  const { collector } = await import("collector");
  const { lastStep } = await import("model");
  const { player } = await import("player");
  const { formatBytes } = await import("usage");

  const mustEqual = (what, got, want) => {
    if (JSON.stringify(got) !== JSON.stringify(want)) {
      throw new Error(`${what}: got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
    }
  };

  function checkModel(step, want) {
    const { top, footprint } = levelAt(step);
    mustEqual("the top and the footprint", [top, footprint], [want.Top, want.Footprint]);
    const got = stretchesAt(step).map(({ start, end, block, look }) => [start, end, block?.name ?? look]);
    mustEqual("the stretches", got, want.Stretches.map(({ Start, End, What }) => [Start, End, What]));
  }

  function checkDrawing(want) {
    mustEqual("the drawn top", Number(document.querySelector(".heap-top").dataset.offset), want.Top);
    for (const [id, what] of [["holes", "hole"], ["quick", "quick"], ["dead", "dead"]]) {
      const bytes = want.Stretches.reduce((all, each) => all + (each.What === what ? each.End - each.Start : 0), 0);
      mustEqual(`#${id}`, document.getElementById(id)?.textContent ?? "0 B", formatBytes(bytes));
    }
    const left = [...want.Stretches];
    for (const drawn of document.querySelectorAll(".stretch:not([data-from-above])")) {
      const [start, end] = [Number(drawn.dataset.start), Number(drawn.dataset.end)];
      const members = left.splice(0, left.findLastIndex((each) => each.End <= end) + 1);
      mustEqual("the ends of a drawn stretch", [start, end], [members[0]?.Start, members.at(-1)?.End]);
      if (members.length > 1) continue;
      const [{ What }] = members;
      const shown = What.startsWith("#") ? drawn.textContent.split(":")[0] : drawn.className.split("look-")[1];
      mustEqual(`what is drawn at ${start}`, shown, What);
    }
    mustEqual("what is not drawn", left, []);
  }

  if (lastStep !== states.length - 1) return `the page has ${lastStep + 1} moments, and the run ${states.length}`;
  let want;
  for (const [step, changed] of states.entries()) {
    want = changed ? { ...changed, Stretches: changed.Stretches ?? [] } : want;
    try {
      checkModel(step, want);
      if (changed) player.goTo(step);
      if (changed && !collector.phase) checkDrawing(want);
    } catch (difference) {
      return `at moment ${step}, ${difference.message}`;
    }
  }
  return "";
}
