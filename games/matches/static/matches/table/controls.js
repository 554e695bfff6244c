/** The buttons round the game: coming back, pausing, the pace, banking, notices and offers. */

import { byId, dialogById, element, icon, isolate, setText, unmarked } from "../../js/dom.js";
import { duration, gettext } from "../../js/i18n.js";
import { whyItFailed } from "../../js/link/http.js";
import { setPageTimeout } from "../../js/page_lifetime.js";
import { Bank } from "./banked_slaps.js";
import { showCaption } from "./commentary.js";
import { everyoneIsHere, LosingStreaks, offers } from "./suggestions.js";
import { msUntilCoverable } from "./time_left.js";

/** @import { Link } from "../link.js" */
/** @import { Move, View } from "../types.js" */
/** @typedef {{icon: string, label: string, style?: string, spoken?: string, press: () => void}} Control */

export class Controls {
  #link;
  #bank;
  #view;
  #getNotices;
  #streaks = new LosingStreaks();
  #dismissed = new Set();
  #coverTimer = 0;

  /**
   * @param {View} view
   * @param {Pick<Link, "ask">} link
   * @param {number[]} getNotices The players who can be sent notices.
   * @param {boolean} isFirstLook
   * @param {Bank} [bank] For a screen where several people bank.
   */
  constructor(view, link, getNotices, isFirstLook, bank = new Bank(() => link)) {
    this.#link = link;
    this.#bank = bank;
    this.#view = view;
    this.#getNotices = getNotices;
    if (isFirstLook) this.#dismissed.add("live");
    byId("speed").addEventListener("change", ({ target }) => {
      const chosen = Number(/** @type {HTMLInputElement} */ (target).value);
      link.ask("speed", { bot_delay_ms: chosen }).catch((error) => showCaption(whyItFailed(error)));
    });
    this.show(view, view.moves ?? []);
  }

  /** @param {View} view @param {Move[]} moves */
  show(view, moves) {
    view.seats.forEach((seat, number) => {
      if (seat.head_start_ms !== this.#view.seats[number].head_start_ms) this.#streaks.forget(number);
    });
    this.#streaks.count(moves);
    if (view.pace !== this.#view.pace) {
      showCaption(
        view.pace === "live"
          ? gettext("The match is live again.")
          : gettext("The match now goes on over days."),
      );
      this.#dismissed.add("live");
    }
    this.#view = view;
    clearTimeout(this.#coverTimer);
    const untilCover = msUntilCoverable(view);
    if (untilCover) this.#coverTimer = setPageTimeout(() => this.#draw(), untilCover + 200);
    this.#bank.show(view);
    this.#draw();
  }

  /** @param {number[]} present */
  showPresence(present) {
    this.#view = { ...this.#view, present };
    this.#draw();
  }

  #draw() {
    const isSeated = this.#view.you !== null && this.#view.status === "playing";
    fill(byId("my-controls"), isSeated ? [...this.#mine()] : []);
    fill(byId("host-controls"), isSeated && this.#view.host === this.#view.you ? [...this.#hosts()] : []);
    this.#showSpeed();
    // Going live is offered when everyone is back, not to those who have only just chosen otherwise.
    if (!everyoneIsHere(this.#view)) this.#dismissed.delete("live");
    const all = offers(this.#view, this.#streaks);
    const offer = [...all].find(({ key }) => !this.#dismissed.has(key));
    byId("offer").hidden = !offer;
    if (!offer) return;
    const dismiss = () => {
      this.#dismissed.add(offer.key);
      this.#draw();
    };
    /** @type {Control[]} */
    const buttons = [
      { ...offer, style: "button primary", press: () => this.#ask(...offer.call) },
      { icon: "close", label: "", spoken: gettext("No, thanks"), style: "round", press: dismiss },
    ];
    fill(byId("offer"), buttons, offer.why);
  }

  #showSpeed() {
    const { you, host, pace, seats, bot_delay_ms } = this.#view;
    byId("speed").hidden = you === null || you !== host || pace !== "live" || !seats.some((seat) => seat.bot);
    // Not under a finger: the answer to an earlier choice may come after the next.
    if (dialogById("menu").open) return;
    for (const radio of byId("speed").querySelectorAll("input"))
      radio.checked = radio.value === `${bot_delay_ms}`;
  }

  /** @returns {Generator<Control>} */
  *#mine() {
    const view = this.#view;
    const primary = { icon: "play", style: "button primary" };
    if (view.seats[view.you ?? 0].covered) {
      yield { ...primary, label: gettext("I'm back"), press: () => this.#ask("resume") };
    } else if (view.paused && view.host === view.you) {
      yield { ...primary, label: gettext("Carry on"), press: () => this.#ask("pause", { paused: false }) };
    }
    if (view.pace === "live") return;
    if (view.seats.length > 2) {
      const label = this.#bank.tally;
      yield {
        icon: "palm",
        label,
        spoken: `${gettext("Get a slap ready")} ${label}`,
        press: () => this.#bank.open(),
      };
    }
    const isUnreachable =
      view.turn !== view.you && !this.#getNotices.includes(view.seats[view.turn ?? 0].player ?? 0);
    const label = isUnreachable ? gettext("No notices") : "";
    yield { icon: "bell", label, spoken: label || gettext("Notices"), press: () => this.#openNudge() };
  }

  /** @returns {Generator<Control>} */
  *#hosts() {
    const view = this.#view;
    if (view.pace === "async") {
      yield { icon: "play", label: gettext("Go live"), press: () => this.#ask("pace", { pace: "live" }) };
    } else {
      if (!view.paused) yield { icon: "pause", label: gettext("Pause"), press: () => this.#ask("pause") };
      yield {
        icon: "moon",
        label: gettext("Finish it later"),
        press: () => this.#ask("pace", { pace: "async" }),
      };
    }
    for (const [number, { name, head_start_ms }] of view.seats.entries()) {
      if (!head_start_ms) continue;
      const label = gettext("End %(name)s's head start", { name });
      yield { icon: "bolt", label, press: () => this.#ask(`seats/${number}`, { head_start_ms: 0 }) };
    }
  }

  #openNudge() {
    const { seats, you } = this.#view;
    const names = seats
      .filter((seat, number) => !seat.bot && number !== you && !this.#getNotices.includes(seat.player ?? 0))
      .map((seat) => isolate(seat.name))
      .join(", ");
    const why = names
      ? gettext("This table can send no notices to %(names)s. Send them this link when it is their turn.", {
          names,
        })
      : gettext("The others get a notice when it is their turn.");
    setText(byId("nudge-why"), why);
    const untilCover = this.#view.turn === you ? null : msUntilCoverable(this.#view);
    byId("nudge-cover").textContent = untilCover
      ? gettext("If they do not play, you can hand their seat to a bot in %(time)s.", {
          time: duration(untilCover),
        })
      : "";
    dialogById("nudge").showModal();
  }

  /** @param {string} name @param {object} [body] */
  async #ask(name, body) {
    dialogById("menu").close();
    try {
      await this.#link.ask(name, body);
    } catch (error) {
      showCaption(whyItFailed(error));
    }
  }
}

/** @type {WeakMap<Element, Control[]>} */
const shown = new WeakMap();

/**
 * Redraws only when the words change, so that neither focus nor a press in progress is lost.
 * @param {HTMLElement} place
 * @param {Control[]} controls
 * @param {string} [words]
 */
function fill(place, controls, words = "") {
  const look = JSON.stringify([words, controls.map((control) => [control.icon, control.label])]);
  shown.set(place, controls);
  if (place.dataset.look === look) return;
  place.dataset.look = look;
  const buttons = controls.map((control, number) => {
    const button = element("button", control.style ?? "button", icon(control.icon), control.label);
    if (control.spoken) button.setAttribute("aria-label", unmarked(control.spoken));
    button.addEventListener("click", () => shown.get(place)?.[number].press());
    return button;
  });
  place.replaceChildren(...(words ? [element("span", "", words)] : []), ...buttons);
}
