/** Refuses a file that is too large before it is sent, so that the page and what was pasted stay. */

import { element } from "../js/dom.js";

const file = document.getElementById("file");
const problem = element("p", "errorlist");
problem.setAttribute("role", "alert");
if (file instanceof HTMLInputElement) {
  file.addEventListener("change", () => {
    problem.remove();
    if ((file.files?.[0]?.size ?? 0) <= Number(file.dataset.largest)) return;
    file.value = "";
    problem.textContent = String(file.dataset.tooLarge);
    file.after(problem);
  });
}
