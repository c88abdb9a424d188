// Each source with its last sync, for an `admin`.

import { at, get, post, Refusal } from "../lib/api.js";
import { fill, h, refresh } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { count, joined, moment, t } from "../lib/words.js";
import { button } from "../parts/controls.js";
import { isUnderWay, syncProgress, syncReport } from "../parts/sync.js";
import { empty, page } from "../parts/widgets.js";

export const backToSources = () => ["#/sources", t("Sources", "文件来源")];

export async function sourceWith(id) {
  const found = (await get("/v1/sources")).sources.find((source) => String(source.id) === id);
  if (!found) throw new Refusal(404);
  return found;
}

export async function sources() {
  const cards = await Promise.all((await get("/v1/sources")).sources.map(card));
  const lead = t("An opaque id stands for any name that you may not read.", "您无权查看的名称以不透明的编号代替。");
  const none = t("No sources yet. Add one with: citewell ingest FOLDER", "暂无来源。添加方法：citewell ingest 文件夹");
  return page({ title: t("Sources", "文件来源"), lead }, cards.length ? cards : empty(none));
}

async function card({ id, name, documents, synced_at, report, job }) {
  const progress = h("div.slot");
  const follow = (running) => fill(progress, syncProgress(running, refresh));
  if (isUnderWay(job)) follow(job);
  const synced = synced_at && t(`synced ${moment(synced_at)}`, `同步于 ${moment(synced_at)}`);
  const isJobTheLatest = job && !(Date.parse(synced_at) > Date.parse(job.created_at));
  return h(
    "section.card.stack",
    h(
      "div.bar",
      h("div", h("h2", name), h("p.detail", joined(count(documents, "document", "份文件"), synced))),
      h(
        "div.row",
        h("a.button", { href: at`#/sources/${id}/readers` }, icon("lock"), t("Who reads what", "阅读权限")),
        h("a.button", { href: at`#/sources/${id}/upload` }, icon("upload"), t("Upload", "上传")),
        button(
          [icon("sync"), t("Sync now", "立即同步")],
          async () => follow(await post(at`/v1/sources/${id}/syncs`)),
          "primary",
        ),
      ),
    ),
    progress,
    await syncReport(report, isJobTheLatest && job.error),
  );
}
