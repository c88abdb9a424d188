// The frame round every view: where one can go, past conversations, and the account.

import { at, get, post } from "../lib/api.js";
import { announce, fill, h, refresh } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { isDark, prefer } from "../lib/preferences.js";
import { holds, session } from "../lib/session.js";
import { t } from "../lib/words.js";
import { button, iconButton } from "./controls.js";
import { sourcePanel } from "./source.js";
import { brand } from "./widgets.js";

const places = () => [
  ["#/", "ask", t("Ask", "提问")],
  ["#/documents", "document", t("Documents", "文件")],
  ["#/compare", "compare", t("Compare", "版本对比")],
  ["#/tickets", "ticket", t("My tickets", "我的工单")],
];

const duties = () => [
  ["#/support", "inbox", t("Ticket queue", "工单队列"), "support"],
  ["#/review", "flag", t("Review", "回答复核"), "support"],
  ["#/audit", "shield", t("Audit trail", "审计记录"), "auditor"],
  ["#/sources", "folder", t("Sources", "文件来源"), "admin"],
  ["#/tokens", "key", t("Tokens", "令牌"), "admin"],
];

export function shell() {
  const main = h("main");
  const mine = duties().filter(([, , , role]) => holds(role));
  const menu = iconButton("menu", t("Menu", "菜单"), () => showMenu(menu.getAttribute("aria-expanded") !== "true"));
  menu.id = "menu";
  const sidebar = h(
    "header.sidebar",
    h("div.masthead", brand(), menu),
    h(
      "nav",
      { "aria-label": t("Main", "主导航"), onclick: follow },
      places().map(link),
      mine.length > 0 && [h("p.caption", t("Manage", "管理")), mine.map(link)],
      h("div", { id: "recent" }),
    ),
    h(
      "div.account",
      { onclick: follow },
      link(["#/account", "person", session.me.display_name]),
      h("div.row", preferenceButtons(), iconButton("leave", t("Sign out", "退出登录"), signOut)),
    ),
  );
  const skip = button(t("Skip to content", "跳到正文"), () => main.querySelector("h1").focus(), "skip");
  listConversations(sidebar);
  menu.setAttribute("aria-expanded", "false");
  return h("div.shell", skip, sidebar, main, sourcePanel());
}

export function preferenceButtons() {
  const language = button(
    t("中文", "English"),
    () => (prefer("language", t("zh", "en")), announce("restart")),
    "quiet",
  );
  language.lang = t("zh", "en");
  return [
    language,
    iconButton("theme", t("Light or dark", "切换深浅色"), () => prefer("theme", isDark() ? "light" : "dark")),
  ];
}

const link = ([href, picture, label]) => h("a", { href }, picture && icon(picture), h("span", label));

function showMenu(isOpen) {
  document.querySelector("#menu")?.setAttribute("aria-expanded", String(isOpen));
}

/** A link to where one already is starts that view afresh. */
function follow({ target }) {
  const clicked = target.closest("a");
  if (clicked) showMenu(false);
  if (clicked?.hash === location.hash) refresh();
}

async function listConversations(sidebar = document.querySelector(".sidebar")) {
  const { conversations = [] } = await get("/v1/conversations").catch(() => ({}));
  const links = conversations.map(({ id, title }) => link([at`#/conversations/${id}`, null, title]));
  if (!sidebar) return;
  fill(sidebar.querySelector("#recent"), links.length > 0 && h("p.caption", t("Conversations", "历史对话")), links);
  markCurrent();
}

function markCurrent() {
  const here = location.hash.split("?")[0] || "#/";
  for (const each of document.querySelectorAll(".sidebar a")) {
    if (here === each.hash || here.startsWith(`${each.hash}/`)) each.setAttribute("aria-current", "page");
    else each.removeAttribute("aria-current");
  }
}

/** A fresh load leaves nothing of this person in the tab. */
async function signOut() {
  await post("/auth/logout");
  location.replace("/");
}

addEventListener("hashchange", markCurrent);
addEventListener("answered", () => listConversations());
