// Everything round the board that tells how the game stands: counters, buttons, messages and the record.

import { addressOf } from "./api.js";
import { describeChoice } from "./chooser.js";
import { byId, capitalised, counted, drawn, html, svg, viewBox } from "./dom.js";
import { clockFace } from "./game.js";
import * as storage from "./storage.js";

const LISTED_RULES = 4;
const EDITING = "Editing: a click changes only that light. For another size, start a game of that size first.";

/** Set what stays the same throughout a game. */
export function open(session) {
  const { board } = session.game;
  byId("captions").textContent = board.captions.join("\n");
  byId("credit").textContent = board.credit ?? "";
  byId("checking").parentElement.hidden = !session.kind.published || Boolean(board.lamps);
  byId("checking").checked = storage.isChecking();
  byId("edit").hidden = !(session.kind.editable && board.lamps);
  for (const counter of document.querySelectorAll(".of-lamps")) counter.hidden = !board.lamps;
  const figure = ([said, view, picture]) =>
    html(
      "figure",
      {},
      html("figcaption", {}, said),
      svg("svg", { viewBox: viewBox(view), role: "img" }, drawn(picture)),
    );
  byId("guide-pictures").replaceChildren(...board.guide.map(figure));
  caution("");
  listBroken([]);
  listUnfinished(session);
  const ticking = setInterval(() => (byId("time").textContent = clockFace(session.game.elapsed)), 250);
  session.signal.addEventListener("abort", () => clearInterval(ticking));
}

export const caution = (text) => (byId("caution").textContent = text);

export function listBroken(broken) {
  const listed = broken.slice(0, LISTED_RULES).map(capitalised);
  if (broken.length > LISTED_RULES) listed.push(`And ${broken.length - LISTED_RULES} more`);
  byId("broken").replaceChildren(...listed.map((sentence) => html("li", {}, sentence)));
}

function listUnfinished({ kind, game }) {
  const others = storage.unfinishedGames(kind.name).filter(({ text }) => text !== game.board.text);
  const item = ({ text, choice, saved, time }) => {
    const about = [choice && describeChoice(kind, choice), new Date(saved).toLocaleDateString(), clockFace(time)];
    return html("li", {}, html("a", { href: addressOf(kind.name, text) }, about.filter(Boolean).join(" · ")));
  };
  byId("unfinished").hidden = !others.length;
  byId("unfinished-games").replaceChildren(...others.map(item));
}

export function show(session) {
  const { game, locked, playback } = session;
  byId("moves").textContent = game.moves;
  byId("time").textContent = clockFace(game.elapsed);
  if (game.board.lamps) showLamps(session);
  // Not `disabled`, which would drop the keyboard's focus from a button as it is used.
  const idle = {
    undo: locked || !game.done.length,
    redo: locked || !game.undone.length,
    hint: locked,
    solve: game.won,
  };
  for (const [id, off] of Object.entries(idle)) byId(id).setAttribute("aria-disabled", off);
  byId("solve").textContent = playback ? "Stop" : "Solve";
  byId("tools").hidden = Boolean(game.draft);
  byId("editing").hidden = !game.draft;
  showRecord(session);
}

function showLamps({ game, verdict }) {
  const { goal, first } = game.board.lamps;
  const states = game.draft ?? game.lampStates;
  byId("lit-name").textContent = !goal || first || goal.some(Boolean) ? "Lights wrong" : "Lights on";
  const wrong = goal ? states.filter((state, lamp) => state !== goal[lamp]).length : outsideCommonest(game, states);
  byId("lit").textContent = wrong;
  const left = verdict && (verdict.left === null ? "no way" : `${verdict.proven ? "" : "≤ "}${verdict.left}`);
  byId("left").textContent = game.draft ? "–" : (left ?? "…");
}

/** Where the lamps must only end alike, the wrong ones are those that are not in the commonest state. */
function outsideCommonest(game, states) {
  const lamps = game.board.spots.filter((spot) => spot.lamp !== undefined);
  return (
    lamps.length - Math.max(0, ...[...Map.groupBy(lamps, ({ lamp }) => states[lamp]).values()].map((all) => all.length))
  );
}

/** `cleared` is a record that the player has just cleared, and may want back. */
function showRecord(session, cleared = null) {
  const { kind, game } = session;
  const { choice, assisted } = game;
  if (!choice) return byId("record").replaceChildren("Only generated games set records.");
  const best = storage.record(kind.name, choice);
  const clear = () => {
    storage.clearRecord(kind.name, choice);
    showRecord(session, best);
  };
  const restore = () => {
    storage.submit(kind.name, choice, cleared);
    showRecord(session);
  };
  const button = (best || cleared) && html("button", { click: best ? clear : restore }, best ? "Clear" : "Put it back");
  byId("record").replaceChildren(
    `${capitalised(describeChoice(kind, choice))}. `,
    best ? `Best: ${counted(best.moves, "move")}, ${clockFace(best.time)}. ` : "No record here yet. ",
    button || "",
    assisted ? " You have had help with this game or seen its solution, so it sets none." : "",
  );
}

/** Say what holds for longer than a move: a win, with the records that were `beaten`, editing, or a shown solution. */
export function sayStanding(session, beaten = []) {
  const { game, kind, board } = session;
  if (game.draft) {
    session.say([EDITING], "hint");
  } else if (game.won) {
    const names = beaten.map((name) => ({ moves: "fewest moves", time: "best time" })[name]);
    const more = names.length
      ? [`New record: ${names.join(" and ")}.`]
      : game.assisted
        ? ["With help, so no record."]
        : [];
    const again =
      kind.generates &&
      html(
        "button",
        { class: "primary", click: () => byId("chooser").dispatchEvent(new Event("another")) },
        "Play another",
      );
    session.say([`Solved in ${counted(game.moves, "move")} and ${clockFace(game.time)}.`, ...more], "won", again);
  } else if (game.plan) {
    const names = new Map(board.spots.map(({ variable, name }) => [variable, name]));
    const presses = game.pressesTo(game.plan).flatMap(([button, count]) => Array(count).fill(names.get(button)));
    session.say([`${counted(presses.length, "press", "presses")} to go, in any order: ${presses.join(", ")}.`], "hint");
  }
}
