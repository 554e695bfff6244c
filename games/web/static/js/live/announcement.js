/** The owner's announcement. At a table it can be closed, and then stays closed in that tab. */

const KEY = "closed-announcement";

/** @param {string} text */
export function showAnnouncement(text) {
  const banner = document.getElementById("announcement");
  if (!banner) return;
  banner.querySelector("span")?.replaceChildren(text);
  banner.hidden = !text || Boolean(banner.querySelector("button") && sessionStorage.getItem(KEY) === text);
}

export function enableAnnouncement() {
  const words = () => document.querySelector("#announcement span")?.textContent ?? "";
  document.querySelector("#announcement button")?.addEventListener("click", () => {
    sessionStorage.setItem(KEY, words());
    showAnnouncement(words());
  });
  showAnnouncement(words());
}
