/** Says prompts aloud, for a little player. */

import { unmarked } from "../js/dom.js";
import { isMuted } from "./sounds.js";

export const isLittle = () => "little" in document.documentElement.dataset;

// Some browsers begin to load their voices only when first asked.
if (isLittle()) window.speechSynthesis?.getVoices();

// On iOS, a document may speak only after it has done so during a touch.
window.addEventListener(
  "click",
  () => isLittle() && window.speechSynthesis?.speak(new SpeechSynthesisUtterance("")),
  { once: true, capture: true },
);

/** Only in a voice that runs on the device, so that no name leaves it. @param {string} words */
export function speak(words) {
  if (!isLittle() || isMuted()) return;
  const { lang } = document.documentElement;
  const voice = window.speechSynthesis
    ?.getVoices()
    .find((each) => each.localService && each.lang.startsWith(lang));
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(unmarked(words)), { voice, lang: voice.lang }),
  );
}
