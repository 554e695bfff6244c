/** Narrows a card's legal actions down to one, by asking. The choices come from `legal`, not from rules. */

import { byId, cardArt, element, icon, isolate, unmarked } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/i18n.js";
import { addPageListener } from "../../js/page_lifetime.js";
import { isLittle } from "../speech.js";
import { colorName, colorOf } from "./cards.js";
import { face } from "./faces.js";
import { bestFirst, giverIn, goodAction } from "./good_moves.js";
import { maySuggest } from "./pointer.js";

/** @import { Action, View } from "../types.js" */
/** @import { Seats } from "./seats.js" */

const CHOICES = ".pick:enabled, .choice:enabled";

export class Chooser {
  #root = byId("chooser");
  #seats;
  #onChange;
  /** @type {((choice: Action[]) => void) | undefined} */
  #answer;
  /** What is being asked, if anything. */
  question = "";
  /** @type {Action | undefined} The answer to point at. */
  guide;
  /** In the guided game, no other answer is open. */
  insists = false;
  /** @type {Action | undefined} The hand points at it, and a little player sees it lit. */
  #suggested;

  /** @param {Seats} seats @param {() => void} onChange */
  constructor(seats, onChange) {
    this.#seats = seats;
    this.#onChange = onChange;
    addPageListener(window, "keydown", (event) => {
      if (event.key === "Escape" && this.#root.querySelector(".cancel")) this.cancel();
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      const choices = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(CHOICES)]);
      const place = choices.indexOf(/** @type {HTMLElement} */ (document.activeElement));
      if (step && place >= 0) choices.at((place + step) % choices.length)?.focus();
    });
  }

  /** @param {Action[]} actions @param {View} view @returns {Promise<Action | undefined>} Nothing, if cancelled. */
  async choose(actions, view) {
    let left = withoutTwins(actions, view);
    while (left.length > 1) {
      left = await new Promise((resolve) => {
        this.#answer = resolve;
        this.#ask(left, view);
      });
    }
    return left[0];
  }

  cancel() {
    this.#finish([]);
  }

  /** @param {Action[]} offered @param {View} view */
  #ask(offered, view) {
    for (const pick of document.querySelectorAll(".pick")) pick.remove();
    this.#root.replaceChildren();
    const actions = isLittle() ? bestFirst(offered, view) : offered;
    this.#suggested = maySuggest() ? goodAction(actions, view) : undefined;
    this.#root.className = actions[0].card ? "chooser cancellable" : "chooser";
    if (actions.some((action) => action.target !== actions[0].target)) this.#askWho(actions, view);
    else if (actions[0].direction) this.#askWhichWay(actions, view);
    else this.#askColor(actions, view);
    if (actions[0].card) {
      const cancel = this.#button("cancel", [], cardArt(actions[0].card), icon("close"));
      cancel.setAttribute("aria-label", gettext("Cancel"));
      this.#root.append(cancel);
    }
    this.#root.hidden = false;
    this.#seats.clearBubbles();
    byId("hand").toggleAttribute("inert", true);
    byId("table").classList.add("is-choosing");
    /** @type {HTMLElement | null} */ (
      document.querySelector(".pick.guided, .choice.guided") ?? document.querySelector(CHOICES)
    )?.focus();
    (this.#root.querySelector(".whom.guided") ?? this.#root.querySelector(".whom.suggested"))?.scrollIntoView(
      { block: "nearest" },
    );
    this.#onChange();
  }

  /** @param {Action[]} actions @param {View} view */
  #askWho(actions, view) {
    this.question = gettext("Tap who to swap with");
    this.#root.classList.add("whom-list");
    for (const target of new Set(actions.map((action) => action.target ?? 0))) {
      const narrowed = actions.filter((action) => action.target === target);
      const onTheSeat = this.#button("pick", narrowed);
      onTheSeat.setAttribute("aria-label", unmarked(outcome(view, target)));
      this.#seats.at(target).append(onTheSeat);
      // The same choice again, with room for the whole name. The keyboard and a screen reader have the seat's.
      const { name, cards } = view.seats[target];
      const parts = [
        face(view.seats, target),
        element("span", "", isolate(name)),
        element("b", "count", `${cards}`),
      ];
      const inTheTray = this.#button("whom", narrowed, ...parts);
      inTheTray.setAttribute("aria-hidden", "true");
      inTheTray.tabIndex = -1;
      this.#root.append(inTheTray);
    }
  }

  /** @param {Action[]} actions @param {View} view */
  #askWhichWay(actions, view) {
    this.question = gettext("Which way do the hands go?");
    for (const action of actions) {
      const isLeft = action.direction === "left";
      const giver = giverIn(action, view) ?? 0;
      // Drawn as it happens at the table: the giver's cards come past this player, going that way.
      const path = [
        element(
          "span",
          "giver",
          face(view.seats, giver),
          element("b", "count", `${view.seats[giver].cards}`),
        ),
        icon("arrow"),
        face(view.seats, view.you ?? 0),
      ];
      const parts = [
        element("span", "path", ...path),
        element("span", "", isLeft ? gettext("Left") : gettext("Right")),
        element("small", "", outcome(view, giver)),
      ];
      this.#root.append(this.#button(`choice ${action.direction}`, [action], ...parts));
    }
  }

  /** @param {Action[]} actions @param {View} view */
  #askColor(actions, view) {
    const { target } = actions[0];
    this.question =
      target === undefined
        ? gettext("Pick a colour")
        : `${outcome(view, target)}. ${gettext("Pick a colour")}`;
    for (const action of actions) {
      const color = action.color ?? "";
      const held = view.hand.filter((card) => colorOf(card) === color).length;
      const whose =
        target === undefined
          ? gettext("You have %(count)s", { count: held })
          : gettext("%(name)s will have %(count)s", { name: view.seats[target].name, count: held });
      const parts = [
        icon(color),
        element("span", "", colorName(color)),
        element("span", "pips", ...Array.from({ length: Math.min(held, 8) }, () => icon(color))),
        element("small", "visually-hidden", whose),
      ];
      this.#root.append(this.#button(`choice ${color}`, [action], ...parts));
    }
  }

  /** @param {string} className @param {Action[]} choice @param {...Node} content */
  #button(className, choice, ...content) {
    const button = element("button", className, ...content);
    const isTheWay = choice.some((action) => isGuided(action, this.guide));
    button.toggleAttribute("disabled", this.insists && choice.length > 0 && !isTheWay);
    const isSuggested = this.#suggested !== undefined && choice.includes(this.#suggested);
    button.classList.toggle("guided", this.guide ? isTheWay : isSuggested && isLittle());
    button.classList.toggle("suggested", isSuggested);
    button.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
    button.addEventListener("click", () => this.#finish(choice));
    return button;
  }

  /** @param {Action[]} choice */
  #finish(choice) {
    const answer = this.#answer;
    if (!answer) return;
    this.#answer = undefined;
    this.question = "";
    for (const pick of document.querySelectorAll(".pick")) pick.remove();
    this.#root.replaceChildren();
    this.#root.hidden = true;
    byId("hand").toggleAttribute("inert", false);
    byId("table").classList.remove("is-choosing");
    this.#onChange();
    answer(choice);
  }
}

/** @param {View} view @param {number} giver */
function outcome(view, giver) {
  const { name, cards } = view.seats[giver];
  return ngettext("You get %(name)s's %(count)s card", "You get %(name)s's %(count)s cards", cards, { name });
}

/** @param {Action} action @param {Action | undefined} guide */
function isGuided(action, guide) {
  return !guide || JSON.stringify(action) === JSON.stringify(guide);
}

/** With two players, left and right come to the same thing. @param {Action[]} actions @param {View} view */
const withoutTwins = (actions, view) =>
  view.seats.length === 2 && actions[0].direction ? [actions[0]] : actions;

/** If not, a tap on it plays it. @param {string | undefined} card @param {View} view */
export const asksForAChoice = (card, view) =>
  withoutTwins(
    view.legal.filter((action) => action.card === card),
    view,
  ).length > 1;
