// Edit mode: set the lamps one by one, to enter a board from another game.

import { byId } from "./dom.js";

export function startEditing(session) {
  session.playback?.abort();
  session.draft = session.game.lampStates;
  session.keepTime();
  session.board.mark("hint", "");
  session.say(["Editing: a click changes only that light. For another size, start a game of that size first."], "hint");
  session.show();
  session.board.select(session.board.selected, "still");
}

export function clearDraft(session) {
  session.draft.fill(0);
  session.show();
}

export function cancelEditing(session) {
  session.draft = null;
  session.changed();
  byId("edit").focus();
}

/** The board of the edited puzzle, or null. */
export const finishEditing = (session) =>
  session.ask("edit", { doing: "Reading the board" }, { states: session.draft });
