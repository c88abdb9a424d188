// Reading one edition, or one passage among its neighbours.

import { at, download, get, Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { button, paged } from "../parts/controls.js";
import { editionAddress, passageList, standing } from "../parts/passages.js";
import { inContext } from "../parts/source.js";
import { page } from "../parts/widgets.js";

const back = () => ["#/documents", t("Documents", "文件")];

export async function edition({ id, query }) {
  let about;
  const cited = query.get("at");

  /** Reads on until it has the passage that the address points at. */
  async function load(shown) {
    const loaded = [];
    const isShort = () => cited && ![...shown, ...loaded].some((each) => each.id === cited);
    let hasMore;
    do {
      const part = await get(at`/v1/documents/${id}/passages`, { offset: shown.length + loaded.length });
      about = part.document;
      loaded.push(...part.passages);
      hasMore = part.passages.length > 0 && shown.length + loaded.length < part.total;
    } while (hasMore && isShort());
    return [loaded, hasMore];
  }

  const text = await paged(load, (passages) => h("article.card.paper", passageList(passages, { cited })));
  const tools = button([icon("download"), t("Download", "下载原件")], () => saveOriginal(about));
  return page({ title: about.title, lead: standing(about), back: back(), tools }, text);
}

export async function passage({ id }) {
  const context = await get(at`/v1/passages/${id}/context`);
  const about = context.document;
  const tools = h("a.button", { href: editionAddress(about, context.passage) }, t("Read it all", "阅读全文"));
  return page(
    { title: about.title, lead: standing(about), back: back(), tools },
    h("article.card.paper.stack", inContext(context, null, "h2")),
  );
}

function saveOriginal({ id, document }) {
  return download(at`/v1/documents/${id}/file`, document.split("/").at(-1)).catch((error) => {
    const message = t("The original file is not available. Read its text here.", "无法提供原件，请在本页阅读。");
    throw error.status === 404 ? new Refusal(404, { message }) : error;
  });
}
