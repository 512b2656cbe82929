"use strict";
// Steps through each battle on the page. Names are only ever set as text.

const SVG = "http://www.w3.org/2000/svg";
const COLOURS = ["first", "second"];
const MILLISECONDS_A_STEP = 900;

/** The table after so many steps, with the moves and volleys of the last. */
function stateAt(steps, last) {
  const state = { turn: 0, units: [], terrain: new Set(), owners: new Map(), scores: [] };
  state.purses = [new Map(), new Map()];
  for (const step of steps.slice(0, last + 1)) {
    state.traces = [];
    step.cues.forEach((cue) => apply(state, cue));
  }
  return state;
}

function apply(state, cue) {
  const unit = state.units[cue.unit];
  switch (cue.cue) {
    case "unit":
      state.units[cue.unit] = { ...cue, isOn: !cue.is_late, sheet: new Map() };
      break;
    case "move":
      if (unit.isOn) state.traces.push({ from: unit.at, to: cue.to, style: cue.gait });
      Object.assign(unit, { at: cue.to, isOn: true });
      break;
    case "shot":
      state.traces.push({ from: cue.from, to: cue.to, style: cue.hits > 0 ? "hit" : "miss" });
      break;
    case "face": unit.facing = cue.facing; break;
    case "remove": Object.assign(unit, { isOn: false, isGone: true }); break;
    case "set": unit.sheet.set(cue.entry, cue.to); break;
    case "add": unit.sheet.set(cue.entry, unit.sheet.get(cue.entry) + cue.more); break;
    case "terrain": state.terrain.add(cue.name); break;
    case "objective": state.owners.set(cue.name, cue.owner); break;
    case "capture": state.owners.set(cue.objective, cue.side); break;
    case "release": state.owners.delete(cue.objective); break;
    case "purse": state.purses[cue.side].set(cue.holder, cue.points); break;
    case "score": state.scores[cue.side] = cue.points; break;
    case "turn": state.turn = cue.turn; break;
    case "result": state.winner = cue.winner; break;
  }
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function drawMap(map, state) {
  const [depth, mark] = [Number(map.dataset.depth), Number(map.dataset.mark)];
  for (const drawn of map.querySelectorAll(".unit")) {
    const { at, isOn, facing } = state.units[drawn.dataset.unit];
    drawn.style.transform = `translate(${at[0]}px,${depth - at[1]}px) scale(${mark})`;
    drawn.querySelector("path").style.rotate = `${facing ?? 0}deg`;
    drawn.classList.toggle("off", !isOn);
    drawn.classList.remove("late");
  }
  for (const drawn of map.querySelectorAll(".objective")) {
    const owner = COLOURS[state.owners.get(drawn.dataset.name)] ?? "nobody";
    drawn.setAttribute("class", `objective ${owner}`);
  }
  for (const drawn of map.querySelectorAll(".found")) {
    drawn.classList.toggle("shown", state.terrain.has(drawn.dataset.name));
  }
  const traces = state.traces.map(({ from, to, style }) => {
    const line = document.createElementNS(SVG, "path");
    line.setAttribute("class", style);
    line.setAttribute("d", `M${from[0]},${depth - from[1]}L${to[0]},${depth - to[1]}`);
    return line;
  });
  map.querySelector(".traces").replaceChildren(...traces);
}

function recordSheet(state, name, side) {
  const units = state.units.filter((unit) => unit.side === side && unit.shape !== "leader");
  const row = (tag, className, cells) =>
    element("tr", className, ...cells.map((cell) => element(tag, "", String(cell))));
  const rows = units.map((unit) =>
    row("td", unit.isGone ? "gone" : "", [`${unit.unit + 1} · ${unit.name}`, ...unit.sheet.values()]));
  const purses = [...state.purses[side]].map(([holder, points]) => `${holder} ${points}`);
  return element("div", "",
    element("h3", "", element("i", `swatch ${COLOURS[side]}`), name),
    element("table", "", row("th", "", ["unit", ...units[0].sheet.keys()]), ...rows),
    element("p", "note", purses.length ? `In hand: ${purses.join(", ")}` : ""));
}

function status(state, sides) {
  if (state.turn === 0) return "The set-up";
  const each = state.scores.map((points, side) => `${sides[side]} ${points}`);
  const scores = each.length ? `Victory points: ${each.join(", ")}` : "";
  if (state.winner === undefined) return `Turn ${state.turn}. ${scores}`;
  return `${sides.includes(state.winner) ? `${state.winner} wins` : "A draw"}. ${scores}`;
}

function start(player) {
  const find = (selector) => player.querySelector(selector);
  const { sides, steps } = JSON.parse(find("script").textContent);
  const [slider, last] = [find("input"), steps.length - 1];
  let timer = null;

  function show(step) {
    slider.value = Math.max(0, Math.min(last, step));
    const state = stateAt(steps, slider.valueAsNumber);
    // A game that a program has added has no map, and no record sheets.
    if (find(".map")) {
      drawMap(find(".map"), state);
      find(".sheets").replaceChildren(...sides.map((name, side) => recordSheet(state, name, side)));
    }
    find(".status").textContent = status(state, sides);
    const lines = steps[slider.valueAsNumber].log.split("\n");
    find(".log").replaceChildren(...lines.map((line) =>
      element("p", line.startsWith("    ") ? "" : "heading", line.trim())));
    find(".log").scrollTop = slider.valueAsNumber === last ? find(".log").scrollHeight : 0;
    if (slider.valueAsNumber === last) play(false);
  }

  function play(isPlaying) {
    clearInterval(timer);
    timer = isPlaying ? setInterval(() => show(slider.valueAsNumber + 1), MILLISECONDS_A_STEP) : null;
    find(".play").textContent = isPlaying ? "Pause" : "Play";
  }

  function goTo(step) {
    play(false);
    show(step);
  }

  function toggle() {
    if (timer === null && slider.valueAsNumber === last) show(0);
    play(timer === null);
  }

  const actions = {
    ArrowLeft: () => goTo(slider.valueAsNumber - 1),
    ArrowRight: () => goTo(slider.valueAsNumber + 1),
    Home: () => goTo(0),
    End: () => goTo(last),
    " ": toggle,
  };
  find(".back").addEventListener("click", actions.ArrowLeft);
  find(".next").addEventListener("click", actions.ArrowRight);
  find(".play").addEventListener("click", toggle);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  // On a page with one battle, the keys work without a click first.
  const listener = document.querySelector(".example") ? player : document;
  listener.addEventListener("keydown", (event) => {
    const isForAButton = event.key === " " && event.target.tagName === "BUTTON";
    if (Object.hasOwn(actions, event.key) && !isForAButton && !event.altKey && !event.metaKey) {
      event.preventDefault();
      actions[event.key]();
    }
  });
  show(0);
}

document.querySelectorAll(".player").forEach(start);
