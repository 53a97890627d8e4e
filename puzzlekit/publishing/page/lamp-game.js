// A board of lamps in a published site. It is solved, dealt and edited in the page, by elimination.

import { counted } from "./dom.js";
import { Elimination } from "./elimination.js";

const DEALS = 200;

/** Random fractions from a seed, by the Lehmer generator. */
function fractions(seed) {
  let state =
    1 + ((seed === undefined ? Math.floor(Math.random() * 2 ** 31) : Number(seed) * 7919 + 12345) % 2147483646 || 0);
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export class LampGame {
  /** `shared` is what the boards of one template have in common. It is worked out when it is first needed. */
  constructor(part, shared = {}) {
    Object.assign(this, { part, shared, board: part.board, ...part.board.lamps });
    this.buttons = part.board.spots.filter((spot) => spot.palette !== undefined);
    this.lamps = part.board.spots.filter((spot) => spot.lamp !== undefined).map(({ lamp }) => lamp);
  }

  /** The states that a text shows, if it is otherwise the text of a template. `places` has each lamp's character. */
  static statesIn({ text: model, places, symbols }, text) {
    if (!places || model.length !== text.length) return null;
    const filled = [...model];
    for (const at of places) if (at !== null) filled[at] = text[at];
    const states = places.map((at) => (at === null ? 0 : symbols.indexOf(text[at])));
    return filled.join("") === text && !states.includes(-1) ? states : null;
  }

  withStates(states) {
    const { places, symbols } = this.part;
    const characters = [...this.board.text];
    places.forEach((at, lamp) => at !== null && (characters[at] = symbols[states[lamp]]));
    const board = {
      ...this.board,
      choice: undefined,
      text: characters.join(""),
      lamps: { ...this.board.lamps, states },
    };
    return new LampGame({ ...this.part, board }, this.shared);
  }

  get #system() {
    const row = ({ variable }) =>
      this.#after(
        this.states.map(() => 0),
        new Map([[variable, 1]]),
      );
    return (this.shared.system ??= new Elimination(this.buttons.map(row), this.modulus));
  }

  #after(states, presses) {
    const now = [...states];
    for (const [button, times] of presses) {
      for (const [lamp, added] of this.effects[button]) now[lamp] = (now[lamp] + added * times) % this.modulus;
    }
    return now;
  }

  /** Without a goal, the lamps must only end alike. */
  get #goals() {
    const even = (state) => this.states.map((_, lamp) => (this.lamps.includes(lamp) ? state : 0));
    return this.goal ? [this.goal] : [...Array(this.modulus).keys()].map(even);
  }

  /** A shortest solution from here, as one [button, times so far] for each press. */
  solution(entries) {
    const [now, { modulus }] = [this.#after(this.states, entries), this];
    const plans = this.#goals.map((goal) =>
      this.#system.shortest(goal.map((state, lamp) => (state - now[lamp] + modulus) % modulus)),
    );
    const movesOf = ({ presses }) =>
      this.buttons.flatMap(({ variable }, at) =>
        Array.from({ length: presses[at] }, (_, done) => [
          variable,
          ((entries.get(variable) ?? 0) + done + 1) % modulus,
        ]),
      );
    const [moves = null] = plans
      .filter(Boolean)
      .map(movesOf)
      .sort((a, b) => a.length - b.length);
    return { moves, proven: plans.every((plan) => plan?.proven ?? true) };
  }

  judge(entries) {
    const now = this.#after(this.states, entries);
    const won = this.#goals.some((goal) => goal.every((state, lamp) => state === now[lamp]));
    const { moves, proven } = won ? { moves: [], proven: true } : this.solution(entries);
    return { won, broken: [], marks: "", culprits: [], met: [], left: moves && moves.length, proven };
  }

  hint(entries) {
    const { moves, proven } = this.solution(entries);
    if (!moves) return { sentences: ["No presses solve this board."], titles: [], marks: "", moves: [] };
    const own = moves.filter(([variable]) => variable === moves[0][0]);
    const { name } = this.buttons.find(({ variable }) => variable === moves[0][0]);
    const left = `${proven ? "A shortest solution" : "The shortest solution that was found"} from here takes`;
    const press = own.length > 1 ? `Press ${name} ${own.length} times.` : `Press ${name}.`;
    return {
      sentences: [press, `${left} ${counted(moves.length, "press", "presses")}.`],
      titles: [],
      marks: "",
      moves: own.slice(-1),
    };
  }

  survey() {
    return { status: this.solution(new Map()).moves ? "solved" : "unsolvable" };
  }

  /**
   * A new board, or null if none is found. Its level comes from its fewest presses, as a share of the most that the
   * independent buttons can take.
   */
  dealt(level, seed) {
    const { modulus, buttons } = this;
    const [medium, hard] = this.part.bands;
    const [least, most] = { easy: [0, medium], medium: [medium, hard], hard: [hard, Infinity] }[level] ?? [0, Infinity];
    const scale = Math.max(1, (buttons.length - Math.log(this.#system.count) / Math.log(modulus)) * (modulus - 1));
    const [random, low, high] = [fractions(seed), least || medium / 2, Math.min(most, 2 * hard - medium)];
    for (let deal = 0; deal < DEALS; deal++) {
      const undone = new Map();
      let left = Math.max(1, Math.floor((low + (high - low) * random()) * scale + random()));
      for (const [, { variable }] of buttons.map((each) => [random(), each]).sort(([a], [b]) => a - b)) {
        const times = Math.min(left, 1 + Math.floor(random() * (modulus - 1)));
        undone.set(variable, modulus - times);
        left -= times;
      }
      const game = this.withStates(this.#after(this.#goals[0], undone));
      const share = game.solution(new Map()).moves.length / scale;
      if (share > 0 && share >= least - 1e-9 && share < most - 1e-9) return game;
    }
    return null;
  }
}
