/** Sends a report without leaving the page, which may be a table in mid-game. */

import { element } from "../js/dom.js";
import { gettext } from "../js/i18n.js";
import { call, whyItFailed } from "../js/link/http.js";

export function enableReports() {
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.matches(".report")) return;
    event.preventDefault();
    const fields = new FormData(form);
    const reason = event.submitter?.getAttribute("value");
    const body = { player: Number(fields.get("player")), match: fields.get("match") || null, reason };
    const outcome = element("p", "notice");
    outcome.setAttribute("role", "status");
    form.querySelector(".notice")?.remove();
    form.append(outcome);
    try {
      await call("/reports", { body });
      outcome.textContent = gettext("Thank you. A grown-up will look at it.");
    } catch (error) {
      outcome.textContent = whyItFailed(error);
    }
    outcome.scrollIntoView({ block: "nearest" });
  });
}
