// Zooming and panning. The board grows inside a box that scrolls, so the wheel and the keyboard pan it too.

import { byId } from "./dom.js";

/** The widths of a cell, in pixels: one that is comfortable to hit, and the most that zooming gives. */
const COMFORTABLE = 30;
const LARGEST = 90;
const CELL = 40;

const middleOf = ([a, b]) => [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
const spanOf = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Zoom {
  #factor = 1;
  #fingers = null;

  constructor(board, signal) {
    this.element = board.element;
    this.stage = byId("stage");
    this.units = board.data.view[2] - board.data.view[0];
    const listen = (type, listener) => this.stage.addEventListener(type, listener, { signal, passive: false });
    listen("wheel", (event) => {
      if (!event.ctrlKey) return; // which is also how a browser reports a pinch on a touchpad
      event.preventDefault();
      this.by(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), [event.clientX, event.clientY]);
    });
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"])
      listen(type, (event) => this.#pinch(event));
  }

  /** The width of a cell on the screen. */
  get #cell() {
    return (this.element.getBoundingClientRect().width / this.units) * CELL;
  }

  get isCramped() {
    return this.#cell / this.#factor < COMFORTABLE;
  }

  /** Zoom, keeping still the point of the board that is at `[x, y]` on the screen. */
  by(ratio, point) {
    const frame = this.stage.getBoundingClientRect();
    const [x, y] = point ?? [frame.left + frame.width / 2, frame.top + frame.height / 2];
    const before = this.element.getBoundingClientRect();
    this.#factor = Math.max(1, this.#factor * Math.min(ratio, Math.max(1, LARGEST / this.#cell)));
    this.element.style.setProperty("--zoom", this.#factor);
    const after = this.element.getBoundingClientRect();
    const grown = after.width / before.width;
    this.stage.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
  }

  /** Two fingers zoom and pan the board. What the board cannot take of their movement scrolls the page. */
  #pinch(event) {
    const touches = [...event.touches];
    const [last, now] = [this.#fingers, touches.length === 2 && { middle: middleOf(touches), span: spanOf(touches) }];
    this.#fingers = now;
    if (now && event.cancelable) event.preventDefault();
    if (!last || !now || !last.span) return;
    this.by(now.span / last.span, now.middle);
    const [right, down] = [0, 1].map((axis) => last.middle[axis] - now.middle[axis]);
    const { scrollTop } = this.stage;
    this.stage.scrollBy(right, down);
    if (this.stage.scrollTop === scrollTop) scrollBy(0, down);
  }
}
