// A conversation, new or past.

import { at, get, Refusal, stream } from "../lib/api.js";
import { announce, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { day, t } from "../lib/words.js";
import { answerBody } from "../parts/answer.js";
import { composer } from "../parts/composer.js";
import { button, go } from "../parts/controls.js";
import { feedback } from "../parts/feedback.js";
import { prose } from "../parts/passages.js";
import { proposalCard } from "../parts/proposal.js";
import { heading } from "../parts/widgets.js";

const STEPS = {
  search: ["Searching the documents", "正在检索文件"],
  compare: ["Comparing editions", "正在对比版本"],
  write: ["Writing", "正在撰写"],
  check: ["Checking the sources", "正在核对出处"],
  desk: ["Asking the help desk", "正在联系服务台"],
};

export async function ask({ id }) {
  const { exchanges = [] } = id ? await get(at`/v1/conversations/${id}`) : {};
  const past = exchanges.map(({ question, answer }) => exchange(question, null, h("div.answer", whole(answer))));
  past.at(-1)?.setAttribute("data-reveal", "");
  const thread = h("div.thread", { role: "log" }, past);

  async function send(question, asOf) {
    const reply = h("div.answer", { "aria-busy": "true" });
    const shown = thread.appendChild(exchange(question, asOf, reply));
    try {
      const answer = await answerAsItComes({ question, conversation_id: id, as_of: asOf || null }, reply);
      id = answer.conversation_id;
      for (const card of thread.querySelectorAll(".proposal")) card.dispatchEvent(new Event("recheck"));
      fill(reply, whole(answer)).removeAttribute("aria-busy");
      shown.scrollIntoView();
      if (thread.isConnected) history.replaceState(null, "", at`#/conversations/${id}`);
      announce("answered");
    } catch (error) {
      shown.remove();
      throw error;
    }
  }

  const { element, begin } = composer(send);
  return h("div.conversation", welcome(begin), thread, element);
}

async function answerAsItComes(question, reply) {
  const working = (step) =>
    fill(reply, h("p.working", t(...(STEPS[step] ?? ["Reading your question", "正在理解问题"]))));
  let text = "";
  working().parentElement.scrollIntoView();
  for await (const [event, data] of stream("/v1/ask/stream", question)) {
    if (event === "progress") working(data.step);
    if (event === "text") fill(reply, prose((text += data.text)));
    if (event === "error") throw new Refusal(data.code === "unavailable" ? 503 : 500, data);
    if (event === "answer") return data;
  }
  throw new Refusal(0);
}

function exchange(question, asOf, reply) {
  const date = asOf && h("p.detail", t(`As of ${day(asOf)}`, `截至 ${day(asOf)}`));
  return h("div.exchange", h("div.question", prose(question), date), reply);
}

function whole(answer) {
  const canBeJudged = ["answered", "not_found"].includes(answer.status) && !answer.withheld;
  return [
    answerBody(answer),
    answer.agent === "compare" && sideBySide(answer.citations),
    answer.action && proposalCard(answer.action.id),
    canBeJudged && feedback(answer),
  ];
}

function sideBySide(citations) {
  const sides = [...new Map(citations.map((citation) => [citation.document, citation])).values()];
  sides.sort((a, b) => (a.effective ?? "").localeCompare(b.effective ?? ""));

  async function open() {
    const contexts = sides.map(({ passage_id }) => get(at`/v1/passages/${passage_id}/context`, { radius: 0 }));
    const [earlier, later] = await Promise.all(contexts);
    go("/compare", { old: earlier.document.id, new: later.document.id });
  }

  return sides.length === 2 && h("div", button([icon("compare"), t("See side by side", "并排查看")], open));
}

function welcome(begin) {
  const starter = (picture, label, opening) =>
    h("button.starter", { type: "button", onclick: () => begin(opening) }, icon(picture), label);
  return h(
    "div.welcome",
    heading(t("Ask the company's documents", "向公司文件提问")),
    h(
      "p.lead",
      t("Each answer cites its clause, from what you may read.", "每个回答都注明条款出处，且只来自您有权阅读的文件。"),
    ),
    h(
      "div.starters",
      starter("document", t("Look up a rule", "查询规定"), t("What is the rule on ", "请问")),
      starter("compare", t("See what changed", "了解修订"), t("What changed in ", "新旧版本有什么变化：")),
      starter("ticket", t("Report a problem", "报告故障"), t("I need to report a problem: ", "我要报修：")),
    ),
  );
}
