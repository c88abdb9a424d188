// One ticket and its history, for its owner or `support`.

import { at, get, post, send } from "../lib/api.js";
import { h, refresh } from "../lib/dom.js";
import { holds, session } from "../lib/session.js";
import { moment, t, term } from "../lib/words.js";
import { button, field, form, select, submit } from "../parts/controls.js";
import { prose } from "../parts/passages.js";
import { person } from "../parts/person.js";
import { badge, facts, page } from "../parts/widgets.js";
import { STATUSES } from "./tickets.js";

const byline = (author, when) => [person(author), " · ", moment(when)];

export async function ticket({ id }) {
  const shown = await get(at`/v1/tickets/${id}`);
  const change = (verb, body) => post(at`/v1/tickets/${id}/${verb}`, body).then(refresh);
  const isOwn = shown.person === session.me.name;
  const tools = isOwn &&
    shown.status !== "closed" && [
      button(shown.status === "resolved" ? t("Not fixed", "仍未解决") : t("Chase", "催办"), () => change("chase")),
      button(t("Close ticket", "关闭工单"), () => change("close")),
    ];
  const back = location.hash.startsWith("#/support")
    ? ["#/support", t("Ticket queue", "工单队列")]
    : ["#/tickets", t("My tickets", "我的工单")];
  return page(
    { title: t(`Ticket ${shown.id}`, `工单 ${shown.id}`), lead: byline(shown.person, shown.created_at), back, tools },
    h(
      "div.card.stack",
      prose(shown.summary),
      facts(
        [t("Status", "状态"), badge(shown.status)],
        [t("Urgency", "紧急程度"), badge(shown.urgency)],
        [t("Category", "类别"), term(shown.category)],
        [t("Device", "设备"), shown.device],
        [t("Place", "位置"), shown.place],
        [t("Affects", "影响范围"), term(shown.affected)],
      ),
    ),
    holds("support") && statusForm(shown),
    shown.notes.length > 0 && h("ol.timeline", shown.notes.map(note)),
    form(
      "stack",
      (data) => change("replies", { text: data.get("text") }),
      field(t("Reply", "回复"), h("textarea", { name: "text", rows: 3, required: true })),
      submit(t("Send reply", "发送回复")),
    ),
  );
}

function statusForm({ id, status }) {
  const set = (data) => send("PATCH", at`/v1/support/tickets/${id}`, Object.fromEntries(data)).then(refresh);
  const options = STATUSES.map((each) => [each, term(each)]);
  return form(
    "filters",
    set,
    field(t("New status", "新状态"), select("status", options, status)),
    submit(t("Set", "更新")),
  );
}

function note({ at: when, author, kind, text }) {
  const said = { reply: () => prose(text), status: () => badge(text), chase: () => h("p", t("Chased", "已催办")) };
  return h("li", h("p.detail", byline(author, when)), said[kind]());
}
