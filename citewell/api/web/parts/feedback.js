// Saying whether an answer helped. A wrong one goes to the review queue.

import { at, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { button, field, form, submit } from "./controls.js";

export function feedback({ id }) {
  const element = h("div.feedback", { tabindex: -1 });

  async function give(helpful, comment = "") {
    await post(at`/v1/answers/${id}/feedback`, { helpful, comment });
    const thanks = helpful
      ? t("Thank you.", "谢谢反馈。")
      : t("Thank you. It was sent for review.", "谢谢，已提交复核。");
    fill(element, h("p.detail", thanks)).focus();
  }

  function askWhy() {
    const comment = h("textarea", { name: "comment", rows: 2, maxlength: 2000 });
    const label = t(
      "What is wrong? Reviewers will read this, without your name.",
      "哪里有误？复核人员会看到此说明，但看不到您的姓名。",
    );
    const cancel = button(t("Cancel", "取消"), () => offer().focus());
    const buttons = h("div.row", submit(t("Send for review", "提交复核")), cancel);
    fill(
      element,
      form("card.stack", () => give(false, comment.value), field(label, comment), buttons),
    );
    comment.focus();
    buttons.lastChild.scrollIntoView({ block: "nearest" });
  }

  function offer() {
    const helped = button([icon("check"), t("Helpful", "有帮助")], () => give(true), "quiet");
    return fill(element, h("div.row", helped, button([icon("flag"), t("This is wrong", "回答有误")], askWhy, "quiet")));
  }

  return offer();
}
