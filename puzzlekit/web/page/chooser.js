// The choices for a new game. A choice maps `difficulty` and each option to its value, spelt as in an address.
// In a published site, the option `id` names one of its puzzles.

import { ask } from "./api.js";
import { byId, capitalised, html } from "./dom.js";

/** A choice in words, such as "5 × 5, medium, torus". Options at their usual values are left out. */
export function describeChoice({ options }, { n, difficulty, id, ...rest }) {
  if (id) return `puzzle ${options[0].labels?.[id]?.split(" · ")[0] ?? ""}`.trim();
  const unusual = options.filter(({ name, default: usual }) => name in rest && rest[name] !== String(usual));
  const said = ({ name, label, switch: isSwitch }) =>
    isSwitch
      ? (rest[name] === "true" ? label : `no ${label}`)
      : (label === "with" ? `with ${rest[name]}` : `${rest[name]} ${label}`);
  return [n && `${n} × ${n}`, difficulty, ...unusual.map(said)].filter(Boolean).join(", ") || "any level";
}

function control({ name, label: words, help, choices, labels, switch: isSwitch }) {
  const label = name === "n" ? "Size" : capitalised(words);
  if (isSwitch) {
    return html("label", { class: "switch", title: help }, html("input", { name, type: "checkbox" }), label);
  }
  const input = choices.length
    ? html("select", { name }, ...choices.map((value) => option(name, value, labels?.[value])))
    : html("input", { name, type: "number", min: 1 });
  return html("label", { title: help }, label, input);
}

const option = (name, value, label) =>
  html("option", { value }, label ?? (name === "n" ? `${value} × ${value}` : capitalised(`${value}` || "none")));

export class Chooser {
  settled = null;
  #asking = null;
  #isShown = false;

  constructor({ name, generates, published, levels, options }) {
    this.kind = name;
    const difficulty = { name: "difficulty", label: "difficulty", choices: levels, default: levels[0] };
    const rank = (each) =>
      each.name === "id" ? -1 : each.name === "n" ? 0 : each === difficulty ? 1 : each.switch ? 3 : 2;
    this.options = generates
      ? [...(levels.length ? [difficulty] : []), ...options].sort((a, b) => rank(a) - rank(b))
      : [];
    byId("choices").replaceChildren(...this.options.map(control));
    byId("new").textContent = published ? "Play" : generates ? "New game" : "Play the example";
    byId("paste").open = !generates;
    this.show({});
    byId("chooser").addEventListener("change", ({ target }) => target.name === "difficulty" || this.#offerLevels());
  }

  /** Some small variants have no puzzle at some level. Until that is known, `settled` is pending. */
  #offerLevels() {
    if (!this.#field("difficulty")) return;
    this.#asking?.abort();
    const { signal } = (this.#asking = new AbortController());
    this.settled = ask("levels", { kind: this.kind, choice: this.choice }, { signal, quiet: true }).then((reply) => {
      const field = !signal.aborted && reply && byId("chooser") && this.#field("difficulty");
      if (!field) return;
      for (const each of field.options) each.disabled = !reply.levels.includes(each.value);
      if (field.selectedOptions[0]?.disabled) field.value = reply.levels[0] ?? "";
    });
  }

  #field = (name) => byId("chooser").elements.namedItem(name);

  /** In a published site, go on to the next puzzle of the list. */
  advance() {
    const list = this.#field("id");
    if (list?.value) list.selectedIndex = (list.selectedIndex + 1) % list.length;
  }

  /** Whatever the choice leaves out goes back to its default. */
  show(choice) {
    const others = () => JSON.stringify({ ...this.choice, difficulty: null });
    const before = others();
    for (const { name, choices, switch: isSwitch, default: usual } of this.options) {
      const [field, value] = [this.#field(name), String(choice[name] ?? usual ?? choices[0] ?? "")];
      if (choices.length && ![...field.options].some((each) => each.value === value)) field.append(option(name, value));
      if (isSwitch) field.checked = value === "true";
      else field.value = value;
    }
    if (this.#isShown && others() !== before) this.#offerLevels();
    this.#isShown = true;
  }

  /** Switches are left out at their defaults, where a plugin may not expect to be given them. */
  get choice() {
    const pairs = this.options.map(({ name, switch: isSwitch, default: usual }) => {
      const { checked, value } = this.#field(name);
      return [name, isSwitch ? (checked === Boolean(usual) ? "" : String(checked)) : value];
    });
    return Object.fromEntries(pairs.filter(([, value]) => value));
  }
}
