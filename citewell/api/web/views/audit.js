// Searching, exporting and verifying the trail, for an `auditor`.

import { at, get, post, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { count, joined, moment, t, term } from "../lib/words.js";
import { button, field, filters, inPages, input, paged, select } from "../parts/controls.js";
import { person } from "../parts/person.js";
import { badge, facts, page, table, titled } from "../parts/widgets.js";

const KINDS = "answer search fetch download diff list ticket action review ingest upload token sign_in audit";
const FILTERS = ["person", "document", "clause", "kind", "since", "until"];

export const marksOf = (event) =>
  [event.withheld && "withheld", event.erased && "erased"].filter(Boolean).map((each) => badge(each));

export async function audit({ query }) {
  const asked = Object.fromEntries(FILTERS.map((name) => [name, query.get(name)]));
  const typed = (label, name, type) => field(label, input(name, { type, value: asked[name] }));
  const kinds = [["", t("All", "全部")], ...KINDS.split(" ").map((kind) => [kind, term(kind)])];
  const verdict = h("div.slot", { role: "status" });
  const subject = ({ question, passages: [first] }) => question ?? (first && joined(first.document, first.section));
  const columns = [
    [
      t("Event", "事件"),
      (event) => titled(at`#/audit/${event.id}`, `${term(event.kind)} #${event.id}`, moment(event.at)),
    ],
    [t("Person", "人员"), (event) => person(event.person)],
    [t("About", "内容"), (event) => subject(event) && h("div.clipped", subject(event))],
    [t("Outcome", "结果"), (event) => [event.answer && [badge(event.answer.status), " "], marksOf(event)]],
  ];

  async function load(shown) {
    const { events, next } = await get("/v1/audit/events", { ...asked, before: shown.at(-1)?.id });
    return [events, next !== null];
  }

  const tools = [
    h(
      "a.button",
      { href: withQuery("/v1/audit/export", { ...asked, format: "csv" }) },
      icon("download"),
      t("Export CSV", "导出 CSV"),
    ),
    button(
      [icon("shield"), t("Verify the trail", "校验记录")],
      async () => fill(verdict, await verification()),
      "primary",
    ),
  ];
  return page(
    {
      title: t("Audit trail", "审计记录"),
      lead: t("Text that you may not read is withheld.", "您无权阅读的内容不予显示。"),
      tools,
    },
    verdict,
    filters(
      "/audit",
      typed(t("Person", "人员"), "person"),
      typed(t("Document path", "文件路径"), "document"),
      typed(t("Clause", "条款"), "clause"),
      field(t("Kind", "类型"), select("kind", kinds, asked.kind)),
      typed(t("From (UTC)", "起始（UTC）"), "since", "date"),
      typed(t("To (UTC)", "截止（UTC）"), "until", "date"),
    ),
    await paged(load, (events) => table(columns, events, t("No events match.", "没有符合条件的记录。"))),
  );
}

async function verification() {
  const found = await post("/v1/audit/verify");
  const columns = [
    [t("Problem", "问题"), ({ message }) => message],
    [t("Event", "事件"), ({ event }) => event],
  ];
  return h(
    "div.card.stack",
    found.problem_count
      ? [
          h("p.notice.bad", count(found.problem_count, "problem", "处问题")),
          await inPages(found.problems, (shown) => table(columns, shown)),
        ]
      : h("p.notice.good", t("The chain and every quote are intact.", "记录链和全部引文均完好。")),
    facts(
      [t("Events", "事件"), found.events],
      [t("Answers", "回答"), found.answers],
      [t("Citations", "引用"), found.citations],
      [t("Cited clauses since changed", "引用后已变更"), found.changed_count],
      [t("Head, to keep elsewhere", "链头（请另行保存）"), h("code", found.head)],
    ),
  );
}
