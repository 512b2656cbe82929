// The table after any step of a battle, from its cues alone.

const COLOURS = ["first", "second"];

/** @type {(steps: Step[], last: number) => State} */
function stateAt(steps, last) {
  /** @type {State} */
  const state = {
    step: 0, turn: 0, units: [], terrain: new Set(), owners: new Map(), objectives: new Map(),
    scores: [], purses: [new Map(), new Map()], traces: [],
  };
  steps.slice(0, last + 1).forEach(({ cues }, step) => {
    Object.assign(state, { step, traces: [] });
    cues.forEach((cue) => apply(state, cue));
  });
  return state;
}

/** @type {(state: State, cue: Cue) => void} */
function apply(state, cue) {
  switch (cue.cue) {
    case "unit":
      state.units[cue.unit] = { ...cue, isOn: !cue.is_late, sheet: new Map() };
      break;
    case "move": {
      const unit = state.units[cue.unit];
      if (unit.isOn) state.traces.push({ from: unit.at, to: cue.to, style: cue.gait });
      Object.assign(unit, { at: cue.to, isOn: true, left: undefined });
      break;
    }
    case "shot":
      state.traces.push({ from: cue.from, to: cue.to, style: cue.hits > 0 ? "hit" : "miss" });
      break;
    case "remove":
      Object.assign(state.units[cue.unit], { isOn: false, left: { how: cue.how ?? "removed", step: state.step } });
      break;
    case "add": {
      const { sheet } = state.units[cue.unit];
      sheet.set(cue.entry, (sheet.get(cue.entry) ?? 0) + cue.more);
      break;
    }
    case "face": state.units[cue.unit].facing = cue.facing; break;
    case "set": state.units[cue.unit].sheet.set(cue.entry, cue.to); break;
    case "terrain": state.terrain.add(cue.name); break;
    case "reserve": state.units[cue.unit].isOn = false; break;
    case "objective":
      state.owners.set(cue.name, cue.owner);
      state.objectives.set(cue.name, cue.at);
      break;
    case "put": state.objectives.set(cue.objective, cue.at); break;
    case "capture": state.owners.set(cue.objective, cue.side); break;
    case "release": state.owners.delete(cue.objective); break;
    case "purse": state.purses[cue.side].set(cue.holder, cue.points); break;
    case "score": state.scores[cue.side] = cue.points; break;
    case "turn": state.turn = cue.turn; break;
    case "result": state.winner = cue.winner; break;
  }
}
