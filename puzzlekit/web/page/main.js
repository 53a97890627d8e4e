// From the address to a page: `#/` is the gallery, and `#/NAME?...` a game.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { showGallery } from "./gallery.js";
import { withdraw } from "./notices.js";
import { PuzzlePage } from "./puzzle-page.js";

let visit = null;

function entitle(title) {
  byId("title").textContent = title;
  document.title = `${title} · ${document.querySelector(".brand").textContent}`;
}

async function route() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  const name = new URLSearchParams(`name=${path}`).get("name"); // decodeURIComponent would throw on a stray %
  const options = { doing: "Loading", signal, retry: route, cancellable: false };
  withdraw("request");
  byId("view").replaceChildren();
  const reply = await (name ? ask("describe", { kind: name }, options) : ask("gallery", {}, options));
  if (!reply) return;
  entitle(reply.title ?? "Choose a puzzle");
  if (name) await new PuzzlePage(reply, signal).open(Object.fromEntries(new URLSearchParams(query)));
  else showGallery(reply, signal);
}

addEventListener("hashchange", () => {
  byId("title").focus();
  route();
});
// The board moves the focus by script, so the browser cannot tell whether to show it.
addEventListener("keydown", () => document.body.classList.add("keyed"), true);
addEventListener("pointerdown", () => document.body.classList.remove("keyed"), true);
route();
