/** The service worker: shows push notices, and opens their match. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (event) => {
  const { title, body, path } = event.data?.json() ?? {};
  // One tag for each match, so that a reminder replaces the notice before it.
  event.waitUntil(worker.registration.showNotification(title, { body, tag: path, data: path }));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openOrFocus(new URL(event.notification.data, worker.location.origin).href));
});

/** @param {string} url */
async function openOrFocus(url) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (windows.find((each) => each.url === url)?.focus() ?? worker.clients.openWindow(url));
}
