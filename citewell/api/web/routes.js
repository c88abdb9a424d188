// Which view each address shows. A view takes the address's id and query, and resolves to an element.

import { Refusal } from "./lib/api.js";
import { account } from "./views/account.js";
import { action } from "./views/action.js";
import { ask } from "./views/ask.js";
import { audit } from "./views/audit.js";
import { auditEvent } from "./views/audit-event.js";
import { compare } from "./views/compare.js";
import { edition, passage } from "./views/document.js";
import { documents } from "./views/documents.js";
import { readers } from "./views/readers.js";
import { review } from "./views/review.js";
import { reviewItem } from "./views/review-item.js";
import { sources } from "./views/sources.js";
import { ticket } from "./views/ticket.js";
import { ownTickets, supportQueue } from "./views/tickets.js";
import { tokens } from "./views/tokens.js";
import { upload } from "./views/upload.js";

const VIEWS = {
  "/": ask,
  "/conversations/ID": ask,
  "/documents": documents,
  "/documents/ID": edition,
  "/passages/ID": passage,
  "/compare": compare,
  "/actions/ID": action,
  "/tickets": ownTickets,
  "/tickets/ID": ticket,
  "/support": supportQueue,
  "/support/ID": ticket,
  "/review": review,
  "/review/ID": reviewItem,
  "/audit": audit,
  "/audit/ID": auditEvent,
  "/sources": sources,
  "/sources/ID/readers": readers,
  "/sources/ID/upload": upload,
  "/tokens": tokens,
  "/account": account,
};

// An id goes into the path of a request, so it is never only dots.
const ID = "((?!\\.+(?:/|$))[^/]+)";

export async function viewAt(hash) {
  const [path, search] = hash.slice(1).split("?");
  for (const [pattern, view] of Object.entries(VIEWS)) {
    const found = decodeURIComponent(path || "/").match(`^${pattern.replace("ID", ID)}$`);
    if (found) return view({ id: found[1], query: new URLSearchParams(search) });
  }
  throw new Refusal(404);
}
