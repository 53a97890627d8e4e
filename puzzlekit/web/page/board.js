// The board on the screen: the server's picture of the clues, with the player's entries under and over it.

import { centre, drawn, svg, viewBox } from "./dom.js";

const LARGEST_SCALE = 2.3;
const SMALLEST_SCALE = 0.45;

export class Board {
  #shown = new Map();
  #culprits = new Set();

  constructor(board, title) {
    this.data = board;
    this.spots = board.spots.map((spot) => ({ ...spot, palette: board.palettes[spot.palette], at: centre(spot.box) }));
    this.spots.sort((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0]);
    this.rows = [...Map.groupBy(this.spots, (spot) => spot.at[1]).values()];
    for (const spot of this.spots) Object.assign(spot, { under: svg("g"), over: svg("g"), cell: cellOf(spot) });
    this.marks = { broken: drawn(""), hint: drawn("") };
    const layer = (name) => svg("g", { "aria-hidden": "true" }, ...this.spots.map((spot) => spot[name]));
    this.element = svg(
      "svg",
      { id: "board", role: "grid", "aria-label": `${title} board`, viewBox: viewBox(board.view) },
      drawn(board.ground),
      (this.light = svg("g", { class: "light", "aria-hidden": "true" })),
      layer("under"),
      drawn(board.picture, { class: "printed" }),
      layer("over"),
      ...Object.values(this.marks),
      drawn(board.joints, { class: "printed" }),
      drawn(board.corners, { class: "printed" }),
      ...this.rows.map((row) => svg("g", { role: "row" }, ...row.map((spot) => spot.cell))),
    );
    const [left, top, right, bottom] = board.view;
    this.element.style.setProperty("--widest", `${(right - left) * LARGEST_SCALE}px`);
    this.element.style.setProperty("--narrowest", `${(right - left) * SMALLEST_SCALE}px`);
    this.element.style.setProperty("--aspect", (right - left) / (bottom - top));
    for (const { entry } of board.palettes) this.element.classList.add(`by-${entry}`);
    this.select(this.spots.find((spot) => spot.palette) ?? this.spots[0], false);
  }

  select(spot, focus = true) {
    if (!spot) return;
    for (const [each, chosen] of [
      [this.selected, false],
      [spot, true],
    ]) {
      each?.cell.setAttribute("tabindex", chosen ? 0 : -1);
      each?.cell.setAttribute("aria-selected", chosen);
    }
    this.selected = spot;
    this.element.classList.remove("hinted");
    if (focus) spot.cell.focus({ preventScroll: focus === "still" });
  }

  mark(layer, markup) {
    this.marks[layer].innerHTML = markup;
    if (layer === "hint") this.element.classList.toggle("hinted", markup !== "");
  }

  /** Mark the entries that break a rule, and dim the clues that lie in the boxes that are `met`. */
  markVerdict({ marks, culprits, met }) {
    this.mark("broken", marks);
    this.#culprits = new Set(culprits);
    for (const text of this.element.querySelectorAll(".printed text")) {
      const [x, y] = ["x", "y"].map((axis) => Number(text.getAttribute(axis)));
      const holdsIt = ([left, top, right, bottom]) => left <= x && x < right && top <= y && y < bottom;
      text.classList.toggle("met", met.some(holdsIt));
    }
  }

  /** Ring some buttons, given as [button, count]. The ring and its count keep clear of the lamp's own state. */
  markPresses(presses) {
    const counts = new Map(presses);
    const badge = (count) => [svg("circle", { cx: 15, cy: -15, r: 9 }), svg("text", { x: 15, y: -11.5 }, `×${count}`)];
    const ring = ({ variable, at }) =>
      svg(
        "g",
        { class: "ring", transform: `translate(${at})` },
        ...["edge", "core"].map((part) => rectangle([-17, -17, 17, 17], { class: part, rx: 12 })),
        ...(counts.get(variable) > 1 ? badge(counts.get(variable)) : []),
      );
    this.marks.hint.replaceChildren(...this.spots.filter((spot) => counts.has(spot.variable)).map(ring));
  }

  /** Redraw the spots that have changed. */
  show(game, lampStates) {
    this.element.classList.toggle("won", game.won && !game.draft);
    this.element.classList.toggle("draft", Boolean(game.draft));
    const shines = ({ beams, variable, palette }) =>
      beams && palette.sprites.some(({ value, look }) => look === "bulb" && value === game.held(variable));
    this.light.replaceChildren(...this.spots.filter(shines).flatMap(({ beams }) => beams.map((box) => rectangle(box))));
    for (const spot of this.spots) {
      const state = spot.lamp === undefined ? game.held(spot.variable) : lampStates[spot.lamp];
      const broken = this.#culprits.has(spot.variable);
      const key = JSON.stringify([state, broken]);
      if (this.#shown.get(spot) === key) continue;
      this.#shown.set(spot, key);
      const said = spot.lamp === undefined ? this.#entry(spot, state) : this.#lamp(spot, state);
      const label = [spot.name, said, broken && "breaks a rule", spot.clues];
      spot.cell.setAttribute("aria-label", label.filter(Boolean).join(", "));
    }
  }

  // Each of these draws a spot and returns what a screen reader says of it.

  #entry(spot, held) {
    spot.under.replaceChildren();
    spot.over.replaceChildren();
    if (!spot.palette) return `${spot.given}, given`;
    if (spot.palette.entry === "press") return "";
    if (held === null || (spot.stands !== null && spot.stands !== held)) return "empty";
    const { sprites, box } = spot.palette;
    if (Array.isArray(held)) return this.#pencil(spot, held);
    const sprite = spot.stands === null ? sprites.find(({ value }) => value === held) : sprites[0];
    if (!sprite) {
      const size = Math.min(27, 56 / String(held).length);
      const place = { x: spot.at[0], y: spot.at[1] + size / 3, "font-size": size };
      spot.over.append(svg("text", { class: "pk-entry", ...place }, String(held)));
      return String(held);
    }
    const transform = `translate(${spot.box[0] - box[0]} ${spot.box[1] - box[1]})`;
    for (const layer of ["under", "over"]) spot[layer].append(drawn(sprite[layer], { transform }));
    return sprite.said;
  }

  #pencil(spot, marks) {
    const { sprites } = spot.palette;
    const values = sprites.length ? sprites.map(({ value }) => value) : marks;
    const looks = marks.map((mark) => sprites.find(({ value }) => value === mark)?.look ?? String(mark));
    const [left, top, right, bottom] = spot.pencil ?? spot.box.map((edge, side) => edge + (side < 2 ? 3 : -3));
    const across = Math.max(3, Math.round(Math.sqrt((values.length * (right - left)) / (bottom - top))));
    const [wide, high] = [(right - left) / across, (bottom - top) / Math.ceil(values.length / across)];
    const size = Math.min(12, 1.15 * high, 1.5 * wide);
    spot.over.append(drawn(spot.palette.aside));
    marks.forEach((mark, number) => {
      const at = values.indexOf(mark);
      const x = left + ((at % across) + 0.5) * wide;
      const y = top + (Math.floor(at / across) + 0.5) * high + size / 3;
      const text = looks[number] === "empty" ? "×" : looks[number];
      spot.over.append(svg("text", { class: "pencil", x, y, "font-size": size }, text));
    });
    return `pencil marks ${looks.join(" ")}`;
  }

  #lamp(spot, state) {
    const { modulus, goal, first = 0 } = this.data.lamps;
    const numbered = modulus > 2 || first !== 0;
    if (!spot.under.firstChild) {
      spot.under.setAttribute("transform", `translate(${spot.at})`);
      spot.under.append(
        svg("rect", { x: -18, y: -18, width: 36, height: 36, rx: 7 }),
        numbered ? svg("text", { y: 6.5 }) : svg("path", { d: SUN }),
      );
    }
    spot.under.setAttribute("class", state ? `lamp on state-${(state - 1) % 4}` : "lamp");
    if (numbered) spot.under.lastChild.textContent = state + first || "";
    const word = (each) => (numbered ? `state ${each + first}` : each ? "on" : "off");
    return goal?.[spot.lamp] ? `${word(state)}, must end ${word(goal[spot.lamp])}` : word(state);
  }
}

/** A lit lamp has a shape as well as a colour. */
const SUN =
  "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M0-7v-2M0 7v2M-7 0h-2M7 0h2" +
  "M5 5l1.4 1.4M-5 5l-1.4 1.4M5-5l1.4-1.4M-5-5l-1.4-1.4";

const rectangle = ([x, y, right, bottom], more) => svg("rect", { x, y, width: right - x, height: bottom - y, ...more });

function cellOf({ box: [left, top, right, bottom], corners, palette }) {
  const role = { class: "spot", role: "gridcell", tabindex: -1, "aria-readonly": !palette && "true" };
  if (corners) return svg("polygon", { ...role, points: corners.join(" ") });
  return svg("rect", { ...role, x: left + 1, y: top + 1, width: right - left - 2, height: bottom - top - 2, rx: 3 });
}
