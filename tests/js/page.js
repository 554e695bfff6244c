/** The little of a page that the pure modules read when they load. */

export const SOURCE = process.env.STATIC_FILES; // Every feature's, in one folder, as the site serves them.

export function openPage(language = "en", catalogue = {}) {
  globalThis.document = Object.assign(new EventTarget(), {
    cookie: "",
    hidden: false,
    documentElement: { lang: language },
    getElementById: () => ({ textContent: JSON.stringify(catalogue) }),
  });
  globalThis.location = { origin: "http://site" };
  globalThis.addEventListener = () => {};
}
