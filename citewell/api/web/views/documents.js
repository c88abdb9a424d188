// Every edition that the reader may read.

import { at, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, day, t, term } from "../lib/words.js";
import { field, filters, inPages, input } from "../parts/controls.js";
import { editionAddress, seriesOf } from "../parts/passages.js";
import { badge, page, table, titled } from "../parts/widgets.js";

const folded = (text) => text.normalize("NFKC").toLowerCase();

export async function documents({ query }) {
  const [words, asOf] = [query.get("name") ?? "", query.get("as_of")];
  const all = (await get("/v1/documents", { as_of: asOf })).documents;
  const shown = seriesOf(all)
    .flatMap((series) => series.map((edition, n) => ({ ...edition, previous: series[n - 1] })).reverse())
    .filter(({ title, document }) => folded(`${title} ${document}`).includes(folded(words.trim())));
  const changes = ({ id, previous }) =>
    previous && h("a.aside", { href: at`#/compare?old=${previous.id}&new=${id}` }, t("What changed", "查看修订"));
  const columns = [
    [t("Document", "文件"), (edition) => titled(editionAddress(edition), edition.title, edition.document)],
    [t("Kind", "类型"), ({ kind }) => term(kind)],
    [t("Owner", "负责部门"), ({ owner }) => owner],
    [t("Effective", "生效日期"), ({ effective }) => effective && day(effective)],
    [t("Standing", "状态"), (edition) => [badge(edition.standing), changes(edition)]],
  ];
  return page(
    { title: t("Documents", "文件"), lead: count(shown.length, "edition", "个版本") },
    filters(
      "/documents",
      field(t("Title or file name", "标题或文件名"), input("name", { type: "search", value: words })),
      field(t("As of", "截至日期"), input("as_of", { type: "date", value: asOf })),
    ),
    await inPages(shown, (editions) => table(columns, editions, t("No documents to show.", "没有可显示的文件。"))),
  );
}
