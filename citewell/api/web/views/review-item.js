// One answer under review: find the clause that is right, then keep a test case or approve an FAQ entry.

import { at, get, post, Refusal } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { joined, moment, t } from "../lib/words.js";
import { answerBody, placeOf } from "../parts/answer.js";
import { button, field, form, go, input, submit } from "../parts/controls.js";
import { prose } from "../parts/passages.js";
import { page } from "../parts/widgets.js";
import { dismiss, reasonsOf } from "./review.js";

export async function reviewItem({ id }) {
  const item = (await get("/v1/review")).topics.flatMap(({ items }) => items).find((each) => each.id === id);
  if (!item) throw new Refusal(404);
  const { element: clauses, chosen } = await clausePicker(item.question);
  const decide = (decision, body) => post(at`/v1/review/${id}/${decision}`, body).then(() => go("/review"));

  function approve(data) {
    if (!chosen().length)
      throw new Refusal(422, { message: t("Tick the clauses that it rests on.", "请勾选所依据的条款。") });
    return decide("faq", { ...Object.fromEntries(data), citations: chosen().map((passage_id) => ({ passage_id })) });
  }

  function keep() {
    if (chosen().length !== 1)
      throw new Refusal(422, { message: t("Tick the one clause to cite.", "请勾选应当引用的那一条。") });
    return decide("case", { passage_id: chosen()[0] });
  }

  return page(
    {
      title: t("Review an answer", "复核回答"),
      lead: [reasonsOf(item), moment(item.at)],
      back: ["#/review", t("Review", "回答复核")],
      tools: button(t("Dismiss", "忽略"), () => dismiss(id).then(() => go("/review"))),
    },
    h(
      "div.card.answer",
      h("div.question", prose(item.question)),
      answerBody(item),
      item.comment && h("p.notice.bad", t("The asker says: ", "提问人说明："), item.comment),
    ),
    clauses,
    h(
      "div.sides",
      form(
        "card.stack",
        approve,
        h("h2", t("Approve an FAQ entry", "批准为常见问题")),
        field(t("Question", "问题"), input("question", { required: true, value: item.question })),
        field(
          t("Answer, resting on the ticked clauses", "回答（依据所勾选的条款）"),
          h("textarea", { name: "text", rows: 3, required: true }),
        ),
        submit(t("Approve", "批准")),
      ),
      form(
        "card.stack",
        keep,
        h("h2", t("Keep a test case", "保存为测试用例")),
        h("p.lead", t("citewell eval will then check this question.", "此后 citewell eval 会检验这个问题。")),
        submit(t("It should cite the ticked clause", "应当引用所勾选的条款")),
        button(t("It should stay unanswered", "应当不予回答"), () => decide("case", { refused: true })),
      ),
    ),
  );
}

/** Ticked clauses stay through a new search. */
async function clausePicker(question) {
  const found = h("div");
  const chosen = () => [...found.querySelectorAll(":checked")].map((box) => box.value);
  const choice = (passage) =>
    h(
      "label.check.choice",
      input("clause", { type: "checkbox", value: passage.id }),
      h(
        "div",
        h("span.title", joined(passage.title, passage.section)),
        " ",
        h("span.detail", placeOf(passage)),
        prose(passage.text),
      ),
    );

  async function search(query) {
    const { passages } = await post("/v1/search", { query, limit: 5, min_score: 0 });
    fill(
      found,
      [...found.querySelectorAll("label:has(:checked)")],
      passages.filter(({ id }) => !chosen().includes(id)).map(choice),
    );
  }

  await search(question);
  const words = field(t("Search the documents", "检索文件"), input("query", { required: true, value: question }));
  const searching = form("filters", (data) => search(data.get("query")), words, submit(t("Search", "检索")));
  return {
    element: h("section.card.stack", h("h2", t("Which clause answers it?", "哪一条能回答？")), searching, found),
    chosen,
  };
}
