// Lists of tickets: one's own, and everyone's for `support`.

import { at, get } from "../lib/api.js";
import { joined, moment, t, term } from "../lib/words.js";
import { field, filters, inPages, select } from "../parts/controls.js";
import { person } from "../parts/person.js";
import { badge, page, table, titled } from "../parts/widgets.js";

export const STATUSES = ["open", "in_progress", "resolved", "closed"];

export async function ownTickets() {
  const { tickets, handoffs } = await get("/v1/tickets");
  const all = [...tickets, ...handoffs].sort((a, b) => b.created_at.localeCompare(a.created_at));
  const none = t(
    "You have no tickets. Describe a problem under Ask to open one.",
    "您还没有工单。在“提问”中描述故障即可提交。",
  );
  return page({ title: t("My tickets", "我的工单") }, await list(all, "#/tickets", none));
}

export async function supportQueue({ query }) {
  const status = query.get("status");
  const { tickets } = await get("/v1/support/tickets", { status });
  const options = [["", t("Unfinished", "未完成")], ...STATUSES.map((each) => [each, term(each)])];
  return page(
    {
      title: t("Ticket queue", "工单队列"),
      lead: t("The urgent first, then the oldest.", "紧急的在前，其余按提交时间排列。"),
    },
    filters("/support", field(t("Status", "状态"), select("status", options, status))),
    await list(tickets, "#/support", t("The queue is empty.", "队列为空。"), [
      t("From", "提交人"),
      (ticket) => person(ticket.person),
    ]),
  );
}

function list(tickets, address, ifEmpty, ...moreColumns) {
  const detail = (ticket) =>
    joined(ticket.id, term(ticket.kind === "handoff" ? "handed_off" : ticket.category), ticket.place);
  const columns = [
    [t("Ticket", "工单"), (ticket) => titled(address + at`/${ticket.id}`, ticket.summary, detail(ticket))],
    ...moreColumns,
    [t("Urgency", "紧急程度"), ({ urgency }) => badge(urgency)],
    [t("Status", "状态"), ({ status }) => badge(status)],
    [t("Updated", "更新时间"), ({ updated_at }) => moment(updated_at)],
  ];
  return inPages(tickets, (shown) => table(columns, shown, ifEmpty));
}
