// The box in which a question is typed. A question that fails, or outlives its session, comes back to it.

import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { session } from "../lib/session.js";
import { count, t } from "../lib/words.js";
import { form, input } from "./controls.js";

const LONGEST_QUESTION = 8000;
const drafts = new Map();

export function composer(send) {
  const key = session.me.name;
  const box = h("textarea", {
    name: "question",
    rows: 1,
    "data-focus": matchMedia("(pointer: fine)").matches,
    "aria-label": t("Your question", "您的问题"),
    placeholder: t("Ask in English or Chinese", "用中文或英文提问"),
    oninput: () => drafts.set(key, box.value),
    onkeydown(event) {
      // Enter also picks a candidate in a Chinese input method; Safari tells of that only by the key code.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
      event.preventDefault();
      element.requestSubmit();
    },
  });
  const write = (text) => drafts.set(key, (box.value = text));

  async function ask(data) {
    const question = box.value.trim();
    if (!question) return;
    const excess = [...question].length - LONGEST_QUESTION;
    if (excess > 0) {
      const message = t(`Shorten it by ${count(excess, "character")}.`, `问题过长，请删减 ${excess} 个字符。`);
      throw new Refusal(413, { message });
    }
    write("");
    await send(question, data.get("as_of")).catch((error) => {
      write(`${question}\n${box.value}`.trim());
      throw error;
    });
  }

  const element = form(
    "composer",
    ask,
    h(
      "div.box",
      box,
      h(
        "div.row",
        h("label.as-of", t("As of", "截至日期"), input("as_of", { type: "date" })),
        h("button.button.primary.icon", { type: "submit", title: t("Send", "发送") }, icon("send")),
      ),
    ),
  );
  write(drafts.get(key) ?? "");
  return { element, begin: (opening) => (write(opening), box.focus()) };
}
