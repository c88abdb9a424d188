// The person's roles, and what is remembered about them.

import { at, get, send } from "../lib/api.js";
import { h, refresh } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { t, term } from "../lib/words.js";
import { button } from "../parts/controls.js";
import { page, table } from "../parts/widgets.js";

export async function account() {
  const { facts } = await get("/v1/memory");
  const roles = session.me.roles.join(", ") || t("none", "无");
  const forget = (kind) => send("DELETE", at`/v1/memory/${kind}`).then(refresh);
  const columns = [
    [t("About", "类别"), ({ kind }) => term(kind)],
    [t("You said", "内容"), ({ value }) => value],
    [t("Action", "操作"), ({ kind }) => button(t("Forget", "删除"), () => forget(kind))],
  ];
  return page(
    { title: session.me.display_name, lead: t(`Roles: ${roles}`, `角色：${roles}`) },
    h("h2", t("Remembered about you", "已记住的信息")),
    table(
      columns,
      facts,
      t(
        "Nothing. Say your office, grade or device and answers will take it into account.",
        "暂无。告知办公地点、职级或设备后，回答会参考这些信息。",
      ),
    ),
  );
}
