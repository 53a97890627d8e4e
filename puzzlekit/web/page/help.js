// Hints and solutions. Once either has been shown, the game sets no record.

import { counted, html } from "./dom.js";

// In milliseconds.
const PRESS_PACE = 550;
const ENTRY_PACE = 160;
const LONGEST_PLAYBACK = 15000;

/** The reply about the present position, or null if the player has moved on since asking. */
async function consult(session, job, doing, signal = session.signal) {
  const { version } = session;
  const reply = await session.ask(job, { doing, signal });
  if (!reply || version !== session.version || session.game.draft) return null;
  session.update((game) => (game.assisted = true));
  session.show();
  return reply;
}

export async function hint(session) {
  if (session.locked) return;
  const told = await consult(session, "hint", "Looking for a hint");
  if (!told) return;
  const { board, game } = session;
  const apply = () => {
    told.moves.forEach(([variable, value], number) => session.enter(variable, value, number > 0));
    board.select(board.selected, "still");
  };
  const [first] = told.moves;
  const isFirst = ({ variable, stands }) => variable === first[0] && (stands === null || stands === first[1]);
  if (first) {
    board.select(board.spots.find(isFirst), board.element.contains(document.activeElement) && "still");
    board.selected.cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  const presses = game.board.lamps && told.moves.length > 0;
  if (presses) board.markPresses(game.pressesTo(told.moves));
  else board.mark("hint", told.marks);
  const titled = (text, at) => (told.titles[at] ? [html("strong", {}, `${told.titles[at]}. `), text] : text);
  // Pointing at one of several steps, or tabbing to it, shows the marks of that step alone.
  const pictured = (text, at) => {
    if (presses || !told.pictures?.[at]) return titled(text, at);
    const show = () => board.mark("hint", told.pictures[at]);
    return html("span", { class: "step", tabindex: 0, focus: show, pointerenter: show }, ...[titled(text, at)].flat());
  };
  session.say(told.sentences.map(pictured), "hint", first && !presses && html("button", { click: apply }, "Fill it in"));
}

/** Ring every press of a shortest solution until it is made, or say why there is none. */
export async function showSolution(session) {
  const found = await consult(session, "solution", "Solving");
  if (!found) return;
  if (!found.moves) return hint(session);
  if (!found.moves.length) return;
  const names = new Map(session.board.spots.map(({ variable, name }) => [variable, name]));
  const which = found.proven ? "A shortest solution" : "The shortest solution that was found";
  const listed = found.moves.map(([variable]) => names.get(variable)).join(", ");
  const buttons = session.board.spots.filter((spot) => spot.palette).map(({ variable }) => variable);
  const ends = new Map(found.moves);
  session.changed(
    (game) => (game.plan = buttons.map((button) => [button, ends.get(button) ?? game.held(button) ?? 0])),
  );
  session.say([`${which} takes ${counted(found.moves.length, "press", "presses")}, in any order: ${listed}.`], "hint");
}

/** Play a solution out move by move or, if one is being played, stop. */
export async function solveOrStop(session) {
  if (session.playback) return session.playback.abort();
  if (session.locked) return;
  const { signal } = (session.playback = new AbortController());
  session.show();
  const found = await consult(session, "solution", "Solving", signal);
  if (found?.moves) await playOut(session, found.moves, signal);
  session.playback = null;
  if (session.signal.aborted) return;
  session.board.mark("hint", "");
  session.show();
  if (found && !found.moves) await hint(session);
}

async function playOut(session, moves, signal) {
  const { lamps } = session.game.board;
  const pace = Math.min(lamps ? PRESS_PACE : ENTRY_PACE, LONGEST_PLAYBACK / moves.length);
  for (const move of moves) {
    if (lamps) session.board.markPresses([[move[0], 1]]);
    await new Promise((resume) => {
      setTimeout(resume, pace);
      signal.onabort = resume;
    });
    if (signal.aborted || session.game.won) return;
    session.changed((game) => game.set(...move));
  }
}
