/** The owner's announcement. At a table it can be closed, and then stays closed in that tab. */

const KEY = "closed-announcement";
const banner = document.getElementById("announcement");
const words = banner?.querySelector("span");
const close = banner?.querySelector("button");

/** @param {string} text */
export function showAnnouncement(text) {
  if (!banner || !words) return;
  words.textContent = text;
  banner.hidden = !text || Boolean(close && sessionStorage.getItem(KEY) === text);
}

close?.addEventListener("click", () => {
  sessionStorage.setItem(KEY, words?.textContent ?? "");
  showAnnouncement(words?.textContent ?? "");
});
showAnnouncement(words?.textContent ?? "");
