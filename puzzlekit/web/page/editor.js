// Edit mode: set the lamps one by one, to enter a board from another game.

import { byId } from "./dom.js";

export function startEditing(session) {
  session.playback?.abort();
  session.changed((game) => (game.draft = game.lampStates));
  session.board.select(session.board.selected, "still");
}

export const clearDraft = (session) => session.changed((game) => game.draft?.fill(0));

export function cancelEditing(session) {
  session.changed((game) => (game.draft = null));
  byId("edit").focus();
}

/** The board of the edited puzzle, or null. Its solution may give away that of the game that it was made from. */
export async function finishEditing(session) {
  const board = await session.ask("edit", { doing: "Reading the board" }, { states: session.game.draft });
  if (board) session.update((game) => Object.assign(game, { draft: null, assisted: true }));
  return board;
}
