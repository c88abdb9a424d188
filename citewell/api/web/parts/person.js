// People by name. A company account's identity is its issuer, "#" and a subject, which tells a reader nothing.

import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { holds, session } from "../lib/session.js";
import { t } from "../lib/words.js";

const MOST_AT_ONCE = 500;
const waiting = [];

/** All who are drawn in one go are looked up in one request. Until then, or if that fails, the identity stands. */
export function person(identity) {
  if (identity === session.me.name) return session.me.display_name;
  if (!identity?.includes("#")) return identity;
  if (!["support", "auditor", "admin"].some(holds)) return t("Support", "支持人员");
  const element = h("span", { title: identity }, identity);
  if (waiting.push(element) === 1) queueMicrotask(lookUp);
  return element;
}

async function lookUp() {
  while (waiting.length) {
    const elements = waiting.splice(0, MOST_AT_ONCE);
    const { names = {} } = await post("/v1/names", { identities: elements.map(({ title }) => title) }).catch(
      () => ({}),
    );
    for (const element of elements) fill(element, names[element.title] ?? element.title);
  }
}
