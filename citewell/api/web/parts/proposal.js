// A proposed write: the buttons while it waits, and afterwards what became of it.

import { at, get, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button } from "./controls.js";
import { failure } from "./failure.js";

const TONES = { done: "good", failed: "bad", running: "info", cancelled: "plain" };

/** Reads the state from the server, again on "recheck": a typed "yes", or another tab, may have decided it. */
export function proposalCard(id) {
  const card = h("div.proposal", { tabindex: -1, onrecheck: load });

  function load() {
    get(at`/v1/actions/${id}`).then(draw, (error) => fill(card, failure(error)));
  }

  const decide = (verb) => async () => {
    draw({ decision: await post(at`/v1/actions/${id}/${verb}`) });
    card.focus();
  };

  function draw({ expired, decision }) {
    const confirm = (label) => button(label, decide("confirm"), "primary");
    if (expired) return fill(card, h("p.notice.plain", t("This proposal has expired.", "该操作已过期。")));
    if (!decision) return fill(card, confirm(t("Confirm", "确认")), button(t("Cancel", "取消"), decide("cancel")));
    const { status, text, ticket } = decision;
    const follow =
      ticket && h("a", { href: at`#/tickets/${ticket.id}` }, t(`Follow ${ticket.id}`, `查看 ${ticket.id}`));
    const again = status === "running" && confirm(t("Check again", "再次查看"));
    return fill(card, h(`p.notice.${TONES[status]}`, text, " ", follow), again);
  }

  load();
  return card;
}
