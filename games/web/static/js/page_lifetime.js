/**
 * Ties timers, listeners and promises to the page that is showing. The next page can be drawn in the same
 * document, where the browser would let the last one's scripts run on.
 */

/** @type {{shownAt: number, cleanUps: (() => void)[]}} */
let page = { shownAt: 0, cleanUps: [] };

export function endPage() {
  const { cleanUps } = page;
  page = { shownAt: performance.now(), cleanUps: [] };
  for (const cleanUp of cleanUps) cleanUp();
}

/** When this page arrived, by `performance.now`. */
export const pageShownAt = () => page.shownAt;

/** @param {() => void} cleanUp */
export function onPageEnd(cleanUp) {
  page.cleanUps.push(cleanUp);
}

/** Gives a callback that does nothing once this page has gone. @param {(value?: any) => unknown} callback */
export function forThisPage(callback) {
  const mine = page;
  return (/** @type {unknown} */ value) => void (mine === page && callback(value));
}

/**
 * Never settles once this page has gone, so whatever awaits it stops there.
 * @template T
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
export const whilePageLasts = (promise) =>
  new Promise((resolve, reject) => promise.then(forThisPage(resolve), forThisPage(reject)));

/** @param {() => unknown} callback @param {number} ms */
export const setPageTimeout = (callback, ms) => setTimeout(forThisPage(callback), ms);

/** @param {() => unknown} callback @param {number} ms */
export function setPageInterval(callback, ms) {
  const mine = page;
  const timer = setInterval(() => (mine === page ? callback() : clearInterval(timer)), ms);
  return timer;
}

/**
 * For the window and the document, which outlast the page. An element's listeners go with it.
 * @template {string} Type
 * @param {Window | Document} target
 * @param {Type} type
 * @param {(event: Type extends keyof WindowEventMap ? WindowEventMap[Type] : Event) => unknown} listener
 * @param {{capture: boolean}} [options]
 */
export function addPageListener(target, type, listener, options) {
  const heard = /** @type {EventListener} */ (listener);
  target.addEventListener(type, heard, options);
  onPageEnd(() => target.removeEventListener(type, heard, options));
}
