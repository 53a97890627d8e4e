// The choices for a new game. A choice maps `difficulty` and each option to its value, spelt as in an address.

import { byId, capitalised, html } from "./dom.js";

function control({ name, help, choices, switch: isSwitch }) {
  const label = name === "n" ? "Size" : capitalised(name.replaceAll("_", " "));
  if (isSwitch) {
    return html("label", { class: "switch", title: help }, html("input", { name, type: "checkbox" }), label);
  }
  const input = choices.length
    ? html("select", { name }, ...choices.map((value) => option(name, value)))
    : html("input", { name, type: "number", min: 1 });
  return html("label", { title: help }, label, input);
}

const option = (name, value) =>
  html("option", { value }, name === "n" ? `${value} × ${value}` : capitalised(`${value}`));

export class Chooser {
  constructor({ generates, levels, options }) {
    const difficulty = { name: "difficulty", choices: levels, default: levels[0] };
    const rank = (each) => (each.name === "n" ? 0 : each === difficulty ? 1 : each.switch ? 3 : 2);
    this.options = generates ? [difficulty, ...options].sort((a, b) => rank(a) - rank(b)) : [];
    byId("choices").replaceChildren(...this.options.map(control));
    byId("new").textContent = generates ? "New game" : "Play the example";
    byId("paste").open = !generates;
    this.show({});
  }

  #field = (name) => byId("chooser").elements.namedItem(name);

  /** Whatever the choice leaves out goes back to its default. */
  show(choice) {
    for (const { name, choices, switch: isSwitch, default: usual } of this.options) {
      const [field, value] = [this.#field(name), String(choice[name] ?? usual ?? choices[0] ?? "")];
      if (choices.length && ![...field.options].some((each) => each.value === value)) field.append(option(name, value));
      if (isSwitch) field.checked = value === "true";
      else field.value = value;
    }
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
