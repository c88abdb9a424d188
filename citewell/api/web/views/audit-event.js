// One event of the trail and, for an answer, its citations rechecked.

import { at, get, post } from "../lib/api.js";
import { fill, h, marked } from "../lib/dom.js";
import { joined, moment, t, term } from "../lib/words.js";
import { answerBody, placeOf } from "../parts/answer.js";
import { button, inPages } from "../parts/controls.js";
import { prose, spanOf } from "../parts/passages.js";
import { person } from "../parts/person.js";
import { badge, facts, page, table } from "../parts/widgets.js";
import { marksOf } from "./audit.js";

export async function auditEvent({ id }) {
  const event = await get(at`/v1/audit/events/${id}`);
  const { answer, question, passages, details } = event;
  const rechecked = h("div.stack.slot", { tabindex: -1 });
  const recheck = async () =>
    fill(rechecked, (await post(at`/v1/audit/answers/${answer.id}/recheck`)).citations.map(verdict)).focus();
  const columns = [
    [t("Drew on", "涉及文件"), ({ document }) => document],
    [t("Clause", "条款"), ({ section }) => section],
    [t("File's SHA-256", "文件的 SHA-256"), ({ revision }) => h("code", revision)],
  ];
  return page(
    {
      title: `${term(event.kind)} #${event.id}`,
      lead: [moment(event.at), " ", marksOf(event)],
      back: ["#/audit", t("Audit trail", "审计记录")],
      tools: answer?.citations.length > 0 && button(t("Recheck the citations", "复核引用"), recheck, "primary"),
    },
    rechecked,
    h(
      "div.card.answer",
      facts(
        [t("Person", "人员"), person(event.person)],
        [t("Roles", "角色"), event.roles.join(", ")],
        [t("Id", "编号"), event.ref],
      ),
      question && h("div.question", prose(question)),
      answer && answerBody(answer),
    ),
    passages.length > 0 && (await inPages(passages, (shown) => table(columns, shown))),
    h(
      "details",
      h("summary", t("Hash and details", "哈希与详情")),
      h("code.prose", JSON.stringify({ hash: event.hash, ...details }, null, 2)),
    ),
  );
}

function verdict({ citation, sound, standing, then, now }) {
  const soundness = sound
    ? badge("answered", t("Quote matches", "引文一致"))
    : badge("failed", t("Quote does not match", "引文不一致"));
  const wording = (caption, text) => h("div", h("p.caption", caption), text);
  return h(
    "section.card.stack",
    h(
      "div",
      h("h2.row", `[${citation.n}] ${joined(citation.title, citation.section)}`, soundness, badge(standing)),
      h("p.detail", placeOf(citation)),
    ),
    h(
      now ? "div.sides" : "div",
      wording(t("As cited", "引用时"), prose(then.text, marked(then.text, sound ? [spanOf(citation)] : [], "mark"))),
      now && wording(t("Today", "现在"), prose(now.text)),
    ),
  );
}
