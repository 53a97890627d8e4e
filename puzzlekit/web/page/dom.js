// Making elements. A string among the children is always text, never markup.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A group of shapes that the server drew. It has escaped any text in them. */
export function drawn(markup, attributes = {}) {
  const group = svg("g", { "aria-hidden": "true", ...attributes });
  group.innerHTML = markup;
  return group;
}

export const centre = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

export const viewBox = ([left, top, right, bottom]) => `${left} ${top} ${right - left} ${bottom - top}`;

/** A name such as r1c1 keeps its case. */
export const capitalised = (text) => (/^\w\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

export const counted = (count, noun, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;
