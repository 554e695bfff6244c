/** The service worker: shows the offline page and push notices. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {string[]} The offline page, then the files that it needs. /worker.js lists them. */
const offlineFiles = /** @type {any} */ (self).offlineFiles;

worker.addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = request.mode === "navigate" && request.method === "GET";
  if (!isPage && !offlineFiles.includes(new URL(request.url).pathname)) return;
  const kept = async () =>
    (await caches.match(isPage ? offlineFiles[0] : request.url, { ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(request).catch(kept));
});

async function takeOver() {
  const cache = await caches.open("offline");
  for (const request of await cache.keys()) {
    if (!offlineFiles.some((file) => request.url.endsWith(file))) await cache.delete(request);
  }
  await worker.clients.claim();
}

async function keepOfflinePage() {
  await (await caches.open("offline")).addAll(offlineFiles);
  await worker.skipWaiting();
}

worker.addEventListener("push", (event) => {
  const { title, body, path } = event.data?.json() ?? {};
  // One tag for each match and player, so that a reminder replaces the notice before it. It would then be silent.
  const options = { body, tag: path, data: path, renotify: true };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

/** Not every browser's event has the old subscription, so the notices page keeps a copy. */
async function subscribeAgain() {
  const cache = await caches.open("push");
  const kept = await (await cache.match("/subscription"))?.json();
  if (!kept) return;
  const options = { userVisibleOnly: true, applicationServerKey: kept.key };
  const { endpoint, keys } = (await worker.registration.pushManager.subscribe(options)).toJSON();
  const answer = await fetch("/api/v1/push/replacement", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ endpoint, keys, old: { endpoint: kept.endpoint, keys: kept.keys } }),
  });
  if (answer.ok) await cache.put("/subscription", new Response(JSON.stringify({ ...kept, endpoint, keys })));
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openOrFocus(new URL(event.notification.data, worker.location.origin).href));
});

/** @param {string} url */
async function openOrFocus(url) {
  const windows = await worker.clients.matchAll({ type: "window" });
  const open = windows.find((each) => new URL(each.url).pathname === new URL(url).pathname);
  // That window may be showing the page to another player of the device.
  await (open ? (await open.focus()).navigate(url) : worker.clients.openWindow(url));
}
