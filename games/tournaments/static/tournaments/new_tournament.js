/** Keeps the sentence about a tournament's length in step with the form. The server works it out. */

import { fetchPage } from "../js/link/pages.js";

const CHOICES = ["pace", "rounds", "round_minutes", "final"];

let latest = 0;
const form = document.getElementById("choices");
if (form instanceof HTMLFormElement) {
  form.addEventListener("change", async () => {
    const chosen = [...new FormData(form)].filter(([name]) => CHOICES.includes(name));
    const query = new URLSearchParams(chosen.map(([name, value]) => [name, String(value)]));
    const asked = ++latest;
    const answer = await fetchPage(`${form.action}?${query}`).catch(() => null);
    const words = answer?.page.getElementById("length")?.textContent ?? "";
    if (asked === latest) document.getElementById("length")?.replaceChildren(words);
  });
}
