// A cited clause in its context, beside the answer on a wide screen and over it on a narrow one.

import { at, get, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { iconButton } from "./controls.js";
import { failure } from "./failure.js";
import { editionAddress, passageList, prose, spanOf, standing } from "./passages.js";

const isWide = matchMedia("(min-width: 1100px)");
const panel = h("dialog.source", {
  "aria-labelledby": "source-title",
  onkeydown: ({ key }) => key === "Escape" && panel.close(),
});

export const sourcePanel = () => fill(panel);
export const closeSource = () => panel.close();

/** Takes a citation; without a `quote`, the passage as a whole is meant. */
export async function openSource({ passage_id, title, quote, start }) {
  const close = iconButton("close", t("Close", "关闭"), closeSource);
  const body = h("div.stack");
  panel.close();
  fill(panel, h("div.bar", h("h2", { id: "source-title" }, title), close), body);
  if (isWide.matches) panel.show();
  else panel.showModal();
  try {
    const context = await get(at`/v1/passages/${passage_id}/context`, { radius: 1 });
    const span = quote ? spanOf({ quote, start }) : null;
    const whole = h("a", { href: editionAddress(context.document, context.passage) }, t("Read it all", "阅读全文"));
    fill(body, h("p.detail", standing(context.document), " · ", whole), inContext(context, span, "h3"));
    body.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  } catch (error) {
    fill(body, failure(error), quote && h("blockquote", prose(quote)));
  }
}

export function inContext({ before, passage, after }, span, level) {
  const clauses = passageList([...before, passage, ...after], { cited: passage.id, spans: span ? [span] : [], level });
  return [h("div.excerpt", clauses), passage.page && /\.pdf$/i.test(passage.document) && printedPage(passage, span)];
}

/** The server refuses the picture of a page that holds anything this reader may not see. */
function printedPage(passage, span) {
  const src = withQuery(at`/v1/passages/${passage.id}/page`, { start: span?.[0], end: span?.[1] });
  const alt = t("The printed page, with the quote boxed", "原件页面，引文已框出");
  const onerror = () => fill(figure, h("p.detail", t("No picture of this page is available.", "无法显示该页的图片。")));
  const figure = h(
    "figure",
    h("figcaption.caption", t("In the original", "原件")),
    h("a", { href: src, target: "_blank" }, h("img", { src, alt, onerror })),
  );
  return figure;
}

isWide.addEventListener("change", closeSource);
