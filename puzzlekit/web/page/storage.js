// Records and saved games, in localStorage. Each has a key of its own, so damage to one costs no other.

import { warn, withdraw } from "./notices.js";

const RECORD = "puzzlekit.v1.record.";
const GAME = "puzzlekit.v1.game.";
const DAMAGED = "puzzlekit.damaged.";
const CHECKING = "puzzlekit.v1.checking";
const SEEN = "puzzlekit.v1.seen";
/** Each sort of game has a limit of its own, so that no number of new deals can push out an unfinished one. */
const KEPT_GAMES = { unfinished: 200, won: 20, untouched: 20 };
const KEPT_SEEN = 2000;

/** What the browser has not yet taken. It is offered again with each later write. */
const unsaved = new Map();

const isCount = (value) => Number.isFinite(value) && value >= 0;
const isRecord = (record) => isCount(record.moves) && isCount(record.time);
const isCell = (cell) => cell === null || Number.isInteger(cell) || cell.every(Number.isInteger);
const isChange = ([variable, before, after]) => Number.isInteger(variable) && isCell(before) && isCell(after);
const isGame = (game) =>
  typeof game.text === "string" &&
  typeof game.choice === "object" &&
  [game.restarts, game.draft, game.plan?.flat()].every((list) => isCell(list ?? null)) &&
  [game.time, game.saved].every(isCount) &&
  [...game.done, ...game.undone].every((move) => move.every(isChange));

const isTouched = (game) => game.done.length || game.undone.length || game.draft;
const sortOf = (game) => (game.won && !game.draft ? "won" : isTouched(game) ? "unfinished" : "untouched");
const worth = (key) => localStorage.getItem(key).length * (localStorage.getItem(key).includes('"won":true') ? 0 : 1);

function storedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return []; // storage is switched off, which the first write reports
  }
}

function textAt(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

const remove = (key) => unsaved.delete(key) || localStorage.removeItem(key);

function read(key, isValid) {
  const text = textAt(key);
  if (text === null) return null;
  try {
    const value = JSON.parse(text);
    if (isValid(value)) return value;
  } catch {
    // Not JSON, or not of the right shape.
  }
  const what = key.startsWith(RECORD) ? "record" : "saved game";
  warn("damage", `A ${what} in this browser's storage is damaged and has been set aside. The others are unharmed.`);
  localStorage.removeItem(key);
  write(DAMAGED + key, text);
  return null;
}

function stored(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

function write(key, text) {
  unsaved.set(key, text);
  for (const [each, value] of unsaved) {
    let saved = stored(each, value);
    // A record is worth more than an old game, and a game with moves in it more than one without.
    const spare = !saved && each.startsWith(RECORD) ? storedKeys(GAME).sort((a, b) => worth(b) - worth(a)) : [];
    while (!saved && spare.length) {
      localStorage.removeItem(spare.pop());
      saved = stored(each, value);
    }
    if (saved) unsaved.delete(each);
  }
  if (!unsaved.size) return withdraw("storage");
  warn(
    "storage",
    "This browser's storage is full or switched off. Earlier records are safe; " +
      "this game and new records are kept while the page is open, and saved as soon as there is room.",
  );
}

/** Newest first. */
function games(prefix) {
  const keys = new Set([...storedKeys(prefix), ...[...unsaved.keys()].filter((key) => key.startsWith(prefix))]);
  const found = [...keys].map((key) => ({ key, game: read(key, isGame) })).filter(({ game }) => game);
  return found.sort((a, b) => b.game.saved - a.game.saved);
}

/** A short digest of a key, by FNV-1a. */
const digest = (key) => [...key].reduce((sum, each) => Math.imul(sum ^ each.codePointAt(0), 16777619), 2166136261);

/** The digests of the dropped games whose solutions the player has seen. Dealt again, they must set no record. */
const seen = () => read(SEEN, (list) => list.every(Number.isInteger)) ?? [];

/** The place of one game. It knows what it last read or wrote, and so can tell when another tab has written there. */
export class GameSlot {
  #known = null;

  constructor(kind, text) {
    this.key = `${GAME}${kind}:${text}`;
  }

  load() {
    const game = read(this.key, isGame);
    this.#known = textAt(this.key);
    return game ?? { assisted: seen().includes(digest(this.key)) };
  }

  loadIfChanged() {
    const text = textAt(this.key);
    return text !== null && text !== this.#known && read(this.key, isGame) && this.load();
  }

  save(game) {
    write(this.key, (this.#known = JSON.stringify({ ...game, saved: Date.now() })));
  }
}

const gamesOf = (kind) => games(`${GAME}${kind}:`).map(({ game }) => game);

export const latestGame = (kind) => gamesOf(kind)[0];

export const unfinishedGames = (kind) => gamesOf(kind).filter((game) => sortOf(game) === "unfinished");

export function forgetOldGames() {
  const sorted = Map.groupBy(games(GAME), ({ game }) => sortOf(game));
  const old = [...sorted].flatMap(([sort, found]) => found.slice(KEPT_GAMES[sort]));
  const known = old.filter(({ game }) => game.won || game.assisted).map(({ key }) => digest(key));
  for (const { key } of old) remove(key);
  if (known.length) write(SEEN, JSON.stringify([...seen(), ...known].slice(-KEPT_SEEN)));
}

/** Whether a published site marks mistakes as they are made. */
export const isChecking = () => textAt(CHECKING) !== "false";

export const setChecking = (wanted) => write(CHECKING, String(wanted));

const recordKey = (kind, choice) => `${RECORD}${kind}:${new URLSearchParams(Object.entries(choice).sort())}`;

export const clearRecord = (kind, choice) => remove(recordKey(kind, choice));

export const record = (kind, choice) => read(recordKey(kind, choice), isRecord);

/** Keep the fewest moves and the least time, each by itself. Returns the names of those that were beaten. */
export function submit(kind, choice, result) {
  const best = record(kind, choice) ?? { moves: Infinity, time: Infinity };
  const beaten = ["moves", "time"].filter((name) => result[name] < best[name]);
  for (const name of beaten) best[name] = result[name];
  if (beaten.length) write(recordKey(kind, choice), JSON.stringify(best));
  return beaten;
}
