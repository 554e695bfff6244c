/** Preset phrases and emotes. The words come from this page's own buttons, in this reader's language. */

import { byId, dialogById } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { Refusal } from "../../js/link/http.js";
import { play } from "../sounds.js";
import { announce, showCaption } from "./commentary.js";
import { opensDialog } from "./toolbar.js";

/** @import { View } from "../types.js" */

export class Chat {
  #dialog = dialogById("phrases");
  #seats;
  #heard;

  /** @param {View} view @param {import("../link.js").Link} link @param {import("./seats.js").Seats} seats */
  constructor(view, link, seats) {
    this.#seats = seats;
    this.#heard = view.revision;
    if (view.you !== null) opensDialog("phrases");
    for (const button of this.#dialog.querySelectorAll("[data-phrase]")) {
      button.addEventListener("click", () => {
        this.#dialog.close();
        link.ask("phrases", { phrase: button.getAttribute("data-phrase") }).catch((error) => {
          if (error instanceof Refusal) showCaption(error.message);
        });
      });
    }
  }

  /** @param {View} view */
  show(view) {
    const hearsOthers = /** @type {HTMLInputElement} */ (byId("hears_phrases")).checked;
    for (const { revision, seat, phrase } of view.phrases) {
      const button = this.#dialog.querySelector(`[data-phrase="${CSS.escape(phrase)}"]`);
      // Nothing may distract a racer, or be mistaken for the cue.
      if (revision <= this.#heard || !button || view.phase === "slap" || !(hearsOthers || seat === view.you))
        continue;
      this.#seats.bubble(seat, "phrase", ...button.cloneNode(true).childNodes);
      announce(
        gettext("%(name)s says: %(words)s", { name: view.seats[seat].name, words: button.textContent ?? "" }),
      );
      play("phrase");
    }
    this.#heard = view.revision;
  }
}
