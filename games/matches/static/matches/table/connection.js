/** Shows how good the table's line is. */

import { byId } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";

/** @param {"socket" | "polling" | "lost"} state */
export function showConnection(state) {
  const words = { socket: "", polling: gettext("Slow connection"), lost: gettext("Reconnecting…") }[state];
  byId("table").dataset.link = state;
  if (byId("connection").textContent !== words) byId("connection").textContent = words;
}
