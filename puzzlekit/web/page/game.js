// The state of one game. Moves are data, so undoing and saving them needs nothing more.
//
// A variable holds null (undecided), a value, or a list of pencil marks.
// A move is a list of changes, each [variable, before, after].

export class Game {
  #held = new Map();
  #since = null;

  constructor(board, saved) {
    Object.assign(this, { done: [], undone: [], time: 0, assisted: false, won: false, choice: null }, saved);
    this.board = board;
    for (const [variable, , after] of this.done.flat()) this.#held.set(variable, after);
  }

  toSaved() {
    const { done, undone, assisted, won, choice } = this;
    return { text: this.board.text, done, undone, assisted, won, choice, time: this.elapsed };
  }

  held(variable) {
    return this.#held.get(variable) ?? null;
  }

  get entries() {
    return [...this.#held].filter(([, held]) => Number.isInteger(held));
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

  /** Returns whether anything changed. With `joined` the change is part of the last move, as in a drag. */
  set(variable, after, joined = false) {
    const before = this.held(variable);
    if (JSON.stringify(before) === JSON.stringify(after)) return false;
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

  /** Help that was given is not forgotten: the player still knows it. */
  restart() {
    this.#held.clear();
    this.#since = null;
    Object.assign(this, { done: [], undone: [], time: 0, won: false });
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
    Object.assign(this, { won: true, time });
  }
}

export function clockFace(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
