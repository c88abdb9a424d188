// What went wrong, in the page's language. The server words its errors in English.

import { h } from "../lib/dom.js";
import { languageOf, t } from "../lib/words.js";
import { page } from "./widgets.js";

const HEADLINES = {
  0: ["The server cannot be reached", "无法连接服务器"],
  401: ["You are not signed in", "登录未成功"],
  403: ["You may not do that", "您没有权限执行此操作"],
  404: ["This does not exist, or you may not read it", "内容不存在，或您无权查看"],
  413: ["That is too large", "内容过大"],
  422: ["That was not accepted", "提交的内容有误"],
  429: ["Too many requests", "请求过于频繁"],
  503: ["The service is busy", "服务繁忙"],
};

/** The next step after an error that any reader may meet. The server's own is meant for programs. */
function advice({ status, retryAfter = 5 }) {
  const wait = [`Try again in ${retryAfter} s.`, `请在 ${retryAfter} 秒后重试。`];
  return {
    0: ["Check your connection, then try again.", "请检查网络连接后重试。"],
    401: ["Sign in again, or ask an administrator.", "令牌或登录状态无效，可能已过期或被停用。请重新登录，或联系管理员。"],
    403: ["Ask an administrator for access.", "如有需要，请向管理员申请权限。"],
    404: ["Check the link, or search again.", "内容可能已更新。请检查链接，或重新检索。"],
    429: wait,
    503: wait,
  }[status];
}

function reason(error) {
  const { code, message, suggestion } = error;
  if (message && !code) return message; // The page has worded it already.
  const [english = suggestion, chinese] = advice(error) ?? [];
  const inEnglish = [message, english].filter(Boolean).join(" ");
  return t(inEnglish, chinese ?? inEnglish);
}

const headline = (error) => t(...(HEADLINES[error.status] ?? ["That did not work", "操作未成功"]));
const details = (text) => text && h("span", { lang: languageOf(text) }, text);

export function failure(error) {
  return h("div.notice.bad", { role: "alert" }, h("strong", headline(error)), h("div", details(reason(error))));
}

export function failurePage(error) {
  return page({ title: headline(error), lead: details(reason(error)), back: ["/", t("Start page", "首页")] });
}
