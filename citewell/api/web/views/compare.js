// Two editions side by side, clause by clause.

import { get } from "../lib/api.js";
import { h, marked } from "../lib/dom.js";
import { joined, t, term } from "../lib/words.js";
import { field, filters, inPages, select } from "../parts/controls.js";
import { effectiveFrom, prose, seriesOf } from "../parts/passages.js";
import { badge, empty, page } from "../parts/widgets.js";

const KINDS = ["changed", "added", "removed", "renumbered"];

export async function compare({ query }) {
  const { documents } = await get("/v1/documents");
  const revised =
    seriesOf(documents)
      .find((series) => series.length > 1)
      ?.slice(-2) ?? [];
  const ids = query.get("new") ? [query.get("old"), query.get("new")] : revised.map(({ id }) => id);
  const comparison = ids[1] && (await get("/v1/diff", { old: ids[0], new: ids[1] }));
  const options = documents.map((edition) => [edition.id, joined(edition.title, edition.document)]);
  return page(
    { title: t("Compare editions", "版本对比") },
    documents.length > 1 &&
      filters(
        "/compare",
        field(t("Earlier", "旧版"), select("old", options, comparison?.old.id)),
        field(t("Later", "新版"), select("new", options, comparison?.new.id)),
      ),
    comparison
      ? await differences(comparison)
      : empty(t("No document has two editions yet.", "暂无包含多个版本的文件。")),
  );
}

async function differences({ old, new: current, changes }) {
  if (!changes.length) return empty(t("The two have the same wording.", "两个版本的内容相同。"));
  const total = (kind) => changes.filter((change) => change.kind === kind).length;
  const about = (edition) =>
    h(
      "div",
      h("span.title", edition.title),
      " ",
      badge(edition.standing),
      h("p.detail", joined(edition.document, effectiveFrom(edition))),
    );
  return [
    h(
      "div.row",
      KINDS.filter(total).map((kind) => badge(kind, `${term(kind)} ${total(kind)}`)),
    ),
    await inPages(changes, (shown) =>
      h("div.changes", h("div.sides.editions", about(old), about(current)), shown.map(row)),
    ),
  ];
}

function row(change) {
  const label = (passage) => passage && (passage.section ?? passage.headings.at(-1));
  const labels = [...new Set([change.old, change.new].map(label).filter(Boolean))].join(" → ");
  return h(
    `section.change.${change.kind}`,
    h(
      "h2.row",
      badge(change.kind),
      labels,
      change.partial && h("span.detail", t("split or merged", "拆分或合并")),
      change.figures.map((figure) => h("span.figure", `${figure.old} → ${figure.new}`)),
    ),
    h(
      "div.sides",
      side("old", t("Earlier", "旧版"), change.old, change.old_marks, "del"),
      side("new", t("Later", "新版"), change.new, change.new_marks, "ins"),
    ),
  );
}

function side(which, caption, passage, marks, tag) {
  const wording = passage
    ? prose(passage.text, marked(passage.text, marks, tag))
    : h("p.detail", t("Not in this edition", "本版无此条"));
  return h(`div.${passage ? which : "absent"}`, h("p.caption", caption), wording);
}
