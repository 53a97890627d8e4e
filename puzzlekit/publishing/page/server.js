// In a published site, this takes the place of the server. It answers from what was worked out for each puzzle.

import { LampGame } from "./lamp-game.js";
import { WorkedPuzzle } from "./worked-puzzle.js";

class Refusal extends Error {}

const parts = globalThis.puzzlekitParts;
const kinds = new Map(parts.index.map((kind) => [kind.description.name, kind]));
const games = new Map();

if (!location.hash && kinds.size === 1) location.replace(`#/${encodeURIComponent([...kinds.keys()][0])}`);
document.body.classList.toggle("embedded", window !== window.top);

/** A script can be loaded from a file on the disk, which a request for data cannot. */
function loaded(id) {
  return new Promise((resolve, reject) => {
    if (parts[id]) return resolve(parts[id]);
    const onerror = () => reject(new Refusal(`the file puzzles/${id}.js of this site is missing`));
    const script = { src: `puzzles/${id}.js`, onload: () => resolve(parts[id]), onerror };
    document.head.append(Object.assign(document.createElement("script"), script));
  });
}

async function gameWith(id) {
  const part = await loaded(id);
  if (!games.has(id)) games.set(id, new (part.board.lamps ? LampGame : WorkedPuzzle)(part));
  return games.get(id);
}

/** A board of lamps differs from one of the kind's templates only in the states that its text shows. */
async function gameOf(kind, text) {
  const tidy = text.trim().replace(/\r/g, "");
  const published = kind.puzzles.find((each) => each.text.trim() === tidy);
  const template = published ?? [...kind.puzzles, ...kind.templates].find((each) => LampGame.statesIn(each, tidy));
  if (!template) throw new Refusal("that puzzle is not one of this site's");
  const game = await gameWith(template.id);
  return published ? game : game.withStates(LampGame.statesIn(template, tidy));
}

function templateFor({ templates, description }, choice) {
  const wanted = ({ name, default: usual }) => choice[name] ?? String(usual ?? false);
  const options = description.options.filter(({ name }) => name !== "id");
  const found = templates.find((each) => options.every((option) => each.options[option.name] === wanted(option)));
  if (!found) throw new Refusal("this site has no board with those options");
  return gameWith(found.id);
}

const HANDLERS = {
  describe: (kind) => kind.description,
  example: async (kind) => (await gameWith(kind.puzzles[0].id)).board,
  read: async (kind, { text }) => (await gameOf(kind, text)).board,
  edit: async (kind, { text, states }) => HANDLERS.read(kind, (await gameOf(kind, text)).withStates(states).board),
  async new(kind, { choice }) {
    if (choice.id && !kind.puzzles.some(({ id }) => id === choice.id))
      throw new Refusal("this site has no such puzzle");
    if (choice.id) return (await gameWith(choice.id)).board;
    const dealt = (await templateFor(kind, choice)).dealt(choice.difficulty, choice.seed);
    if (!dealt) throw new Refusal("that size has no board at that level");
    return dealt.board;
  },
  async levels(kind, { choice }) {
    const template = await templateFor(kind, choice);
    return { levels: kind.description.levels.filter((level) => template.dealt(level, "0")) };
  },
};

async function answer(job, body) {
  if (job === "gallery") return [...kinds.values()].map(({ tile }) => tile);
  if (job === "recognise") return { kind: body.kind };
  const kind = kinds.get(body.kind);
  if (!kind) throw new Refusal("this site has no puzzles of that kind");
  if (HANDLERS[job]) return HANDLERS[job](kind, body);
  return (await gameOf(kind, body.text))[job](new Map(body.entries), body); // judge, hint, solution or survey
}

export async function send(job, body, signal) {
  try {
    const reply = await answer(job, body);
    signal.throwIfAborted();
    return [200, reply];
  } catch (error) {
    if (signal.aborted) throw error;
    return [error instanceof Refusal ? 400 : 500, { error: error.message }];
  }
}
