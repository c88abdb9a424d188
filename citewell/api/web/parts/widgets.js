// What views are laid out with.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t, term, toneOf } from "../lib/words.js";

export const heading = (title) => h("h1", { tabindex: -1 }, title);
export const badge = (value, label = term(value)) => h(`span.badge.${toneOf(value)}`, label);
export const empty = (text) => h("p.empty", text);
export const brand = () => h("span.brand", h("img", { src: "/static/logo.svg", alt: "" }), "citewell");

/** A link's words, with a line of detail beneath. */
export const titled = (href, title, detail) => [
  h("a.title.clipped", { href }, title),
  detail && h("div.detail", detail),
];

/** `back` is the `[address, label]` of the list that this page belongs to. */
export function page({ title, lead, back, tools }, ...content) {
  return h(
    "div.page",
    h(
      "header",
      h(
        "div",
        back && h("a.back", { href: back[0] }, icon("back"), back[1]),
        heading(title),
        lead && h("p.lead", lead),
      ),
      tools && h("div.row", tools),
    ),
    content,
  );
}

/** `columns` is `[label, item => cell]` for each. On a phone every row becomes a card, and the labels go with it. */
export function table(columns, items, ifEmpty) {
  if (!items.length) return empty(ifEmpty);
  const row = (item) =>
    h(
      "tr",
      columns.map(([label, cell]) => h("td", { "data-label": label }, h("div", cell(item)))),
    );
  const head = h(
    "thead",
    h(
      "tr",
      columns.map(([label]) => h("th", { scope: "col" }, label)),
    ),
  );
  return h("table", head, h("tbody", items.map(row)));
}

/** `[label, value]` for each; those with no value are left out. */
export function facts(...pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  return h(
    "dl.facts",
    given.map(([label, value]) => h("div", h("dt", label), h("dd", value))),
  );
}

/** A name that the reader may not see comes as an opaque id. */
export function documentName({ document, hidden }) {
  return hidden ? h("span.veiled", icon("lock"), h("code", document), t("name hidden", "名称已隐藏")) : document;
}
