// Mouse, pen and touch. Spots are found by distance, so that a thin line is as easy to hit as a cell.

import { clicked } from "./entry.js";

// In the units of the picture, where a cell is 40 wide.
const CLICK_REACH = 14;
const DRAG_REACH = 7;
const STRIDE = 5;

function distance({ box: [left, top, right, bottom] }, [x, y]) {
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

export function listenToPointer(board, session) {
  const { element, spots } = board;
  // Where a line is dragged through the cells, as in Yajilin, a cell itself is changed only by a click.
  const hasPaths = spots.some((spot) => spot.kind === "step");
  const dragged = spots.filter((spot) => spot.palette?.entry === "drag" && !(hasPaths && spot.kind === "cell"));
  let stroke = null;

  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
    return [x, y];
  }

  /** The first spot of a stroke settles the value that the rest are given. */
  function paint(spot) {
    if (!stroke || stroke.painted.has(spot) || (spot.kind === "bridge" && stroke.painted.size)) return;
    if (!stroke.painted.size) stroke.value = clicked(session.game, spot, stroke.backward);
    board.select(spot, "still");
    session.enter(spot.variable, stroke.value, stroke.painted.size > 0);
    stroke.painted.add(spot);
  }

  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("mousedown", (event) => event.preventDefault()); // it would move the focus

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button === 1) return;
    const point = pointOf(event);
    const spot = nearest(spots, point);
    stroke = { spot, last: point, painted: new Set(), backward: event.button === 2 || event.shiftKey };
    element.setPointerCapture(event.pointerId);
    if (spot?.kind === "cell" && dragged.includes(spot)) paint(spot);
  });

  element.addEventListener("pointermove", (event) => {
    if (!stroke || !event.isPrimary) return;
    const [point, from] = [pointOf(event), stroke.last];
    const [dx, dy] = [point[0] - from[0], point[1] - from[1]];
    const steps = Math.floor(Math.hypot(dx, dy) / STRIDE);
    for (let step = 1; step <= steps; step++) {
      const passed = [from[0] + (dx * step) / steps, from[1] + (dy * step) / steps];
      dragged.filter((spot) => isSwept(spot, passed, Math.abs(dx) > Math.abs(dy) ? 0 : 1)).forEach(paint);
    }
    if (steps) stroke.last = point;
  });

  element.addEventListener("pointerup", (event) => {
    if (stroke?.spot && !stroke.painted.size && nearest(spots, pointOf(event)) === stroke.spot) {
      board.select(stroke.spot, "still");
      session.activate(stroke.spot, stroke.backward);
    }
    stroke = null;
  });

  element.addEventListener("pointercancel", () => (stroke = null));
}
