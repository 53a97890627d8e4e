// Records and unfinished games, in localStorage. Each has a key of its own, so damage to one costs no other.

import { warn, withdraw } from "./notices.js";

const RECORD = "puzzlekit.v1.record.";
const GAME = "puzzlekit.v1.game.";
const DAMAGED = "puzzlekit.damaged.";
const KEPT_GAMES = 40;

/** What the browser has not yet taken. It is offered again with each later write. */
const unsaved = new Map();

const isCount = (value) => Number.isFinite(value) && value >= 0;
const isRecord = (record) => isCount(record.moves) && isCount(record.time);
const isCell = (cell) => cell === null || Number.isInteger(cell) || cell.every(Number.isInteger);
const isChange = ([variable, before, after]) => Number.isInteger(variable) && isCell(before) && isCell(after);
const isGame = (game) =>
  typeof game.text === "string" &&
  typeof game.choice === "object" &&
  [game.time, game.saved].every(isCount) &&
  [...game.done, ...game.undone].every((move) => move.every(isChange));

function storedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return []; // storage is switched off, which the first write reports
  }
}

function read(key, isValid) {
  const text = unsaved.get(key) ?? (storedKeys(key).includes(key) ? localStorage.getItem(key) : null);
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
    // A record is worth more than an old game.
    const spare = !saved && each.startsWith(RECORD) ? storedKeys(GAME) : [];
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

const gameKey = (kind, text) => `${GAME}${kind}:${text}`;

export const savedGame = (kind, text) => read(gameKey(kind, text), isGame);

export const latestGame = (kind) => games(`${GAME}${kind}:`)[0]?.game;

export const saveGame = (kind, game) => write(gameKey(kind, game.text), JSON.stringify({ ...game, saved: Date.now() }));

export function forgetOldGames() {
  for (const { key } of games(GAME).slice(KEPT_GAMES)) unsaved.delete(key) || localStorage.removeItem(key);
}

const recordKey = (kind, choice) => `${RECORD}${kind}:${new URLSearchParams(Object.entries(choice).sort())}`;

export const record = (kind, choice) => read(recordKey(kind, choice), isRecord);

/** Keep the fewest moves and the least time, each by itself. Returns the names of those that were beaten. */
export function submit(kind, choice, result) {
  const best = record(kind, choice) ?? { moves: Infinity, time: Infinity };
  const beaten = ["moves", "time"].filter((name) => result[name] < best[name]);
  for (const name of beaten) best[name] = result[name];
  if (beaten.length) write(recordKey(kind, choice), JSON.stringify(best));
  return beaten;
}
