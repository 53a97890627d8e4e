// The state of one game. Moves are data, so undoing and saving them needs nothing more.
//
// A variable holds null (undecided), a value, or a list of pencil marks.
// A move is a list of changes, each [variable, before, after]. A restart is a move that empties the board.

const NEW_GAME = {
  done: [],
  undone: [],
  /** For each restart, how many moves were done with it. The count of moves starts again there. */
  restarts: [],
  time: 0,
  /** Whether the player has had help or has seen the solution. */
  assisted: false,
  won: false,
  /** What was asked for, if the puzzle was generated. */
  choice: null,
  /** While the board is being edited, the states of its lamps. */
  draft: null,
  /** While a solution is shown, how often each button must have been pressed at the end, as [button, times]. */
  plan: null,
};

export class Game {
  #held = new Map();
  #since = null;

  constructor(board, saved) {
    this.board = board;
    for (const [name, usual] of Object.entries(structuredClone(NEW_GAME))) this[name] = saved?.[name] ?? usual;
    for (const [variable, , after] of this.done.flat()) this.#held.set(variable, after);
  }

  toSaved() {
    const fields = Object.keys(NEW_GAME).map((name) => [name, this[name]]);
    return { ...Object.fromEntries(fields), text: this.board.text, time: this.elapsed };
  }

  held(variable) {
    return this.#held.get(variable) ?? null;
  }

  get entries() {
    return [...this.#held].filter(([, held]) => Number.isInteger(held));
  }

  get moves() {
    return this.done.length - (this.restarts.findLast((at) => at <= this.done.length) ?? 0);
  }

  /** The state of each lamp: how it began, plus what the presses have added. */
  get lampStates() {
    const { states, effects, modulus } = this.board.lamps;
    const now = states.map(BigInt);
    for (const [button, times] of this.entries) {
      for (const [lamp, added] of effects[button] ?? []) now[lamp] += BigInt(added) * BigInt(times);
    }
    return now.map((state) => Number(state % BigInt(modulus)));
  }

  /** The presses that it takes to come to some [button, times], as [button, how many more]. */
  pressesTo(targets) {
    const { modulus } = this.board.lamps;
    const more = targets.map(([button, times]) => [button, (times - (this.held(button) ?? 0) + modulus) % modulus]);
    return more.filter(([, count]) => count);
  }

  /** Returns whether anything changed. With `joined` the change is part of the last move, as in a drag. */
  set(variable, after, joined = false) {
    const before = this.held(variable);
    if (JSON.stringify(before) === JSON.stringify(after)) return false;
    this.restarts = this.restarts.filter((at) => at <= this.done.length);
    if (!joined || !this.done.length) this.done.push([]);
    this.done.at(-1).push([variable, before, after]);
    this.#held.set(variable, after);
    this.undone = [];
    return true;
  }

  undo() {
    const move = this.done.pop();
    if (!move) return;
    for (const [variable, before] of move.toReversed()) this.#held.set(variable, before);
    this.undone.push(move);
  }

  redo() {
    const move = this.undone.pop();
    if (!move) return;
    for (const [variable, , after] of move) this.#held.set(variable, after);
    this.done.push(move);
  }

  /** The player still knows what they saw. So the clock runs on, and a board that was won sets no more records. */
  restart() {
    const filled = [...this.#held].filter(([, held]) => held !== null);
    filled.forEach(([variable], number) => this.set(variable, null, number > 0));
    if (filled.length) this.restarts.push(this.done.length);
    if (this.won) Object.assign(this, { won: false, assisted: true, time: 0 });
  }

  /** In milliseconds. */
  get elapsed() {
    return Math.round(this.time + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  runClock(running) {
    this.time = this.elapsed;
    this.#since = running && !this.won ? performance.now() : null;
  }

  win(time) {
    this.#since = null;
    Object.assign(this, { won: true, time, plan: null });
  }
}

export function clockFace(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
