// Mouse, pen and touch. Spots are found by distance, so that a thin line is as easy to hit as a cell.
// Nothing is entered as a press begins, since it may turn out to be a pinch or a scroll.

import { clicked, crossOf } from "./entry.js";

// In the units of the picture, where a cell is 40 wide.
const CLICK_REACH = 14;
const DRAG_REACH = 7;
const STRIDE = 5;
/** In pixels: how far a press may slip and still be a click. */
const SLIP = 7;

function distance({ box: [left, top, right, bottom], corners, at }, [x, y]) {
  // A hexagon is taken for the circle inside it, so that no two overlap.
  if (corners) return Math.max(0, Math.hypot(x - at[0], y - at[1]) - (corners[2][0] - at[0]));
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

function nearest(spots, point) {
  // Where two boxes overlap, as bridges that cross do, the one whose middle is nearer.
  const score = (spot) => distance(spot, point) + Math.hypot(spot.at[0] - point[0], spot.at[1] - point[1]) / 1000;
  const reached = spots.filter((spot) => distance(spot, point) <= (spot.kind === "cell" ? 3 : CLICK_REACH));
  return reached.sort((a, b) => score(a) - score(b))[0];
}

/** A drag takes a line only by running along it, not by crossing it or touching its end. */
function isSwept(spot, point, axis) {
  if (spot.kind === "cell") return distance(spot, point) === 0;
  const [start, end, margin] = [spot.box[axis], spot.box[axis + 2], spot.kind === "bridge" ? 0 : DRAG_REACH];
  const alongside = point[axis] >= start + margin && point[axis] <= end - margin;
  const thickness = spot.box[3 - axis] - spot.box[1 - axis];
  return alongside && thickness === 14 && distance(spot, point) <= DRAG_REACH;
}

/** One drag. Its first spot settles the value that the rest are given. */
class Stroke {
  #painted = new Set();
  #value = null;
  #entered = false;
  #axis = null;

  constructor(session, spots, start, backward) {
    Object.assign(this, { session, start, backward, last: start, redoable: session.game.undone });
    // Where a line is dragged through the cells, as in Yajilin, a cell itself is changed only by a click.
    const hasPaths = spots.some((spot) => spot.kind === "step");
    const takes = ({ palette, kind }) =>
      palette && !(hasPaths && kind === "cell") && (palette.entry === "drag" || (backward && crossOf(palette)));
    this.spots = spots.filter(takes);
  }

  get isEmpty() {
    return !this.#painted.size;
  }

  moveTo(target) {
    const [from, point] = [this.last, this.#straightened(target)];
    const [dx, dy] = [point[0] - from[0], point[1] - from[1]];
    const steps = Math.floor(Math.hypot(dx, dy) / STRIDE);
    for (let step = 0; steps && step <= steps; step++) {
      const passed = [from[0] + (dx * step) / steps, from[1] + (dy * step) / steps];
      for (const spot of this.spots) if (isSwept(spot, passed, Math.abs(dx) > Math.abs(dy) ? 0 : 1)) this.#paint(spot);
    }
    if (steps) this.last = point;
  }

  /** Where the clues are about whole rows and columns, a drag keeps to the one along which it left its first cell. */
  #straightened(point) {
    if (!this.session.game.board.straight) return point;
    const first = nearest(this.spots, this.start);
    if (!first || (this.#axis === null && distance(first, point) === 0)) return this.start;
    this.#axis ??= Math.abs(point[0] - this.start[0]) > Math.abs(point[1] - this.start[1]) ? 0 : 1;
    return this.start.with(this.#axis, point[this.#axis]);
  }

  #paint(spot) {
    const { session, backward } = this;
    if (this.#painted.has(spot) || (spot.kind === "bridge" && !this.isEmpty)) return;
    const [held, cross] = [session.game.held(spot.variable), crossOf(spot.palette)];
    const crossing = backward && cross;
    if (this.isEmpty)
      this.#value = crossing ? (held === cross.value ? null : cross.value) : clicked(session.game, spot, backward);
    this.#painted.add(spot);
    // Crossing out a run passes over what is already placed in it.
    if (crossing && held !== null && held !== cross.value) return;
    session.board.select(spot, "still");
    this.#entered = session.enter(spot.variable, this.#value, this.#entered) || this.#entered;
  }

  /** Leave no trace, not even on the list of moves to redo. */
  abandon() {
    if (!this.#entered) return;
    this.session.changed((game) => {
      game.undo();
      game.undone = this.redoable;
    });
  }
}

export function listenToPointer(board, session) {
  const { element, spots } = board;
  let press = null;

  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
    return [x, y];
  }

  function abandon() {
    press?.stroke.abandon();
    press = null;
  }

  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("mousedown", (event) => event.preventDefault()); // it would move the focus

  element.addEventListener("pointerdown", (event) => {
    const isScrolling = session.mode === "scroll" && event.pointerType === "touch";
    if (!event.isPrimary || event.button === 1 || isScrolling) return;
    const [point, backward] = [pointOf(event), event.button === 2 || event.shiftKey || session.mode === "cross"];
    press = { event, backward, spot: nearest(spots, point), stroke: new Stroke(session, spots, point, backward) };
    element.setPointerCapture(event.pointerId);
  });

  // The second finger may land anywhere on the page.
  addEventListener("pointerdown", (event) => event.isPrimary || abandon(), { signal: session.signal });
  element.addEventListener("pointercancel", abandon);

  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.event.pointerId) return;
    press.moved ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > SLIP;
    if (press.moved) press.stroke.moveTo(pointOf(event));
  });

  element.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.event.pointerId) return;
    const { spot, stroke, backward } = press;
    press = null;
    if (!spot || !stroke.isEmpty || nearest(spots, pointOf(event)) !== spot) return;
    board.select(spot, "still");
    session.activate(spot, backward);
  });
}
