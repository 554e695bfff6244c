/**
 * Sends forms without leaving the document, one press after another, so that Deal overtakes no choice.
 * A form marked `data-in-place` is a choice, and its answer redraws the live parts.
 * One inside `data-same-page` leads to a page, which is swapped in.
 */

import { element } from "../dom.js";
import { whyItFailed } from "../link/http.js";
import { fetchPage } from "../link/pages.js";
import { setLeaving, show } from "../navigation.js";
import { addPageListener } from "../page_lifetime.js";

/** @import { Answer } from "../link/pages.js" */
/** @import { LiveParts } from "./parts.js" */
/**
 * @typedef {object} Press
 * @property {HTMLFormElement} form
 * @property {HTMLButtonElement} button
 * @property {boolean} isChoice
 * @property {() => void} [send] Set once its turn has come.
 */

/** @param {LiveParts} parts */
export function sendPressesInPlace(parts) {
  /** @type {Press[]} The first is on its way. */
  const queue = [];

  addPageListener(document, "submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
    if (event.defaultPrevented || !form.closest("[data-in-place], [data-same-page]")) return;
    event.preventDefault();
    const isChoice = "inPlace" in form.dataset;
    // A second tap may mean that the first was lost. Its form key keeps it from acting twice.
    if (!isChoice && queue.at(-1)?.button === button) return queue.at(-1)?.send?.();
    button.focus({ preventScroll: true }); // Safari does not, and a redraw holds the focused button still.
    button.classList.add("is-sending");
    if (!isChoice) setLeaving(true);
    if (queue.push({ form, button, isChoice }) === 1) parts.showAnswer(sendAll());
  });

  /** Puts each refusal under its form, and gives the last answer if that is for the live parts. */
  async function sendAll() {
    /** @type {Map<HTMLFormElement, string>} */
    const refusals = new Map();
    /** @type {Answer | undefined} */
    let last;
    let leadsToAPage = false;
    for (; queue.length; queue.shift()?.button.classList.remove("is-sending")) {
      const press = queue[0];
      // The table is not as the host believes, so they must see that before it is dealt.
      if (refusals.size && !press.isChoice) continue;
      try {
        last = await send(press);
        const refusal = last.page.querySelector("main > .notice.error")?.textContent;
        if (refusal && !press.isChoice) return void show(last);
        if (refusal) refusals.set(press.form, refusal);
        leadsToAPage = !press.isChoice;
      } catch (error) {
        refusals.set(press.form, whyItFailed(error));
      }
    }
    setLeaving(false);
    if (last && leadsToAPage && !refusals.size) return void show(last);
    for (const old of document.querySelectorAll("form > .refusal")) old.remove();
    for (const [form, words] of refusals) {
      const notice = element("p", "notice error refusal", words);
      notice.setAttribute("role", "alert");
      form.append(notice);
    }
    return last;
  }
}

/** @param {Press} press @returns {Promise<Answer>} */
function send(press) {
  const { form, button, isChoice } = press;
  const body = new FormData(form);
  if (button.name) body.set(button.name, button.value);
  // With the key, going back to an earlier choice would pass for a repeat. A choice does no harm twice.
  if (isChoice) body.delete("form_key");
  return new Promise((resolve, reject) => {
    press.send = () =>
      fetchPage(button.getAttribute("formaction") ?? form.action, body).then(resolve, reject);
    press.send();
  });
}
