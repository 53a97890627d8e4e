// The front page: a tile for each installed puzzle.

import { byId, drawn, html, svg, viewBox } from "./dom.js";

function tile({ name, title, summary, view, picture }) {
  const link = html(
    "a",
    { class: "card", href: `#/${encodeURIComponent(name)}` },
    svg("svg", { viewBox: viewBox(view), "aria-hidden": "true" }, drawn(picture)),
    html("h2", {}, title),
    html("p", {}, summary.replace(/\.$/, "")),
  );
  return html("li", {}, link);
}

export function showGallery(tiles) {
  byId("view").replaceChildren(html("ul", { class: "gallery" }, ...tiles.map(tile)));
}
