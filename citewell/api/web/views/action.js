// Where another program's confirmation link leads. Opening it writes nothing.

import { at, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { prose } from "../parts/passages.js";
import { proposalCard } from "../parts/proposal.js";
import { page } from "../parts/widgets.js";

export async function action({ id }) {
  const { summary } = await get(at`/v1/actions/${id}`);
  return page(
    {
      title: t("Proposed action", "待确认的操作"),
      lead: t("Nothing is done until you confirm.", "确认之前不会执行。"),
    },
    h("div.card.stack", prose(summary), proposalCard(id)),
  );
}
