/** Small helpers for building the page. Text only ever goes in as text. */

import { forThisPage, setPageTimeout } from "./page_lifetime.js";

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** Reads what the server put in the page with `json_script`. @param {string} id */
export function pageData(id) {
  return JSON.parse(byId(id).textContent ?? "null");
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.map((child) => (typeof child === "string" ? withNames(child) : child)));
  return made;
}

/** Marks a name in a sentence, with Unicode's isolate. @param {string} name */
export const isolate = (name) => `\u2068${name}\u2069`;

/** For an attribute, which can hold no element. @param {string} sentence */
export const unmarked = (sentence) => sentence.replace(/[\u2068\u2069]/g, "");

/** @param {Element} place @param {string} sentence It may hold marked names. */
export function setText(place, sentence) {
  place.replaceChildren(withNames(sentence));
}

/** A browser must not translate a name, and its direction is its own. @param {string} sentence */
function withNames(sentence) {
  const parts = sentence.split(/\u2068(.*?)\u2069/);
  if (parts.length === 1) return sentence;
  const whole = document.createElement("span"); // One piece, or a flex box would pull the words apart.
  for (const [place, part] of parts.entries()) {
    if (place % 2 === 0) whole.append(part);
    else whole.append(Object.assign(document.createElement("bdi"), { translate: false, textContent: part }));
  }
  return whole;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Node} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} className @param {string} symbol */
function art(className, symbol) {
  return svg("svg", { class: className, "aria-hidden": "true" }, svg("use", { href: `#${symbol}` }));
}

/** @param {string} code A card's code, or "back". */
export const cardArt = (code) =>
  code === "back" ? element("span", "card back") : art("card", `card-${code}`);
/** @param {string} face Such as "fox" or "fox-blue-hat". */
export function avatar(face) {
  const [animal, color, accessory] = face.split("-");
  const drawing = art(color ? `avatar on-${color}` : "avatar", animal);
  if (accessory) drawing.append(svg("use", { href: `#outfit-${accessory}` }));
  return drawing;
}
/** @param {string} name */
export const icon = (name) => art("icon", `icon-${name}`);

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setPageTimeout(resolve, ms));

/** The moment at which what is in the page now has been painted. @returns {Promise<number>} */
export function painted() {
  return new Promise((resolve) => {
    const done = forThisPage(() => resolve(performance.now()));
    // Frame callbacks run just before the paint, and a message posted from one arrives just after it.
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = done;
      channel.port2.postMessage(null);
    });
  });
}
