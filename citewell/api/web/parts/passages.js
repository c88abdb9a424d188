// Passages as a document sets them: in order, beneath their headings.

import { at } from "../lib/api.js";
import { h, marked } from "../lib/dom.js";
import { day, joined, languageOf, t } from "../lib/words.js";
import { badge } from "./widgets.js";

/** Marked with its language, so that a screen reader takes the right voice whatever the page's own. */
export function prose(text, content = text) {
  return h("p.prose", { lang: languageOf(text) }, content);
}

/** `cited` is the id of the passage to set off, and `spans` the stretches to highlight in it. */
export function passageList(passages, { cited, spans = [], level = "h2" } = {}) {
  const trail = (passage) => passage?.headings.join(" › ");
  // A clause may open with its own heading, which need not be said twice.
  const opening = ({ headings, text }) => trail({ headings: headings.filter((each) => !text.startsWith(each)) });
  return passages.map((passage, n) => [
    trail(passage) !== trail(passages[n - 1]) && opening(passage) && h(`${level}.trail`, opening(passage)),
    passage.id === cited
      ? h("div.passage.cited", { "data-reveal": true }, prose(passage.text, marked(passage.text, spans, "mark")))
      : h("div.passage", prose(passage.text)),
  ]);
}

export const spanOf = ({ start, quote }) => [start, start + [...quote].length];

export const effectiveFrom = ({ effective }) => effective && t(`from ${day(effective)}`, `${day(effective)}起`);

export function standing(edition) {
  return [badge(edition.standing), " ", joined(edition.document, effectiveFrom(edition), edition.owner)];
}

export const editionAddress = (edition, passage) =>
  at`#/documents/${edition.id}` + (passage ? at`?at=${passage.id}` : "");

/** Each series' editions, oldest first. */
export function seriesOf(editions) {
  const series = new Map();
  for (const edition of editions) {
    const key = JSON.stringify([edition.source, edition.series]);
    series.set(key, [...(series.get(key) ?? []), edition]);
  }
  return [...series.values()];
}
