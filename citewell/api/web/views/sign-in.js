// Signing in, with the company's account if that is set up, or with a token.

import { get, post, withQuery } from "../lib/api.js";
import { announce, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { field, form, input, submit } from "../parts/controls.js";
import { preferenceButtons } from "../parts/shell.js";
import { brand, heading } from "../parts/widgets.js";

const NOTICES = new Map([
  ["ended", ["Your session has ended. Sign in again.", "登录已失效，请重新登录。"]],
  ["expired", ["That sign-in took too long, or began in another browser. Try again.", "登录已超时，或不是在此浏览器中发起的。请重试。"]],
  ["refused", ["Your company account was refused. Try again, or ask an administrator.", "公司账号登录被拒绝。请重试，或联系管理员。"]],
  ["unavailable", ["Company sign-in cannot be reached. Try again soon.", "暂时无法使用公司账号登录，请稍后重试。"]],
]);

export async function signIn(reason) {
  const { oidc } = await get("/auth/options");
  const company = withQuery("/auth/login", { next: `/${location.hash}` });

  async function withToken(data) {
    await post("/auth/token-session", { token: data.get("token") });
    announce("restart");
  }

  return h(
    "main.sign-in",
    h(
      "div.card.stack",
      brand(),
      h(
        "div",
        heading(t("Sign in", "登录")),
        h("p.lead", t("Cited answers from your documents.", "回答有出处，来自公司文件。")),
      ),
      NOTICES.has(reason) && h("p.notice.warn", t(...NOTICES.get(reason))),
      oidc && [
        h("a.button.primary", { href: company }, t("Use your company account", "使用公司账号登录")),
        h("p.caption", t("or", "或")),
      ],
      form(
        "stack",
        withToken,
        field(t("Access token", "访问令牌"), input("token", { type: "password", required: true, "data-focus": !oidc })),
        submit(t("Sign in", "登录")),
      ),
      h("p.detail", t("An administrator can give you a token.", "令牌可向管理员申请。")),
    ),
    h("div.row", preferenceButtons()),
  );
}
