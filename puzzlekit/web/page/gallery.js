// The front page: a tile for each installed puzzle, family by family, and a box that finds one or opens a link.

import { addressOf, ask, ownAddress } from "./api.js";
import { byId, capitalised, drawn, html, svg, viewBox } from "./dom.js";

const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const isPuzzle = (text) => /[/{]/.test(text);

function tile({ name, title, summary, known_as: others, view, picture }) {
  const link = html(
    "a",
    { class: "card", href: `#/${encodeURIComponent(name)}` },
    svg("svg", { viewBox: viewBox(view), "aria-hidden": "true" }, drawn(picture)),
    html("h3", {}, title),
    ...(others.length ? [html("p", { class: "other-names" }, others.join(", "))] : []),
    html("p", {}, summary.replace(/\.$/, "")),
  );
  return html("li", { "data-names": [title, ...others].map(letters).join(" ") }, link);
}

function family(tiles) {
  const [name, about] = tiles[0].family;
  const heading = html("h2", {}, capitalised(name || "more puzzles"), " ", html("small", {}, about));
  return html("section", { class: "family" }, heading, html("ul", { class: "gallery" }, ...tiles.map(tile)));
}

function filter(text) {
  const wanted = isPuzzle(text) ? "" : letters(text);
  for (const each of document.querySelectorAll(".gallery li")) each.hidden = !each.dataset.names.includes(wanted);
  for (const each of document.querySelectorAll(".family")) each.hidden = !each.querySelector("li:not([hidden])");
  byId("none-found").hidden = Boolean(document.querySelector(".family:not([hidden])"));
}

async function open(text, signal) {
  if (!isPuzzle(text)) return text.trim() && document.querySelector(".gallery li:not([hidden]) a")?.click();
  if (ownAddress(text)) return (location.hash = ownAddress(text));
  const named = await ask("recognise", { text }, { doing: "Reading the link", signal });
  if (named) location.hash = addressOf(named.kind, text);
}

export function showGallery(tiles, signal) {
  const groups = [...Map.groupBy(tiles, (each) => each.family[0]).values()];
  const families = groups.sort((a, b) => b.length - a.length).map(family);
  byId("view").replaceChildren(byId("finder").content.cloneNode(true), ...families);
  byId("sought").addEventListener("input", (event) => filter(event.target.value));
  byId("find-form").addEventListener("submit", (event) => {
    event.preventDefault();
    open(byId("sought").value, signal);
  });
}
