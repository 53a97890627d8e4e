// The game that is being played: moves show at once, and the verdict follows. Other tabs with this game keep in step.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { byId, html } from "./dom.js";
import { clicked, controls } from "./entry.js";
import { Game } from "./game.js";
import { Keys } from "./keys.js";
import * as panel from "./panel.js";
import { listenToPointer } from "./pointer.js";
import * as storage from "./storage.js";
import { Zoom } from "./zoom.js";

const SURVEYS = {
  unsolvable: "This puzzle has no solution, so the clock is stopped. Hint says which clues clash.",
  multiple: "This puzzle has several solutions. Any one of them wins.",
};

export class Session {
  /** Counts the changes of position, so that a reply about an earlier one is known as stale. */
  version = 0;
  /** While a solution is being played out, what stops it. */
  playback = null;
  verdict = null;
  /** What a click or a drag does: "draw", "cross" or "scroll". */
  mode = "draw";
  #judging = false;
  #unsolvable = false;
  #movedAt = 0;
  #closing = new AbortController();

  /** `choice` is what was asked for, if the puzzle has just been generated. */
  constructor(kind, board, choice) {
    this.kind = kind;
    this.slot = new storage.GameSlot(kind.name, board.text);
    this.game = new Game(board, this.slot.load());
    this.game.choice ??= choice;
    this.board = new Board(board, kind.title);
    const { signal } = ({ signal: this.signal } = this.#closing);
    byId("stage").replaceChildren(this.board.element);
    this.zoom = new Zoom(this.board, signal);
    listenToPointer(this.board, this);
    new Keys(this.board, this);
    byId("controls").textContent = controls(board);
    panel.open(this);
    document.addEventListener("visibilitychange", () => this.keepTime(), { signal });
    addEventListener("pagehide", () => this.keepTime(), { signal });
    addEventListener("pageshow", () => this.#follow(), { signal });
    addEventListener("storage", () => this.#follow() || panel.show(this), { signal });
    this.changed();
    if (!this.game.choice) this.#survey();
  }

  close() {
    this.playback?.abort();
    this.keepTime();
    this.#closing.abort();
  }

  /** Take over what another tab has saved, if there is anything. This tab must never write over that unseen. */
  #follow() {
    const saved = this.slot.loadIfChanged();
    if (!saved) return false;
    const sameMoves = JSON.stringify({ ...this.game.toSaved(), time: 0 });
    const time = saved.won || this.game.won ? saved.time : Math.max(saved.time, this.game.elapsed);
    this.game = new Game(this.game.board, { ...saved, time });
    this.#runClock();
    if (sameMoves === JSON.stringify({ ...this.game.toSaved(), time: 0 })) return false;
    this.playback?.abort();
    this.#refresh();
    return true;
  }

  #runClock() {
    this.game.runClock(!document.hidden && !this.game.draft && !this.#unsolvable);
  }

  /** Every change to the game goes through this, so that it starts from the latest state and is saved. */
  update(change = () => {}) {
    this.#follow();
    const result = change(this.game);
    this.#runClock();
    this.slot.save(this.game.toSaved());
    return result;
  }

  keepTime() {
    this.update();
  }

  /** Ask about the present position. */
  ask(job, options, more) {
    const body = { kind: this.kind.name, text: this.game.board.text, entries: this.game.entries, ...more };
    return ask(job, body, { signal: this.signal, ...options });
  }

  get locked() {
    return Boolean(this.game.won || this.playback || this.game.draft);
  }

  activate(spot, backward) {
    if (this.game.draft && spot.lamp !== undefined) {
      const { modulus } = this.game.board.lamps;
      this.changed(
        ({ draft }) => draft && (draft[spot.lamp] = (draft[spot.lamp] + modulus + (backward ? -1 : 1)) % modulus),
      );
    } else if (spot.palette && spot.palette.entry !== "type") {
      this.enter(spot.variable, clicked(this.game, spot, backward));
    }
  }

  enter(variable, held, joined) {
    const entered = this.update((game) => !this.locked && game.set(variable, held, joined));
    if (entered) this.#refresh();
    return entered;
  }

  /** `way` is "undo" or "redo". */
  step(way) {
    if (!this.locked) this.changed((game) => game[way]());
  }

  restart() {
    this.playback?.abort();
    this.changed((game) => game.restart());
    if (this.game.done.length) this.say(["The board is cleared. Undo brings your moves back."], "hint");
  }

  /** Change the position, and show it. */
  changed(change) {
    this.update(change);
    this.#refresh();
  }

  #refresh() {
    this.version++;
    this.verdict = null;
    this.#movedAt = this.game.elapsed;
    this.board.mark("hint", "");
    this.say([]);
    panel.sayStanding(this);
    this.show();
    this.#judge();
  }

  say(sentences, tone = "", button = null) {
    const paragraphs = sentences.map((parts) => html("p", {}, ...[parts].flat()));
    byId("message").className = tone;
    byId("message").replaceChildren(...paragraphs, ...(button ? [button] : []));
  }

  show() {
    const { game } = this;
    this.board.show(game, game.draft ?? (game.board.lamps && game.lampStates));
    if (game.plan && !game.draft) this.board.markPresses(game.pressesTo(game.plan));
    panel.show(this);
  }

  /** A puzzle that the player brought may have no solution, or several. */
  async #survey() {
    const { status } = (await this.ask("survey", { quiet: true })) ?? {};
    if (this.signal.aborted || !SURVEYS[status]) return;
    panel.caution(SURVEYS[status]);
    this.#unsolvable = status === "unsolvable";
    this.update();
    if (this.#unsolvable && !this.game.done.length) this.update((game) => (game.time = 0));
  }

  /** One request at a time, always about the latest position. */
  async #judge() {
    if (this.#judging) return;
    const version = this.version;
    this.#judging = true;
    const options = { doing: "Checking", cancellable: false, retry: () => this.#judge() };
    const verdict = await this.ask("judge", options, { checking: storage.isChecking() });
    this.#judging = false;
    if (this.signal.aborted) return;
    this.#follow();
    if (version !== this.version) return this.#judge();
    if (!verdict) return;
    this.verdict = verdict;
    if (verdict.helped) this.update((game) => (game.assisted = true));
    this.board.markVerdict(verdict);
    panel.listBroken(verdict.faults ?? verdict.broken);
    if (verdict.won && !this.game.won) this.#win();
    this.show();
  }

  #win() {
    this.update((game) => game.win(this.#movedAt));
    const { choice, assisted, moves, time } = this.game;
    this.board.mark("hint", "");
    panel.sayStanding(this, choice && !assisted ? storage.submit(this.kind.name, choice, { moves, time }) : []);
  }
}
