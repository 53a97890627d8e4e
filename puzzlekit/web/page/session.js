// The game that is being played: moves show at once, and the server's verdict follows.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { byId, capitalised, counted, html } from "./dom.js";
import { clicked, controls } from "./entry.js";
import { Game, clockFace } from "./game.js";
import { Keys } from "./keys.js";
import { listenToPointer } from "./pointer.js";
import * as storage from "./storage.js";

const LISTED_RULES = 4;

export class Session {
  /** Counts the changes of position, so that a reply about an earlier one is known as stale. */
  version = 0;
  /** While the board is being edited, the states of its lamps. */
  draft = null;
  /** While a solution is being played out, what stops it. */
  playback = null;
  #judging = false;
  #verdict = null;
  #movedAt = 0;
  #closing = new AbortController();

  constructor(kind, board, saved) {
    this.kind = kind;
    this.game = new Game(board, saved);
    this.board = new Board(board, kind.title);
    this.signal = this.#closing.signal;
    listenToPointer(this.board, this);
    new Keys(this.board, this);
    byId("stage").replaceChildren(this.board.element);
    byId("captions").textContent = board.captions.join(" ");
    byId("controls").textContent = controls(board);
    byId("edit").hidden = !(kind.editable && board.lamps);
    for (const counter of document.querySelectorAll(".of-lamps")) counter.hidden = !board.lamps;
    const ticking = setInterval(() => (byId("time").textContent = clockFace(this.game.elapsed)), 250);
    this.signal.addEventListener("abort", () => clearInterval(ticking));
    document.addEventListener("visibilitychange", () => this.keepTime(), { signal: this.signal });
    addEventListener("pagehide", () => this.save(), { signal: this.signal });
    byId("broken").replaceChildren();
    this.changed();
    if (this.game.won) this.#announce([]);
  }

  close() {
    this.playback?.abort();
    this.save();
    this.#closing.abort();
  }

  save() {
    storage.saveGame(this.kind.name, this.game.toSaved());
  }

  keepTime() {
    this.game.runClock(!document.hidden && !this.draft);
    this.save();
  }

  /** Ask the server about the present position. */
  ask(job, options, more) {
    const body = { kind: this.kind.name, text: this.game.board.text, entries: this.game.entries, ...more };
    return ask(job, body, { signal: this.signal, ...options });
  }

  get locked() {
    return Boolean(this.game.won || this.playback || this.draft);
  }

  activate(spot, backward) {
    if (this.draft && spot.lamp !== undefined) {
      const { modulus } = this.game.board.lamps;
      this.draft[spot.lamp] = (this.draft[spot.lamp] + (backward ? modulus - 1 : 1)) % modulus;
      this.show();
    } else if (spot.palette && spot.palette.entry !== "type") {
      this.enter(spot.variable, clicked(this.game, spot, backward));
    }
  }

  enter(variable, held, joined) {
    if (this.locked || !this.game.set(variable, held, joined)) return false;
    this.changed();
    return true;
  }

  /** `way` is "undo" or "redo". */
  step(way) {
    if (this.locked) return;
    this.game[way]();
    this.changed();
  }

  restart() {
    this.playback?.abort();
    this.game.restart();
    this.changed();
  }

  changed() {
    this.version++;
    this.#verdict = null;
    this.#movedAt = this.game.elapsed;
    this.board.mark("hint", "");
    this.say([]);
    this.keepTime();
    this.show();
    this.#judge();
  }

  say(sentences, tone = "", button = null) {
    const paragraphs = sentences.map((parts) => html("p", {}, ...[parts].flat()));
    byId("message").className = tone;
    byId("message").replaceChildren(...paragraphs, ...(button ? [button] : []));
  }

  show() {
    const { game, draft } = this;
    const states = draft ?? (game.board.lamps && game.lampStates);
    this.board.show(game, states);
    this.board.element.classList.toggle("won", game.won && !draft);
    this.board.element.classList.toggle("draft", Boolean(draft));
    byId("moves").textContent = game.done.length;
    byId("time").textContent = clockFace(game.elapsed);
    if (states) this.#showLamps(states);
    // Not `disabled`, which would drop the keyboard's focus from a button as it is used.
    const idle = { undo: this.locked || !game.done.length, redo: this.locked || !game.undone.length };
    for (const [id, off] of Object.entries({ ...idle, hint: this.locked, solve: game.won })) {
      byId(id).setAttribute("aria-disabled", off);
    }
    byId("solve").textContent = this.playback ? "Stop" : "Solve";
    byId("tools").hidden = Boolean(draft);
    byId("editing").hidden = !draft;
    byId("record").textContent = this.#record();
  }

  #showLamps(states) {
    const { goal, first } = this.game.board.lamps;
    const verdict = this.#verdict;
    byId("lit-name").textContent = !goal || first || goal.some(Boolean) ? "Lights wrong" : "Lights on";
    const wrong = goal ? states.filter((state, lamp) => state !== goal[lamp]).length : this.#outsideCommonest(states);
    byId("lit").textContent = wrong;
    const left = verdict && (verdict.left === null ? "no way" : `${verdict.proven ? "" : "≤ "}${verdict.left}`);
    byId("left").textContent = this.draft ? "–" : (left ?? "…");
  }

  /** Where the lamps must only end alike, the wrong ones are those that are not in the commonest state. */
  #outsideCommonest(states) {
    const lamps = this.game.board.spots.filter((spot) => spot.lamp !== undefined);
    const counts = new Map();
    for (const { lamp } of lamps) counts.set(states[lamp], (counts.get(states[lamp]) ?? 0) + 1);
    return lamps.length - Math.max(0, ...counts.values());
  }

  #record() {
    const { choice, assisted } = this.game;
    if (!choice) return "Only generated games set records.";
    const best = storage.record(this.kind.name, choice);
    const text = best ? `Best: ${counted(best.moves, "move")}, ${clockFace(best.time)}.` : "No record here yet.";
    return assisted ? `${text} This game has had help, so it sets none.` : text;
  }

  /** One request at a time, always about the latest position. */
  async #judge() {
    if (this.#judging) return;
    const version = this.version;
    this.#judging = true;
    const verdict = await this.ask("judge", { doing: "Checking", cancellable: false, retry: () => this.#judge() });
    this.#judging = false;
    if (this.signal.aborted) return;
    if (version !== this.version) return this.#judge();
    if (!verdict) return;
    this.#verdict = verdict;
    this.board.markBroken(verdict.marks, verdict.culprits);
    const listed = verdict.broken.slice(0, LISTED_RULES).map(capitalised);
    if (verdict.broken.length > LISTED_RULES) listed.push(`And ${verdict.broken.length - LISTED_RULES} more`);
    byId("broken").replaceChildren(...listed.map((sentence) => html("li", {}, sentence)));
    if (verdict.won && !this.game.won) this.#win();
    this.show();
  }

  #win() {
    const { game } = this;
    game.win(this.#movedAt);
    const result = { moves: game.done.length, time: game.time };
    const beaten = game.choice && !game.assisted ? storage.submit(this.kind.name, game.choice, result) : [];
    this.save();
    this.#announce(beaten);
  }

  #announce(beaten) {
    const { done, time, assisted } = this.game;
    const names = beaten.map((name) => ({ moves: "fewest moves", time: "best time" })[name]);
    const more = names.length ? [`New record: ${names.join(" and ")}.`] : assisted ? ["With help, so no record."] : [];
    const click = () => byId("new").click();
    const again = this.kind.generates && html("button", { class: "primary", click }, "Play another");
    this.say([`Solved in ${counted(done.length, "move")} and ${clockFace(time)}.`, ...more], "won", again);
  }
}
