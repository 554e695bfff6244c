/** Calls to the JSON API, with the login cookie. */

import { gettext } from "../i18n.js";
import { whilePageLasts } from "../page_lifetime.js";

export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * Rejects with a Refusal if the server said no, and with another error if it could not be heard.
 * @param {string} path
 * @param {{body?: object, timeoutMs?: number, stop?: AbortController}} [options] A body makes it a POST.
 */
export async function call(path, { body, timeoutMs = 8000, stop = new AbortController() } = {}) {
  const timer = setTimeout(() => stop.abort(), timeoutMs);
  try {
    const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
    const asked = fetch(`/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrf },
      body: body && JSON.stringify(body),
      signal: stop.signal,
    });
    const response = await whilePageLasts(asked);
    const answer = await whilePageLasts(response.json());
    if (!response.ok) throw new Refusal(answer.error.code, answer.error.message);
    return answer;
  } finally {
    clearTimeout(timer);
  }
}

/** Whether asking again later could help. @param {unknown} error */
export function isTemporary(error) {
  return !(error instanceof Refusal) || error.code === "unavailable";
}

/** Words for the player. @param {unknown} error */
export function whyItFailed(error) {
  return error instanceof Refusal ? error.message : gettext("No connection. Try again.");
}
