// Buttons, forms and fields. Each runs once at a time, and shows a failure without losing what was typed.

import { withQuery } from "../lib/api.js";
import { fill, h, refresh } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { failure } from "./failure.js";

/** `aria-busy` stands in for `disabled`, which would throw the keyboard's focus away. */
async function once(element, work, onFailure) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    onFailure(error);
  } finally {
    element.removeAttribute("aria-busy");
  }
}

function toast(error) {
  document.querySelector(".toast")?.remove();
  const shown = h(
    "div.toast",
    failure(error),
    iconButton("close", t("Dismiss", "关闭"), () => shown.remove()),
  );
  document.querySelector("main").append(shown);
}

export function button(label, work, look = "plain") {
  const element = h(`button.button.${look}`, { type: "button", onclick: () => once(element, work, toast) }, label);
  return element;
}

export function iconButton(name, label, work) {
  return Object.assign(button(icon(name), work, "icon"), { title: label });
}

export const submit = (label) => h("button.button.primary", { type: "submit" }, label);

/** `work` is given the form's `FormData`. */
export function form(look, work, ...content) {
  const problem = h("div.slot");
  const onsubmit = (event) => {
    event.preventDefault();
    fill(problem);
    once(
      element,
      () => work(new FormData(element)),
      (error) => fill(problem, failure(error)),
    );
  };
  const element = h(`form.${look}`, { onsubmit }, content, problem);
  return element;
}

/** Goes to a view, or redraws it if that is where the page already is. */
export function go(address, query) {
  const before = location.hash;
  location.hash = withQuery(address, query);
  if (location.hash === before) refresh();
}

/** Filters live in the address, so that a result can be bookmarked and Back works. */
export function filters(address, ...fields) {
  return form("filters", (data) => go(address, Object.fromEntries(data)), fields, submit(t("Show", "查看")));
}

export const field = (label, control) => h("label.field", h("span", label), control);
export const input = (name, attributes) => h("input", { name, autocomplete: "off", ...attributes });

/** `options` is `[value, label]` for each. */
export function select(name, options, chosen) {
  return h(
    "select",
    { name },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

export function checkboxes(legend, name, options) {
  const box = ([value, label]) => h("label.check", input(name, { type: "checkbox", value }), label);
  return h("fieldset", h("legend", legend), h("div.row", options.map(box)));
}

/** Draws all that is loaded, and offers more. `load(items)` resolves to the next items and whether any are left. */
export async function paged(load, draw) {
  const items = [];
  const drawn = h("div");
  const more = button(t("Show more", "显示更多"), async () => {
    await next();
    if (more.hidden) Object.assign(drawn, { tabIndex: -1 }).focus({ preventScroll: true });
  });
  async function next() {
    const [loaded, hasMore] = await load(items);
    items.push(...loaded);
    fill(drawn, draw(items));
    more.hidden = !hasMore;
  }
  await next();
  return h("div.stack", drawn, more);
}

const AT_ONCE = 200;

/** The same, for a long list that is already here. */
export function inPages(all, draw) {
  return paged(({ length }) => [all.slice(length, length + AT_ONCE), length + AT_ONCE < all.length], draw);
}
