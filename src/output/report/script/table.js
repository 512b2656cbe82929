// Draws a state on its map.

/** The arms of the mark that a unit leaves behind it, by how it left. */
const ARMS = new Map([["routed", [0, 45, 90, 135]], ["destroyed", [45, 135]], ["removed", [45, 135]]]);

/** @type {(parent: ParentNode, selector: string) => (HTMLElement | SVGElement)[]} */
function all(parent, selector) {
  return [.../** @type {NodeListOf<HTMLElement | SVGElement>} */ (parent.querySelectorAll(selector))];
}

/** @type {(map: SVGSVGElement, state: State) => void} */
function drawMap(map, state) {
  const [depth, mark] = [Number(map.dataset.depth), Number(map.dataset.mark)];
  for (const drawn of all(map, "[data-unit]")) {
    const { at, isOn, facing } = state.units[Number(drawn.dataset.unit)];
    drawn.classList.toggle("off", !isOn);
    drawn.classList.remove("late");
    Object.assign(drawn.dataset, { x: at[0], y: depth - at[1] });
    for (const outline of all(drawn, "path")) {
      drawn.style.transform = `translate(${at[0]}px,${depth - at[1]}px) scale(${mark})`;
      outline.style.rotate = `${facing ?? 0}deg`;
    }
  }
  for (const drawn of all(map, ".objective")) {
    const name = drawn.dataset.name ?? "";
    const at = state.objectives.get(name);
    drawn.setAttribute("class", `objective ${COLOURS[state.owners.get(name) ?? -1] ?? "nobody"}`);
    const letter = all(map, "[data-objective]").find((own) => own.dataset.objective === name)?.querySelector("text");
    [drawn, letter].forEach((own) => own?.classList.toggle("off", !at));
    if (!at || !letter) continue;
    drawn.setAttribute("cx", String(at[0]));
    drawn.setAttribute("cy", String(depth - at[1]));
    Object.assign(letter.dataset, { x: at[0], y: depth - at[1] + Number(drawn.getAttribute("r")) - 0.8 * mark });
  }
  for (const drawn of all(map, ".found")) {
    drawn.classList.toggle("shown", state.terrain.has(drawn.dataset.name ?? ""));
  }
  const traces = state.traces.map(({ from, to: [x, y], style }) => {
    // A ring shows what was fired at, even by aircraft, which come from nowhere on the map.
    const radius = 1.5 * mark;
    const isRinged = style === "hit" || (style === "miss" && from[0] === x && from[1] === y);
    const ring = isRinged ? `m${-radius},0a${radius},${radius} 0 1 0 0,-0.01` : "";
    return svgPath(style, `M${from[0]},${depth - from[1]}L${x},${depth - y}${ring}`);
  });
  const losses = state.units.flatMap(({ left, at: [x, y], unit }) => {
    if (!left || !ARMS.has(left.how)) return [];
    const reach = mark * (left.step === state.step ? 2.5 : 0.8);
    const arms = (ARMS.get(left.how) ?? []).map((degrees) => {
      const [across, down] = [Math.cos, Math.sin].map((part) => reach * part((degrees * Math.PI) / 180));
      return `M${x - across},${depth - y - down}l${2 * across},${2 * down}`;
    });
    const path = svgPath(left.step === state.step ? left.how : `${left.how} earlier`, arms.join(""));
    path.dataset.lost = String(unit);
    return [path];
  });
  map.querySelector(".traces")?.replaceChildren(...traces, ...losses);
  placeLabels(map);
}
