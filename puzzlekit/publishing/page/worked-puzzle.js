// A published puzzle that has one solution. Its verdicts and hints come from that, and from its explanation.

import { counted } from "./dom.js";

/** How many steps that only rule places out may be told together with the step that they lead to. */
const LEADING_STEPS = 3;

export class WorkedPuzzle {
  constructor({ board, solution, blanks, growing, clues, hints }) {
    Object.assign(this, { board, clues, hints, values: new Map(solution), blanks: new Map(blanks) });
    this.growing = new Set(growing);
  }

  #shown(entries, variable) {
    return entries.get(variable) ?? this.blanks.get(variable);
  }

  #isRight(entries, variable) {
    return !this.values.has(variable) || this.#shown(entries, variable) === this.values.get(variable);
  }

  /** The first of two bridges is no mistake. */
  #wrong(entries) {
    const mayGrow = (variable, value) => this.growing.has(variable) && value > 0 && value < this.values.get(variable);
    const isWrong = ([variable, value]) => !this.#isRight(entries, variable) && !mayGrow(variable, value);
    return [...entries].filter(isWrong).map(([variable]) => variable);
  }

  #spots(variables, entries) {
    const isShown = ({ variable, stands }) => stands === null || stands === entries.get(variable);
    return this.board.spots.filter((spot) => variables.includes(spot.variable) && isShown(spot));
  }

  #marks(spots, style) {
    const frame = ({ box: [left, top, right, bottom] }) =>
      `<rect x="${left + 2}" y="${top + 2}" width="${right - left - 4}" height="${bottom - top - 4}" rx="4"/>`;
    return `<g class="pk-${style}" fill-opacity=".14" stroke-width="2.6">${spots.map(frame).join("")}</g>`;
  }

  #mistakes(entries) {
    const culprits = this.#wrong(entries);
    const spots = this.#spots(culprits, entries);
    const names = [...new Set(spots.map(({ name }) => name))];
    const said =
      names.length > 3 ? `${names.length} entries are mistakes` : `there is a mistake at ${names.join(" and ")}`;
    return { culprits, marks: this.#marks(spots, "broken"), broken: culprits.length ? [said] : [] };
  }

  /** To be shown a mistake is help, since it was found by looking at the solution. */
  judge(entries, { checking }) {
    const variables = [...this.values.keys()];
    const won = variables.every((variable) => this.#isRight(entries, variable));
    const verdict = { won, broken: [], marks: "", culprits: [], met: [] };
    if (checking) {
      const isMet = ([, scope]) =>
        scope.some((each) => entries.has(each)) && scope.every((each) => this.#isRight(entries, each));
      const mistakes = this.#mistakes(entries);
      return {
        ...verdict,
        ...mistakes,
        helped: mistakes.culprits.length > 0,
        met: this.clues.filter(isMet).map(([box]) => box),
      };
    }
    const isFull = !won && variables.every((variable) => entries.has(variable));
    return { ...verdict, broken: isFull ? ["the board is full, but something is wrong"] : [] };
  }

  hint(entries) {
    const { culprits, marks, broken } = this.#mistakes(entries);
    if (culprits.length) {
      const sentences = [`${broken[0][0].toUpperCase()}${broken[0].slice(1)}.`, "Take that back before going on."];
      return { sentences, titles: [], marks, moves: [] };
    }
    const steps = this.#nextSteps(entries);
    if (!steps.length) return this.#revealed(entries);
    const all = (name) => steps.flatMap((step) => step[name]);
    const moves = all("moves").filter(([variable, value]) => entries.get(variable) !== value);
    const pictures = steps.length > 1 ? all("marks") : [];
    return { sentences: all("sentences"), titles: all("titles"), marks: steps.at(-1).marks, pictures, moves };
  }

  /** The first step that makes a mark which the player lacks, after those just before it that rule things out. */
  #nextSteps(entries) {
    const isNeeded = ({ moves }) => moves.some(([variable]) => !this.#isRight(entries, variable));
    const makesMark = ({ moves }) => moves.some(([variable, value]) => this.blanks.get(variable) !== value);
    const last = this.hints.findIndex(isNeeded);
    if (last < 0) return [];
    const isNews = ({ moves }) => !moves.length || moves.some(([variable]) => !entries.has(variable));
    const leading = this.hints.slice(this.hints.slice(0, last).findLastIndex(makesMark) + 1, last).filter(isNews);
    const first = leading.slice(0, LEADING_STEPS);
    const isTooLong = leading.length > LEADING_STEPS && first.some(({ moves }) => moves.length);
    return isTooLong ? first : [...leading, this.hints[last]];
  }

  /** The explanation has run out, as it does if its time limit was reached. */
  #revealed(entries) {
    const { moves } = this.solution(entries);
    const sentences = [
      `No reason was worked out for the last ${counted(moves.length, "entry", "entries")}. Here is one.`,
    ];
    const marks = this.#marks(this.#spots([moves[0][0]], new Map(moves)), "conclusion");
    return { sentences, titles: [], marks, moves: moves.slice(0, 1) };
  }

  solution(entries) {
    return { moves: [...this.values].filter(([variable]) => !this.#isRight(entries, variable)) };
  }

  survey() {
    return { status: "unique" };
  }
}
