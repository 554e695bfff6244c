/** Sends a form marked `data-in-place` without leaving the page, one choice after another. */

import { element } from "../dom.js";
import { whyItFailed } from "../link/http.js";
import { fetchPage } from "../link/pages.js";
import { addPageListener } from "../page_lifetime.js";

/** @import { LiveParts } from "./parts.js" */

/** @param {LiveParts} parts */
export function sendChoicesInPlace(parts) {
  /** @type {{form: HTMLFormElement, button: HTMLButtonElement}[]} The first is on its way. */
  const queue = [];
  /** @type {(() => void) | undefined} A press such as Deal, which must not overtake a choice. */
  let heldPress;

  addPageListener(document, "submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
    if ("inPlace" in form.dataset) {
      event.preventDefault();
      button.focus({ preventScroll: true }); // Safari does not, and a redraw holds the focused button still.
      button.classList.add("is-sending");
      if (queue.push({ form, button }) === 1) parts.showAnswer(sendAll());
    } else if (queue.length) {
      event.preventDefault();
      heldPress = () => form.requestSubmit(button);
    }
  });

  /** Puts each refusal under its choice, and gives the page as the last answer has it. */
  async function sendAll() {
    /** @type {Map<string, string>} By the form's id. */
    const refusals = new Map();
    /** @type {import("../link/pages.js").Answer | undefined} */
    let last;
    for (; queue.length; queue.shift()) {
      const { form, button } = queue[0];
      try {
        last = await fetchPage(form.action, bodyOf(form, button));
        const refusal = last.page.querySelector("main > .notice.error")?.textContent;
        if (refusal) refusals.set(form.id, refusal);
      } catch (error) {
        refusals.set(form.id, whyItFailed(error));
      }
      button.classList.remove("is-sending");
    }
    for (const old of document.querySelectorAll("[data-in-place] > .notice")) old.remove();
    for (const [id, words] of refusals) {
      const notice = element("p", "notice error", words);
      notice.setAttribute("role", "alert");
      document.getElementById(id)?.append(notice);
    }
    // The table is not as the host believes, so they must see that before it is dealt.
    if (!refusals.size) heldPress?.();
    heldPress = undefined;
    return last;
  }
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement} button */
function bodyOf(form, button) {
  const body = new FormData(form);
  body.set(button.name, button.value);
  // With the key, going back to an earlier choice would pass for a repeat. A choice does no harm twice.
  body.delete("form_key");
  return body;
}
