/** The owner's page stays while a backup downloads, so it must clear the password and say what is happening. */

import { byId } from "../js/dom.js";
import { setPageTimeout } from "../js/page_lifetime.js";

const form = /** @type {HTMLFormElement} */ (byId("backup"));

form.addEventListener("submit", () => {
  byId("backup-state").hidden = false;
  // The browser reads the fields just after this event.
  setPageTimeout(() => {
    form.reset();
    form.querySelector(".errorlist")?.remove();
  }, 0);
});
