// Which roles reach which documents of a source, for an `admin`.

import { at, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { field, filters, input, paged } from "../parts/controls.js";
import { person } from "../parts/person.js";
import { badge, documentName, page, table } from "../parts/widgets.js";
import { backToSources, sourceWith } from "./sources.js";

export async function readers({ id, query }) {
  const role = query.get("role");
  const columns = [
    [t("Document", "文件"), (reach) => [documentName(reach), " ", reach.held && badge("held")]],
    [t("Readers of each part", "各部分的读者"), (reach) => h("div.row", reach.readers.map(audience))],
    [t("Uploaded by", "上传人"), (reach) => person(reach.uploaded_by)],
  ];

  async function load({ length }) {
    const { documents, total } = await get(at`/v1/sources/${id}/documents`, { role, offset: length });
    return [documents, length + documents.length < total];
  }

  return page(
    { title: t("Who reads what", "阅读权限"), lead: (await sourceWith(id)).name, back: backToSources() },
    filters(at`/sources/${id}/readers`, field(t("Reached by the role", "按角色筛选"), input("role", { value: role }))),
    await paged(load, (found) => table(columns, found, t("No documents to show.", "没有可显示的文件。"))),
  );
}

/** A reader needs one role from each list. */
function audience(lists) {
  if (!lists.length) return badge("everyone");
  const anyOf = (roles) => roles.join(t(" or ", " 或 ")) || t("nobody", "无人");
  const bracketed = (roles) => (lists.length > 1 && roles.length > 1 ? `(${anyOf(roles)})` : anyOf(roles));
  return h("span.badge.info", lists.map(bracketed).join(t(" and ", " 且 ")));
}
