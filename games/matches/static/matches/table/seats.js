/** The players round the table, in playing order, with this player at the bottom. */

import { byId, cardArt, element, icon, isolate, svg } from "../../js/dom.js";
import { gettext, seconds } from "../../js/i18n.js";
import { setPageInterval, setPageTimeout } from "../../js/page_lifetime.js";
import { wobble } from "./animations.js";
import { cardCount, cardName } from "./cards.js";
import { face, labels } from "./faces.js";
import { msLeft } from "./time_left.js";

/** @import { Seat, View } from "../types.js" */

const HURRY_MS = 9000;
const BACKS_SHOWN = 16;
const MOOD_MS = 2200;
export const BUBBLE_MS = 3500;

export class Seats {
  /** @type {HTMLElement[]} */
  #places;
  /** @type {string[]} What each seat last showed, so that only changes are redrawn. */
  #drawn = [];
  #clock = 0;
  /** @type {number | undefined} When the view that the clock shows arrived. */
  #clockSetAt = -1;

  /** @param {View} view */
  constructor(view) {
    const count = view.seats.length;
    this.#places = view.seats.map((_, number) => {
      const place = element("div", "seat", element("div", "visually-hidden"));
      place.dataset.seat = String(number);
      return place;
    });
    const others = view.seats.map((_, step) => this.#places[((view.you ?? 0) + step) % count]);
    // Where several people look on, no seat is the reader's own.
    const mine = others.splice(0, view.is_shared ? 0 : 1);
    const side = others.length < 3 ? 0 : Math.max(1, Math.ceil((others.length - 3) / 2));
    byId("seat-me").replaceChildren(...mine);
    byId("seats-left").replaceChildren(...others.slice(0, side));
    byId("seats-top").replaceChildren(...others.slice(side, others.length - side));
    byId("seats-right").replaceChildren(...others.slice(others.length - side));
    byId("table").classList.toggle("crowded", others.length > 4);
    // The table and its pile are in the reader's own look, and each seat in its player's.
    wear(byId("table"), view.seats[view.you ?? view.host ?? 0]);
  }

  /** @param {number} number */
  at(number) {
    return this.#places[number];
  }

  /** @param {View} view */
  draw(view) {
    const names = labels(view.seats.map((seat) => seat.name));
    view.seats.forEach((seat, number) => {
      const place = this.#places[number];
      const isAway =
        !seat.bot && !view.present.includes(number) && view.status === "playing" && number !== view.you;
      const mark = number === view.winner && !view.won_by_stand_in ? "crown" : markOf(seat, isAway);
      place.classList.toggle("on", view.turn === number && view.phase !== "slap");
      place.classList.toggle("away", isAway);
      place.classList.toggle("last-card", seat.cards === 1);
      place.classList.toggle("two-cards", seat.cards === 2);
      place.classList.toggle("winner", number === view.winner);
      const look = JSON.stringify([seat, mark]);
      if (look === this.#drawn[number]) return;
      this.#drawn[number] = look;
      wear(place, seat);
      place.setAttribute("role", "group");
      place.setAttribute("aria-label", number === view.you && !view.is_shared ? gettext("You") : seat.name);
      // The clock, a mood, bubbles and a swap's button stay as they are, so that focus is not lost.
      const kept = place.querySelectorAll(".ring, .timer, .mood");
      for (const part of place.querySelectorAll(":scope > :not(.bubble, .pick)")) part.remove();
      place.prepend(...parts(seat, face(view.seats, number), names[number], mark));
      place.querySelector(".face")?.append(...kept);
    });
  }

  /** A ring that runs down round the face of whoever is on the clock. @param {View} view */
  showClock(view) {
    if (view.arrived_at === this.#clockSetAt) return;
    this.#clockSetAt = view.arrived_at;
    clearInterval(this.#clock);
    for (const part of document.querySelectorAll(".ring, .timer")) part.remove();
    if (view.turn === null || view.phase === "slap" || view.deadline_in_ms === null || !view.turn_seconds)
      return;
    const circle = svg("circle", { cx: "50", cy: "50", r: "46", pathLength: "1" });
    const ring = svg("svg", { class: "ring", viewBox: "0 0 100 100", "aria-hidden": "true" }, circle);
    const timer = element("b", "timer");
    this.#places[view.turn].querySelector(".face")?.append(ring, timer);
    const wholeMs = view.turn_seconds * 1000;
    // In steps, since a smooth sweep would repaint on every frame of a cheap phone.
    const step = () => {
      const leftMs = msLeft(view) ?? 0;
      circle.setAttribute("stroke-dashoffset", `${1 - leftMs / wholeMs}`);
      ring.classList.toggle("hurry", leftMs < HURRY_MS);
      timer.textContent = leftMs > 0 && leftMs < HURRY_MS ? `${Math.ceil(leftMs / 1000)}` : "";
    };
    this.#clock = setPageInterval(step, 500);
    step();
  }

  /** A winner stays happy. @param {number} number @param {"happy" | "sad" | "surprised"} mood */
  react(number, mood) {
    const place = this.#places[number];
    const look = svg(
      "svg",
      { class: `mood ${mood}`, "aria-hidden": "true" },
      svg("use", { href: `#mood-${mood}` }),
    );
    place.querySelector(".mood")?.remove();
    place.querySelector(".face")?.append(look);
    wobble(place.querySelector(".face"), mood);
    if (!place.matches(".winner")) setPageTimeout(() => look.remove(), MOOD_MS);
  }

  clearBubbles() {
    for (const note of document.querySelectorAll(".bubble, .verdict")) note.remove();
  }

  /**
   * Shows something beside a seat for a moment.
   * @param {number} number
   * @param {string} className
   * @param {...(Node | string)} content
   */
  bubble(number, className, ...content) {
    this.#places[number].querySelector(".bubble")?.remove();
    const bubble = element("span", `bubble ${className}`, ...content);
    this.#places[number].append(bubble);
    setPageTimeout(() => bubble.remove(), BUBBLE_MS);
  }
}

/** @param {HTMLElement} place @param {Seat} seat */
function wear(place, seat) {
  place.dataset.back = seat.card_back ?? "";
  place.dataset.felt = seat.table_color ?? "";
}

/** @param {Seat} seat @param {boolean} isAway */
function markOf(seat, isAway) {
  if (seat.left_at !== null) return "door";
  if (seat.bot || seat.covered) return "bot";
  return isAway ? "moon" : "";
}

/** @param {Seat} seat @param {Element} picture @param {string} name @param {string} mark */
function parts(seat, picture, name, mark) {
  const head = element("span", "face", picture);
  if (mark) {
    const badge = icon(mark);
    badge.classList.add("mark", ...(seat.bot && mark === "bot" ? ["bot"] : []));
    head.append(badge);
  }
  const shown = Math.min(seat.cards, BACKS_SHOWN);
  const backs = Array.from({ length: shown }, (_, place) => {
    const back = element("i", "");
    back.style.transform = `rotate(${(place - (shown - 1) / 2) * Math.min(20, 190 / shown)}deg)`;
    return back;
  });
  const count = element("b", "count", String(seat.cards));
  count.setAttribute("aria-hidden", "true");
  /** @type {Record<string, string>} */
  const notes = {
    bot: gettext("a bot is playing"),
    door: gettext("Left the match"),
    moon: gettext("away"),
    crown: gettext("the winner"),
  };
  const headStart =
    seat.head_start_ms && gettext("a head start of %(time)s", { time: seconds(seat.head_start_ms) });
  const spoken = [cardCount(seat.cards), seat.open_hand?.map(cardName).join(", "), notes[mark], headStart]
    .filter(Boolean)
    .join(", ");
  return [
    element("span", "backs", ...backs),
    head,
    count,
    ...(seat.wins ? [element("span", "wins", icon("crown"), `${seat.wins}`)] : []),
    ...(seat.head_start_ms
      ? [
          element(
            "span",
            "head-start",
            icon("bolt"),
            (seat.head_start_ms / 1000).toLocaleString(document.documentElement.lang),
          ),
        ]
      : []),
    element("span", /\S{9}/.test(name) ? "name long" : "name", isolate(name)),
    ...(seat.open_hand ? [element("span", "open-hand", ...seat.open_hand.map(cardArt))] : []),
    element("span", "visually-hidden", spoken),
  ];
}
