/** Says prompts aloud. */

import { unmarked } from "../js/dom.js";
import { addPageListener, forThisPage } from "../js/page_lifetime.js";
import { isMuted } from "./sounds.js";

const SPOKEN = "#prompt, h1, h2, .lead, .notice, .goals li, .rule p";

export const isLittle = () => "little" in document.documentElement.dataset;

// Some browsers begin to load their voices only when first asked.
window.speechSynthesis?.getVoices();

// On iOS, a document may speak only after it has done so during a touch.
window.addEventListener(
  "click",
  () => isLittle() && window.speechSynthesis?.speak(new SpeechSynthesisUtterance("")),
  { once: true, capture: true },
);

/** A little player is told each prompt unasked. @param {string} words */
export function speak(words) {
  if (isLittle()) say(words);
}

/** Anyone can tap a prompt or a heading to hear it. */
export function speakWhenTapped() {
  const prompt = document.getElementById("prompt");
  const offer = () => {
    if (!prompt || !localVoice()) return;
    prompt.tabIndex = 0;
    prompt.setAttribute("role", "button");
  };
  offer();
  window.speechSynthesis?.addEventListener?.("voiceschanged", forThisPage(offer), { once: true });
  prompt?.addEventListener("keydown", ({ key }) => key === "Enter" && prompt.click());
  addPageListener(document, "click", ({ target }) => {
    if (!(target instanceof Element) || target.closest("a, button, summary, .racing")) return;
    const words = target.closest(SPOKEN)?.textContent?.trim();
    if (words) say(words);
  });
}

/** @param {string} words */
function say(words) {
  const voice = localVoice();
  if (!voice || isMuted()) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(unmarked(words)), { voice, lang: voice.lang }),
  );
}

/** Only a voice that runs on the device, so that no name leaves it. */
const localVoice = () =>
  window.speechSynthesis
    ?.getVoices()
    .find((each) => each.localService && each.lang.startsWith(document.documentElement.lang));
