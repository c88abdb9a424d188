// Draws the sign-in page or the shell, and in the shell the view that the address names.

import { get } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { applyPreferences } from "./lib/preferences.js";
import { session } from "./lib/session.js";
import { failurePage } from "./parts/failure.js";
import { shell } from "./parts/shell.js";
import { closeSource } from "./parts/source.js";
import { viewAt } from "./routes.js";
import { signIn } from "./views/sign-in.js";

let latest;
// Why the sign-in page is shown. The server names a failed company sign-in in the address.
let reason = new URLSearchParams(location.search).get("sign-in");
if (reason) history.replaceState(null, "", `/${location.hash}`);

async function start() {
  applyPreferences();
  try {
    session.me = await get("/auth/session");
    if (session.me) reason = "ended";
    document.body.replaceChildren(session.me ? shell() : await signIn(reason));
  } catch (error) {
    session.me = null;
    document.body.replaceChildren(h("main", failurePage(error)));
  }
  await (session.me ? show() : arrive(document.body));
}

async function show() {
  if (!session.me) return;
  const main = document.querySelector("main");
  closeSource();
  main.setAttribute("aria-busy", "true");
  const loading = (latest = viewAt(location.hash).catch(failurePage));
  const view = await loading;
  if (loading !== latest || !main.isConnected) return;
  main.replaceChildren(view);
  main.removeAttribute("aria-busy");
  arrive(view);
}

/** Does what a browser does when it loads a page: names the tab, and moves the scroll and the focus. */
function arrive(view) {
  const heading = view.querySelector("h1");
  document.title = `${heading.textContent} · citewell`;
  scrollTo(0, 0);
  view.querySelector("[data-reveal]")?.scrollIntoView({ block: "center" });
  (view.querySelector("[data-focus]") ?? heading).focus({ preventScroll: true });
}

addEventListener("hashchange", show);
addEventListener("refresh", show);
addEventListener("restart", start);
start();
