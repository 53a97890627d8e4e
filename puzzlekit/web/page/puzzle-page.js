// The page of one kind of puzzle: its panels and buttons, and which game it shows.

import { addressOf, ask, ownAddress } from "./api.js";
import { Chooser } from "./chooser.js";
import { byId, html } from "./dom.js";
import * as editor from "./editor.js";
import { hint, showSolution, solveOrStop } from "./help.js";
import { warn, withdraw } from "./notices.js";
import { Session } from "./session.js";
import * as storage from "./storage.js";

export class PuzzlePage {
  #session = null;
  #loading = null;

  /** `signal` says that the player has left this page. */
  constructor(kind, signal) {
    Object.assign(this, { kind, signal });
    byId("view").replaceChildren(byId("puzzle-page").content.cloneNode(true));
    this.chooser = new Chooser(kind);
    byId("guide").append(
      ...kind.rules.map((text) => html("p", {}, text)),
      ...kind.guide.map(([heading, text]) => html("p", {}, html("strong", {}, `${heading}. `), text)),
    );
    if (kind.guide.length) byId("guide-title").append(" and why it works");
    this.#listen();
    signal.addEventListener("abort", () => this.#session?.close());
  }

  /** Open what an address asks for: a puzzle, a new game with some options, or else the unfinished game. */
  async open({ puzzle, ...asked }) {
    if (puzzle !== undefined) return this.#read(puzzle);
    if (Object.keys(asked).length) {
      this.chooser.show({ id: "", ...asked });
      return this.#deal({ ...this.chooser.choice, ...asked });
    }
    const latest = storage.latestGame(this.kind.name);
    this.chooser.show(latest?.choice ? { id: "", ...latest.choice } : {});
    const unfinished = latest && !latest.won ? latest : storage.unfinishedGames(this.kind.name)[0];
    const resume = () => unfinished && this.#read(unfinished.text);
    for (const attempt of [resume, () => this.#deal(this.chooser.choice), () => this.#example()]) {
      const outcome = attempt();
      const loading = this.#loading;
      // A later request is the player's own, and stands.
      if ((await outcome) || this.signal.aborted || this.#loading !== loading) return;
    }
  }

  #fetch(job, body, doing, retry) {
    this.#loading?.abort();
    this.#loading = new AbortController();
    withdraw("request");
    const signal = AbortSignal.any([this.signal, this.#loading.signal]);
    return ask(job, { kind: this.kind.name, ...body }, { doing, signal, retry });
  }

  async #read(text) {
    const board = await this.#fetch("read", { text }, "Reading the puzzle", () => this.#read(text));
    if (board?.skipped) warn("request", board.skipped);
    return this.#lay(board);
  }

  /** A link of another kind opens on that kind's page. */
  async #paste(text) {
    if (ownAddress(text)) return (location.hash = ownAddress(text));
    const named = await this.#fetch("recognise", { text }, "Reading the puzzle", () => this.#paste(text));
    if (named?.kind === this.kind.name) this.#read(text);
    else if (named) location.hash = addressOf(named.kind, text);
  }

  async #example() {
    return this.#lay(await this.#fetch("example", {}, "Fetching the example", () => this.#example()));
  }

  async #deal(asked) {
    if (!this.kind.generates) return this.#example();
    const board = await this.#fetch("new", { choice: asked }, "Making a puzzle", () => this.#deal(asked));
    const { seed, ...choice } = asked;
    if (!this.#lay(board, choice)) return false;
    // A small size has so few puzzles that a new deal may be one that was won before.
    if (this.#session.game.won && seed === undefined && !board.choice) this.#session.restart();
    return true;
  }

  /** However it was come by, a puzzle that was played before goes on from where it was left. */
  #lay(board, choice = null) {
    if (!board) return false;
    const first = !this.#session;
    this.#session?.close();
    this.#session = new Session(this.kind, board, board.choice ?? choice);
    const { difficulty } = this.chooser.choice;
    this.chooser.show({ id: "", ...(this.#session.game.choice ?? { difficulty, ...board.options }) });
    storage.forgetOldGames();
    byId("pasted").placeholder = board.text;
    history[first ? "replaceState" : "pushState"](null, "", addressOf(this.kind.name, board.text));
    if (!first) {
      scrollTo(0, 0); // on a phone the form is under the board
      this.#session.board.select(this.#session.board.selected, "still");
    }
    return true;
  }

  #listen() {
    const actions = {
      undo: (session) => session.step("undo"),
      redo: (session) => session.step("redo"),
      restart: (session) => session.restart(),
      hint,
      solve: solveOrStop,
      edit: editor.startEditing,
      "edit-clear": editor.clearDraft,
      "edit-cancel": editor.cancelEditing,
      "edit-done": async (session) => {
        if (!this.#lay(await editor.finishEditing(session))) return;
        this.#session.restart(); // if this board was played before, Undo brings those moves back
        await showSolution(this.#session);
      },
    };
    const act = (name) => this.#session && actions[name](this.#session);
    for (const name of Object.keys(actions)) byId(name).addEventListener("click", () => act(name));
    byId("tools").addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays on the board
    byId("chooser").addEventListener("another", () => {
      this.chooser.advance();
      byId("new").click();
    });
    byId("checking").addEventListener("change", ({ target }) => {
      storage.setChecking(target.checked);
      this.#session?.changed();
    });
    const forms = {
      chooser: async () => {
        await this.chooser.settled;
        this.#deal(this.chooser.choice);
      },
      "paste-form": () => this.#paste(byId("pasted").value),
    };
    for (const [id, submit] of Object.entries(forms)) {
      byId(id).addEventListener("submit", (event) => {
        event.preventDefault();
        submit();
      });
    }
    const shortcut = (event) => {
      const withControl = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
      const command = event.ctrlKey || event.metaKey ? withControl : { "?": "hint" };
      const name = command[event.key?.toLowerCase()];
      if (!name || event.target.matches("textarea, input")) return;
      event.preventDefault();
      act(name);
    };
    document.addEventListener("keydown", shortcut, { signal: this.signal });
  }
}
