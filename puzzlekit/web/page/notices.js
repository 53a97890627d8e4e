// What the page says above the game: that something failed, or that it is waiting.

import { byId, capitalised, html } from "./dom.js";

/** Show a warning in place of the last one on the same topic. */
export function warn(topic, text, retry) {
  if (!retry && byId(`alert-${topic}`)?.firstChild.textContent === capitalised(text)) return;
  withdraw(topic);
  const again = () => {
    withdraw(topic);
    retry();
  };
  byId("alerts").append(
    html(
      "div",
      { id: `alert-${topic}`, class: "alert" },
      html("span", {}, capitalised(text)),
      retry && html("button", { click: again }, "Try again"),
      html("button", { click: () => withdraw(topic) }, "Dismiss"),
    ),
  );
}

export const withdraw = (topic) => byId(`alert-${topic}`)?.remove();

/** Say what is being waited for, until the returned function is called. */
export function waiting(text, cancel) {
  const note = html("div", {}, text, cancel && html("button", { click: cancel }, "Cancel"));
  const timer = setTimeout(() => byId("waiting").append(note), 200); // a quick answer needs no notice
  return () => {
    clearTimeout(timer);
    note.remove();
  };
}
