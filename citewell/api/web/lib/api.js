// Calls the HTTP API. The session is a cookie, so no credential passes through here.

import { announce } from "./dom.js";

/** Status 0 means that no reply came. Only what the server has worded has a `code`. */
export class Refusal extends Error {
  constructor(status, { code, message, suggestion, retryAfter } = {}) {
    super(message);
    Object.assign(this, { status, code, suggestion, retryAfter });
  }
}

function unreachable() {
  throw new Refusal(0);
}

/** A template tag for addresses: each value is escaped. */
export const at = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

/** Empty values are left out, and a list repeats its name. */
export function withQuery(address, values = {}) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  const query = String(new URLSearchParams(pairs.filter(([, value]) => value || value === 0)));
  return query ? `${address}?${query}` : address;
}

export async function request(method, address, body) {
  const isFile = body instanceof Blob;
  const headers = body && { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const sending = fetch(address, { method, headers, body: isFile ? body : JSON.stringify(body) });
  const response = await sending.catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401 && !address.startsWith("/auth/")) announce("restart");
  if ([502, 504].includes(response.status)) unreachable(); // A proxy says so.
  const retryAfter = response.headers.get("Retry-After") ?? undefined;
  throw new Refusal(response.status, { ...(await response.json().catch(() => ({}))), retryAfter });
}

export async function send(method, address, body) {
  const response = await request(method, address, body);
  return response.status === 204 ? null : response.json();
}

export const get = (address, query) => send("GET", withQuery(address, query));
export const post = (address, body) => send("POST", address, body);

/** Yields `[event, data]` for each server-sent event. EventSource cannot POST. */
export async function* stream(address, body) {
  const reader = (await request("POST", address, body)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; !(chunk = await reader.read().catch(unreachable)).done;) {
    const blocks = (unread + chunk.value).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const field = (name) =>
        block
          .split("\n")
          .find((line) => line.startsWith(`${name}:`))
          ?.slice(name.length + 1);
      if (field("data")) yield [field("event").trim(), JSON.parse(field("data"))];
    }
  }
}

/** Saves the reply as a file. Unlike a link, it can show a refusal. */
export async function download(address, name) {
  const href = URL.createObjectURL(await (await request("GET", address)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
