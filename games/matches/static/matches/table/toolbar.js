/** What surrounds any table: the log's button, the mute, and a screen that stays on. */

import { byId, dialogById } from "../../js/dom.js";
import { call } from "../../js/link/http.js";
import { addPageListener, onPageEnd } from "../../js/page_lifetime.js";
import { isMuted } from "../sounds.js";

const MUTED_COOKIE = "muted";

export function enableToolbar() {
  opensDialog("log");
  if (document.getElementById("rules")) opensDialog("rules");
  enableMute();
}

export function enableMute() {
  if (document.cookie.includes(`${MUTED_COOKIE}=yes`)) setSound(false);
  byId("mute").setAttribute("aria-pressed", String(!isMuted()));
  byId("mute").addEventListener("click", () => setSound(isMuted()));
}

/** Before there is a player to keep it for, as in the guided game, a cookie keeps it. @param {boolean} isOn */
function setSound(isOn) {
  const root = document.documentElement;
  const hasPlayer = "player" in root.dataset;
  root.toggleAttribute("data-muted", !isOn);
  byId("mute").setAttribute("aria-pressed", String(isOn));
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no other way
  document.cookie = `${MUTED_COOKIE}=yes; path=/; samesite=lax${isOn || hasPlayer ? "; max-age=0" : ""}`;
  if (hasPlayer) saveSwitch("sound", isOn);
}

/** @param {string} name */
export function opensDialog(name) {
  byId(`open-${name}`).addEventListener("click", () => dialogById(name).showModal());
}

/** The menu's checkboxes that are the player's settings. @param {...string} names */
export function enableSwitches(...names) {
  for (const name of names) {
    const box = /** @type {HTMLInputElement} */ (byId(name));
    box.addEventListener("change", async () => {
      if (!(await saveSwitch(name, box.checked))) box.checked = !box.checked;
    });
  }
}

/** @param {string} name @param {boolean} isOn @returns {Promise<boolean>} Whether it was saved. */
function saveSwitch(name, isOn) {
  return call("/me/switches", { body: { [name]: isOn } }).then(Boolean, () => false);
}

export function keepScreenAwake() {
  /** @type {WakeLockSentinel | undefined} The browser lets go whenever the page is hidden. Plain HTTP has none. */
  let lock;
  const request = async () => {
    if (!document.hidden && lock?.released !== false)
      lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  addPageListener(document, "visibilitychange", request);
  addPageListener(window, "pointerup", request); // Safari grants it only during a touch.
  onPageEnd(() => lock?.release());
  request();
}
