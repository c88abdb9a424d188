// Making and revoking tokens, for an `admin`.

import { at, get, post, send } from "../lib/api.js";
import { fill, h, refresh } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { moment, t } from "../lib/words.js";
import { button, checkboxes, field, form, inPages, input, submit } from "../parts/controls.js";
import { badge, page, table } from "../parts/widgets.js";

export async function tokens() {
  const [secret, list] = [h("div.slot"), h("div", await tokenTable())];

  async function create(data) {
    const wanted = { name: data.get("name"), roles: data.getAll("role"), days: Number(data.get("days")) || null };
    const shown = input("secret", { readonly: true, value: (await post("/v1/tokens", wanted)).token });
    fill(
      secret,
      h(
        "div.notice.good",
        field(t("Copy the token now. It is shown only once.", "请立即复制令牌，它只显示这一次。"), shown),
      ),
    );
    shown.focus();
    shown.select();
    fill(list, await tokenTable());
  }

  return page(
    { title: t("Tokens", "令牌"), lead: t("You can grant only roles that you hold.", "只能授予您自己拥有的角色。") },
    form(
      "card.stack",
      create,
      h(
        "div.filters",
        field(t("Name", "名称"), input("name", { required: true })),
        field(
          t("Days it lasts", "有效天数"),
          input("days", { type: "number", min: 1, placeholder: t("Default", "默认") }),
        ),
      ),
      checkboxes(
        t("Roles", "角色"),
        "role",
        session.me.roles.map((role) => [role, role]),
      ),
      submit(t("Create token", "创建令牌")),
      secret,
    ),
    list,
  );
}

async function tokenTable() {
  const columns = [
    [
      t("Name", "名称"),
      (token) => [h("span.title", token.name), " ", token.disabled && badge("failed", t("Disabled", "已停用"))],
    ],
    [t("Roles", "角色"), ({ roles }) => roles.join(", ")],
    [t("Created", "创建时间"), ({ created_at }) => moment(created_at)],
    [t("Expires", "到期时间"), ({ expires_at }) => moment(expires_at)],
    [t("Action", "操作"), (token) => button(t("Revoke", "吊销"), () => revoke(token))],
  ];
  return inPages((await get("/v1/tokens")).tokens, (shown) => table(columns, shown, t("No tokens.", "暂无令牌。")));
}

async function revoke({ id, name }) {
  if (!confirm(t(`Revoke this token of ${name}? That cannot be undone.`, `吊销 ${name} 的这个令牌？此操作不可撤销。`)))
    return;
  await send("DELETE", at`/v1/tokens/${id}`);
  refresh();
}
