// The review queue by topic, sudden rises and the approved FAQ entries, for `support`.

import { at, download, get, post, send } from "../lib/api.js";
import { h, refresh } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { count, day, joined, moment, t } from "../lib/words.js";
import { button, inPages } from "../parts/controls.js";
import { prose } from "../parts/passages.js";
import { person } from "../parts/person.js";
import { badge, empty, page, table, titled } from "../parts/widgets.js";

export const reasonsOf = (item) => item.reasons.map((reason) => [badge(reason), " "]);
export const dismiss = (id) => post(at`/v1/review/${id}/dismiss`);

export async function review() {
  const [{ rises, topics }, { entries }] = await Promise.all([get("/v1/review"), get("/v1/review/faq")]);
  const saveCases = () => download("/v1/review/cases", "cases.yaml");
  return page(
    {
      title: t("Review", "回答复核"),
      lead: t(
        "Unanswered, doubtful and disliked answers, the most asked topic first.",
        "未能回答、把握不足和被指有误的问题，问得最多的话题在前。",
      ),
      tools: button([icon("download"), t("Test cases", "测试用例")], saveCases),
    },
    rises.map(rise),
    topics.length
      ? await inPages(topics, (shown) => h("div.stack", shown.map(topic)))
      : empty(t("Nothing to review.", "没有待复核的回答。")),
    entries.length > 0 && [h("h2", t("Approved FAQ entries", "已批准的常见问题")), await inPages(entries, faqTable)],
  );
}

function rise({ id, day: when, title, people, usual }) {
  const figures = t(
    `${people} people on ${day(when)}, against ${usual.toFixed(1)} a day`,
    `${day(when)}有 ${people} 人问到，平时每天 ${usual.toFixed(1)} 人`,
  );
  return h(
    "div.notice.warn.bar",
    h("div", h("strong", t("Sudden rise: ", "突增："), title), h("div", figures)),
    button(t("Dismiss", "忽略"), () => dismiss(id).then(refresh)),
  );
}

function topic({ title, items }) {
  const line = (item) =>
    h(
      "li.bar",
      h("div", titled(at`#/review/${item.id}`, item.question, joined(moment(item.at), item.comment))),
      h("div", reasonsOf(item)),
    );
  return h(
    "section.card",
    items.length > 1 && h("h2.row", h("span.clipped", title), badge("", count(items.length, "question", "个问题"))),
    h("ul.items", items.map(line)),
  );
}

function faqTable(entries) {
  const withdraw = ({ id }) =>
    confirm(t("Withdraw this entry?", "撤下这一条？")) && send("DELETE", at`/v1/review/faq/${id}`).then(refresh);
  const state = ({ answering }) =>
    answering ? badge("in_force") : badge("superseded", t("Its source changed", "出处已变更"));
  const cited = (entry) =>
    entry.passage_ids.map((id, n) => h("a.aside", { href: at`#/passages/${id}` }, `${t("Source", "出处")} ${n + 1}`));
  const columns = [
    [t("Entry", "条目"), (entry) => [h("p.title", entry.question), prose(entry.text, [entry.text, cited(entry)])]],
    [t("Approved", "批准"), (entry) => [person(entry.approved_by), h("p.detail", moment(entry.approved_at))]],
    [t("Standing", "状态"), state],
    [t("Action", "操作"), (entry) => button(t("Withdraw", "撤下"), () => withdraw(entry))],
  ];
  return table(columns, entries);
}
