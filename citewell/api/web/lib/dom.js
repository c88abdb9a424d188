// Builds elements. A string always becomes a text node, so no document, name or question is ever parsed as markup.

/** `h("a.button", { href }, "Open")`. The attributes are optional; empty children are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Wraps each `[start, end]` in `tag`. The server counts characters, where a string's index counts UTF-16 units. */
export function marked(text, spans, tag) {
  const characters = [...text];
  let done = 0;
  const upTo = (end) => characters.slice(done, (done = Math.max(done, end))).join("");
  return [spans.map(([start, end]) => [upTo(start), h(tag, upTo(end))]), upTo(characters.length)];
}

/** Tells the rest of the page: "refresh" redraws the view, "restart" everything, "answered" follows an answer. */
export const announce = (name) => dispatchEvent(new Event(name));
export const refresh = () => announce("refresh");
