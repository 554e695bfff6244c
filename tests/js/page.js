/** The little of a page that the pure modules read when they load. */

export const SOURCE = process.env.STATIC_FILES; // Every feature's, in one folder, as the site serves them.

export function openPage(language = "en", catalogue = {}) {
  globalThis.window ??= new EventTarget();
  globalThis.document = Object.assign(globalThis.document ?? new EventTarget(), {
    cookie: "",
    hidden: false,
    documentElement: { lang: language },
    getElementById: () => ({ textContent: JSON.stringify(catalogue) }),
  });
  globalThis.location = { origin: "http://site", href: "http://site/", pathname: "/", search: "" };
  globalThis.addEventListener = (...given) => window.addEventListener(...given);
}
