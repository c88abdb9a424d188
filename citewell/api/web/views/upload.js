// Uploading a file, for an `admin`: first a preview of its split, and only then the real thing.

import { at, post, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { count, joined, pageNumber, t, term } from "../lib/words.js";
import { button, checkboxes, field, form, inPages, input, submit } from "../parts/controls.js";
import { prose } from "../parts/passages.js";
import { syncProgress, syncReport } from "../parts/sync.js";
import { page, table } from "../parts/widgets.js";
import { backToSources, sourceWith } from "./sources.js";

export async function upload({ id }) {
  const outcome = h("section.stack", { tabindex: -1 });
  const path = input("path", { required: true, placeholder: "policies/travel.pdf" });
  const keepFolder = ({ target }) => (path.value = path.value.replace(/[^/]*$/, "") + (target.files[0]?.name ?? ""));
  const audiences = [
    ["", t("Whoever the folder's rules admit", "按文件夹的规则")],
    ...session.me.roles.map((role) => [role, role]),
  ];
  let edits = 0;

  async function preview(data) {
    const [roles, editsThen] = [data.getAll("role"), edits];
    const query = { path: data.get("path"), role: roles, everyone: roles.includes("") };
    const send = (more) => post(withQuery(at`/v1/sources/${id}/uploads`, { ...query, ...more }), data.get("file"));
    const shown = await split((await send({ dry_run: true })).preview, async () => publish((await send()).job));
    if (edits === editsThen) fill(outcome, shown).focus();
  }

  function publish(job) {
    const finish = async ({ report, error }) =>
      fill(
        outcome,
        h("h2", t("Uploaded. The sync reports:", "已上传，同步结果如下：")),
        await syncReport(report, error),
      );
    fill(outcome, syncProgress(job, finish)).focus();
  }

  const choices = form(
    "card.stack",
    preview,
    field(t("File", "文件"), input("file", { type: "file", required: true, onchange: keepFolder })),
    field(t("Path in the folder (a file already there is replaced)", "在文件夹中的路径（同名文件将被替换）"), path),
    checkboxes(t("Who may read it", "谁可以阅读"), "role", audiences),
    submit(t("Preview the split", "预览切分")),
  );
  // What is published must be what was previewed, so any edit takes the preview away.
  choices.addEventListener("input", ({ target }) => {
    edits += 1;
    fill(outcome);
    const excluded = target.value ? '[name=role][value=""]' : '[name=role]:not([value=""])';
    if (target.name === "role") for (const box of choices.querySelectorAll(excluded)) box.checked = false;
  });
  const lead = (await sourceWith(id)).name;
  return page({ title: t("Upload a document", "上传文件"), lead, back: backToSources() }, choices, outcome);
}

async function split({ title, kind, passages, removed, rule_faults }, publish) {
  const kept = [
    [t("Clause", "条款"), (each) => [each.section, h("p.detail", pageNumber(each.page))]],
    [t("Text", "内容"), (each) => [h("p.detail", each.headings.join(" › ")), prose(each.text)]],
    [t("Readers", "读者"), (each) => each.readers],
  ];
  const dropped = [
    [t("Left out", "已去除"), (each) => prose(each.text)],
    [t("Reason", "原因"), (each) => each.reason],
  ];
  return [
    h(
      "div.bar",
      h("div", h("h2", title), h("p.detail", joined(term(kind), count(passages.length, "passage", "个段落")))),
      button(t("Publish", "发布"), publish, "primary"),
    ),
    rule_faults.map((fault) => h("p.notice.bad", fault)),
    await inPages(passages, (shown) => table(kept, shown, t("No text was found.", "未找到文字。"))),
    removed.length > 0 && (await inPages(removed, (shown) => table(dropped, shown))),
  ];
}
