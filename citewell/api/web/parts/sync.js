// A sync's progress, and the report that it ends in.

import { at, get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t, term } from "../lib/words.js";
import { inPages } from "./controls.js";
import { failure } from "./failure.js";
import { badge, documentName, facts, table } from "./widgets.js";

const POLL_MS = 700;

export const isUnderWay = (job) => ["queued", "running"].includes(job?.state);

/** Follows the job for as long as it is on the page. */
export function syncProgress(job, onEnd) {
  const bar = h("progress", { value: job.progress });
  const element = h("div", h("label.field", h("span", t("Syncing", "正在同步")), bar));
  async function poll() {
    if (!element.isConnected) return;
    try {
      job = await get(at`/v1/syncs/${job.id}`);
      bar.value = job.progress;
      if (isUnderWay(job)) setTimeout(poll, POLL_MS);
      else await onEnd(job);
    } catch (error) {
      fill(element, failure(error));
    }
  }
  setTimeout(poll, POLL_MS);
  return element;
}

export async function syncReport(report, error) {
  const stopped = error && failure({ message: error });
  if (!report) return stopped;
  const notices = ["failed", "held", "doubts", "skipped"].flatMap((kind) =>
    report[kind].map((each) => ({ ...each, kind })),
  );
  const columns = [
    [t("File", "文件"), documentName],
    [t("Outcome", "结果"), ({ kind }) => badge(kind)],
    [t("Reason", "原因"), ({ reason }) => reason],
  ];
  const unsound = t("citewell.yaml is faulty, so nothing new is served.", "citewell.yaml 有误，新内容暂不提供。");
  return [
    stopped,
    !report.rules_are_sound && h("p.notice.bad", unsound),
    facts(
      ...["added", "updated", "unchanged", "removed"].map((kind) => [term(kind), report[kind]]),
      ...["failed", "held"].map((kind) => [term(kind), report[kind].length]),
    ),
    notices.length > 0 && (await inPages(notices, (shown) => table(columns, shown))),
  ];
}
