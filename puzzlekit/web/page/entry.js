// What a click or a key means at a spot. It depends only on the entry style and the values of the spot's layer.

/** The sprite that rules a place out, if it has one. */
export const crossOf = ({ sprites }) => sprites.find(({ look }) => look === "empty");

/** What a click leaves there. `backward` goes through the looks the other way, so it comes to the cross first. */
export function clicked(game, spot, backward) {
  const held = game.held(spot.variable);
  const { entry, sprites } = spot.palette;
  const step = backward ? -1 : 1;
  if (entry === "press") return ((held ?? 0) + step + game.board.lamps.modulus) % game.board.lamps.modulus;
  if (spot.stands !== null) return held === spot.stands ? null : spot.stands;
  // A line is switched on and off by one button, and its cross by the other.
  const isWanted = (sprite) => spot.kind === "cell" || (sprite === crossOf(spot.palette)) === backward;
  const ring = [null, ...sprites.filter(isWanted).map(({ value }) => value)];
  return ring.at((Math.max(0, ring.indexOf(held)) + step) % ring.length);
}

/** The value that some typed characters spell, if any. */
export function spelled({ sprites, least, most }, text) {
  if (!sprites.length) return /^-?\d+$/.test(text) && +text >= least && +text <= most ? +text : undefined;
  const spells = ({ look, value }) => look.toLowerCase() === text.toLowerCase() || String(value) === text;
  return (sprites.find(spells) ?? (/^[x-]$/i.test(text) ? crossOf({ sprites }) : undefined))?.value;
}

/** The pencil marks of a spot, with one of them added or taken away. */
export function pencilled(held, value) {
  const marks = new Set(Array.isArray(held) ? held : []);
  if (!marks.delete(value)) marks.add(value);
  return marks.size ? [...marks].sort((a, b) => a - b) : null;
}

const CONTROLS = {
  type: "Choose a cell and type, or use the keys under the board. Space switches pencil marks on and off.",
  cycle: "Click a cell, or press Space, to change it. A right click, Shift or Cross goes the other way.",
  drag: "Click or drag to draw, or press Space. The right button, Shift or Cross rules places out, if that helps you.",
  press: "Click a button, or press Space. A right click or Shift takes a press back.",
};

export function controls({ palettes }) {
  const styles = [...new Set(palettes.map(({ entry }) => CONTROLS[entry]))];
  return [...styles, "Arrow keys move, Ctrl+Z undoes, Ctrl+Y redoes, and ? gives a hint."].join(" ");
}
