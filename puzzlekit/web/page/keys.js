// The keyboard, and the keypad that stands in for it on a touch screen.

import { byId, capitalised, html } from "./dom.js";
import { crossOf, pencilled, spelled } from "./entry.js";

/** Characters that follow one another within this many milliseconds may spell one value, such as 12. */
const SPELLING = 900;

/** Typing reaches the board from anywhere but a form. Off the board, Space and Enter keep their usual meanings. */
function isForBoard({ target, key, ctrlKey, metaKey, altKey }, board) {
  if (ctrlKey || metaKey || altKey || target.closest("input, select, textarea")) return false;
  const scrolls = key.startsWith("Arrow") && !target.closest(".game, .messages");
  return board.element.contains(target) || !(key === " " || key === "Enter" || scrolls);
}

/** A click on one of these leaves the focus on the board. */
const button = (label, click, more) =>
  html("button", { click, mousedown: (event) => event.preventDefault(), ...more }, label);

export class Keys {
  #pencil = false;
  #typed = null;
  /** Where across the board the player last chose to be, so that going up and down does not drift. */
  #column = null;

  constructor(board, session) {
    Object.assign(this, { board, session });
    const pressed = (event) => isForBoard(event, board) && this.#pressed(event) && event.preventDefault();
    document.addEventListener("keydown", pressed, { signal: session.signal });
    board.element.addEventListener("pointerdown", () => (this.#column = null));
    board.element.addEventListener("focusin", ({ target }) => {
      board.select(
        board.spots.find(({ cell }) => cell === target),
        false,
      );
    });
    byId("keypad").replaceChildren(...this.#keypad(), ...this.#modes(), ...this.#zooms());
  }

  #pressed({ key, shiftKey }) {
    const spot = this.board.selected;
    if (key.startsWith("Arrow")) this.#walk(key);
    else if (key === " " && spot.palette?.entry === "type") this.#switchPencil();
    else if (key === " " || key === "Enter") this.session.activate(spot, shiftKey);
    else if (key === "Backspace" || key === "Delete") this.#erase();
    else return key.length === 1 && this.#type(key);
    return true;
  }

  #walk(key) {
    const { spots, rows, selected } = this.board;
    const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      this.#column = null;
      return this.board.select(spots[spots.indexOf(selected) + step]);
    }
    this.#column ??= selected.at[0];
    const away = (spot) => Math.abs(spot.at[0] - this.#column);
    const row = rows[rows.findIndex((each) => each.includes(selected)) + step] ?? [];
    this.board.select(row.toSorted((a, b) => away(a) - away(b))[0]);
  }

  /** The selected spot, if it takes values by name. */
  get #target() {
    const spot = this.board.selected;
    return spot?.palette && spot.palette.entry !== "press" && spot.stands === null ? spot : null;
  }

  #type(character) {
    const spot = this.#target;
    if (!spot) return false;
    const last = this.#typed?.spot === spot && Date.now() - this.#typed.time < SPELLING ? this.#typed : null;
    const longer = last && last.text + character;
    const begins = (text) => text === "-" || (/^-?[1-9]\d*$/.test(text) && Math.abs(text) < spot.palette.most);
    const goesOn = last && last.text !== "0" && (spelled(spot.palette, longer) !== undefined || begins(longer));
    const text = goesOn ? longer : character;
    const before = goesOn ? last.before : this.session.game.held(spot.variable);
    const value = spelled(spot.palette, text);
    const entered = value !== undefined && this.#put(spot, before, value, goesOn && last.entered);
    this.#typed = { spot, text, before, entered: entered || (goesOn && last.entered), time: Date.now() };
    return value !== undefined;
  }

  #put(spot, before, value, joined = false) {
    const pencil = this.#pencil && spot.palette.entry === "type";
    return this.session.enter(spot.variable, pencil ? pencilled(before, value) : value, joined);
  }

  #erase() {
    const { palette, variable } = this.board.selected;
    this.#typed = null;
    if (palette && palette.entry !== "press") this.session.enter(variable, null);
  }

  #switchPencil() {
    this.#pencil = !this.#pencil;
    this.#typed = null;
    byId("pencil").setAttribute("aria-pressed", this.#pencil);
  }

  /** A finger has no right button, and where it draws it cannot also scroll. */
  #modes() {
    const { palettes } = this.board.data;
    const wanted = { cross: palettes.some(crossOf), scroll: palettes.some(({ entry }) => entry === "drag") };
    const names = Object.keys(wanted).filter((name) => wanted[name]);
    const choose = (name) => {
      const mode = (this.session.mode = this.session.mode === name ? "draw" : name);
      for (const each of names) byId(`${each}-mode`).setAttribute("aria-pressed", each === mode);
      this.board.element.dataset.mode = mode;
    };
    return names.map((name) =>
      button(capitalised(name), () => choose(name), { id: `${name}-mode`, "aria-pressed": "false" }),
    );
  }

  #zooms() {
    const { zoom } = this.session;
    const steps = [
      ["−", "Zoom out", 1 / 1.4],
      ["+", "Zoom in", 1.4],
    ];
    const more = (name) => ({ class: "value", "aria-label": name });
    return zoom.isCramped ? steps.map(([sign, name, ratio]) => button(sign, () => zoom.by(ratio), more(name))) : [];
  }

  #keypad() {
    const typed = this.board.data.palettes.filter(({ entry }) => entry === "type");
    if (!typed.length) return [];
    const choose = (value) => {
      const spot = this.#target;
      if (!spot || spelled(spot.palette, String(value)) === undefined) return;
      this.#put(spot, this.session.game.held(spot.variable), value);
    };
    const looks = new Map(typed.flatMap(({ sprites }) => sprites.map(({ value, look }) => [value, look])));
    const digits = [...(typed.some(({ least }) => least < 0) ? "-" : ""), ..."0123456789"];
    const values = typed.every(({ sprites }) => sprites.length)
      ? [...looks]
          .sort(([a], [b]) => a - b)
          .map(([value, look]) => button(look, () => choose(value), { class: "value" }))
      : digits.map((digit) => button(digit, () => this.#type(digit), { class: "value" }));
    return [
      html("div", { class: "values" }, ...values),
      button("Erase", () => this.#erase()),
      button("Pencil", () => this.#switchPencil(), { id: "pencil", "aria-pressed": "false" }),
    ];
  }
}
