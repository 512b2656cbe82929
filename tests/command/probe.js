"use strict";
// Looks at each page in the frames of its own page, and writes what it finds into #found.

const WIDTHS = [390, 1280];

function overlaps(elements) {
  const boxes = [...elements].map((element) => element.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.some((box, position) => boxes.slice(position + 1).some((other) => meet(box, other)));
}

/** Goes through a battle by each of the controls in turn. */
function watch(player) {
  const [status, slider] = [".status", "input"].map((selector) => player.querySelector(selector));
  const press = (key) => player.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const opening = status.textContent;
  const traces = new Set();
  for (let step = 0; step < Number(slider.max); step++) {
    step % 2 ? press("ArrowRight") : player.querySelector(".next").click();
    player.querySelectorAll(".traces path").forEach((path) => traces.add(path.getAttribute("class")));
  }
  const ending = status.textContent;
  const sheets = [...player.querySelectorAll(".sheets tr:not(.gone) td")].map((cell) => cell.textContent);
  press("Home");
  const rewinds = status.textContent === opening;
  press(" ");
  const plays = player.querySelector(".play").textContent === "Pause";
  slider.value = slider.max;
  slider.dispatchEvent(new Event("input"));
  const slides = status.textContent === ending && player.querySelector(".play").textContent === "Play";
  const battle = player.closest(".example")?.dataset.battle;
  return { battle, ending, sheets, traces: [...traces], obeys: rewinds && plays && slides };
}

function inspect(frame) {
  const page = frame.contentDocument;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const battles = all(".player").map(watch);
  all("details").forEach((details) => (details.open = true));
  const isDrawn = (chart) => chart.clientHeight > 20 && [...chart.querySelectorAll(".mark")].some((mark) => {
    const box = mark.getBoundingClientRect();
    return box.width + box.height > 0;
  });
  const words = page.body.cloneNode(true);
  words.querySelectorAll("script").forEach((script) => script.remove());
  return {
    page: frame.getAttribute("src"),
    sideways: page.documentElement.scrollWidth > frame.clientWidth,
    requests: frame.contentWindow.performance.getEntriesByType("resource").length
      + all("[src], [href]:not([href^='#'])").length,
    charts: all(".chart").length,
    empty: all(".chart").filter((chart) => !isDrawn(chart)).length,
    crowded: all(".ticks, .up").filter((axis) => overlaps(axis.children)).length,
    text: words.textContent,
    battles,
  };
}

const frames = PAGES.flatMap((src) => WIDTHS.map((width) => {
  const frame = Object.assign(document.createElement("iframe"), { src, width, height: 800 });
  return document.body.appendChild(frame);
}));
addEventListener("load", () => {
  document.getElementById("found").textContent = encodeURIComponent(JSON.stringify(frames.map(inspect)));
});
