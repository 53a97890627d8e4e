// What a click or a key means at a spot. It depends only on the entry style and the values of the spot's layer.

/** What a click leaves there. `backward` goes through the looks the other way, so it comes to the cross first. */
export function clicked(game, spot, backward) {
  const held = game.held(spot.variable);
  const { entry, sprites } = spot.palette;
  if (entry === "press") return ((held ?? 0) + 1) % game.board.lamps.modulus;
  if (spot.stands !== null) return held === spot.stands ? null : spot.stands;
  const ring = [null, ...sprites.map(({ value }) => value)];
  return ring.at((ring.indexOf(held) + (backward ? -1 : 1)) % ring.length);
}

/** The value that some typed characters spell, if any. */
export function spelled({ sprites, least, most }, text) {
  if (!sprites.length) return /^-?\d+$/.test(text) && +text >= least && +text <= most ? +text : undefined;
  const spells = ({ look, value }) => look.toLowerCase() === text.toLowerCase() || String(value) === text;
  return sprites.find(spells)?.value;
}

/** The pencil marks of a spot, with one of them added or taken away. */
export function pencilled(held, value) {
  const marks = new Set(Array.isArray(held) ? held : []);
  if (!marks.delete(value)) marks.add(value);
  return marks.size ? [...marks].sort((a, b) => a - b) : null;
}

const CONTROLS = {
  type: "Choose a cell and type, or use the keys under the board. Space switches pencil marks on and off.",
  cycle: "Click a cell, or press Space, to change it. A right click or Shift goes the other way.",
  drag: "Click or drag to draw, or press Space. A right click or Shift rules a place out; you need not mark them all.",
  press: "Click a button, or press Space.",
};

export function controls({ palettes }) {
  const styles = [...new Set(palettes.map(({ entry }) => CONTROLS[entry]))];
  return [...styles, "Arrow keys move, Ctrl+Z undoes, Ctrl+Y redoes, and ? gives a hint."].join(" ");
}
