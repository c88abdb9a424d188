// An answer: its text with live marks, and the sources that the marks stand for.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { joined, pageNumber, t } from "../lib/words.js";
import { effectiveFrom, prose } from "./passages.js";
import { openSource } from "./source.js";
import { badge } from "./widgets.js";

const LEAD_IN = /^[^[\n]{1,60}[:：]$/;
const NEEDS_NO_BADGE = ["answered", "small_talk", "needs_input", "needs_confirmation"];

export const placeOf = (cited) => joined(cited.document, pageNumber(cited.page), effectiveFrom(cited));

export function answerBody(answer) {
  const state = answer.withheld ? "withheld" : answer.status;
  const related = answer.related.map((passage) => ({ ...passage, passage_id: passage.id }));
  return [
    !NEEDS_NO_BADGE.includes(state) && badge(state),
    answer.text
      .split("\n\n")
      .map((paragraph) =>
        prose(paragraph, LEAD_IN.test(paragraph) ? h("strong", paragraph) : withMarks(paragraph, answer.citations)),
      ),
    sourceList(t("Sources", "出处"), answer.citations),
    sourceList(t("May be related", "可能相关"), related),
  ];
}

function withMarks(text, citations) {
  return text.split(/(\[\d+\])/).map((piece) => {
    const citation = citations.find(({ n }) => piece === `[${n}]`);
    if (!citation) return piece;
    const label = `${t("Source", "出处")} ${citation.n}: ${joined(citation.title, citation.section)}`;
    return h("button.mark", { type: "button", "aria-label": label, onclick: () => openSource(citation) }, citation.n);
  });
}

function sourceList(caption, sources) {
  const card = (source) =>
    h(
      "button.citation",
      { type: "button", onclick: () => openSource(source) },
      source.n ? h("span.mark", source.n) : icon("document"),
      h("span", h("span.title", joined(source.title, source.section)), h("span.detail", placeOf(source))),
    );
  return sources.length > 0 && h("div", h("p.caption", caption), h("div.citations", sources.map(card)));
}
