/** Gets a page of the site as a document, to be drawn in place of this one or of its parts. */

import { whilePageLasts } from "../page_lifetime.js";

const FETCH_WITHIN_MS = 20_000;

export class ServerError extends Error {}

/** @typedef {{page: Document, address: string | null}} Answer A form's own answer has no address to show. */

/** @param {string} address @param {FormData} [body] To post. @returns {Promise<Answer>} */
export async function fetchPage(address, body) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), FETCH_WITHIN_MS);
  try {
    const request = {
      method: body ? "POST" : "GET",
      body,
      headers: { "X-In-Place": "1" },
      signal: stop.signal,
    };
    const response = await whilePageLasts(fetch(address, request));
    if (response.status >= 500) throw new ServerError(response.statusText);
    const page = parsePage(await whilePageLasts(response.text()));
    return { page, address: body && !response.redirected ? null : response.url };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} html */
export function parsePage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // DOMParser reads a page as a browser with no scripts would.
  for (const fallback of page.querySelectorAll("noscript")) fallback.replaceChildren();
  return page;
}
