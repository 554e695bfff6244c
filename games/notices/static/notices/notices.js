/** The notices page: subscribes this browser to push. */

import { byId, pageData } from "../js/dom.js";
import { gettext } from "../js/i18n.js";
import { call, Refusal } from "../js/link/http.js";

/** @type {{key: string, endpoints: string[], in_use_here: string[]}} */
const setup = pageData("setup");
const state = byId("push-state");
const button = byId("push");

/** @param {ServiceWorkerRegistration} registration */
async function subscribe(registration) {
  try {
    if ((await Notification.requestPermission()) !== "granted") {
      state.textContent = gettext("Notices are blocked. Allow them in the browser's settings for this site.");
      return;
    }
    // The device's other players go on using theirs. Any other is left over from someone who has gone.
    const earlier = await registration.pushManager.getSubscription();
    if (earlier && !setup.in_use_here.includes(earlier.endpoint)) await earlier.unsubscribe();
    const options = { userVisibleOnly: true, applicationServerKey: setup.key };
    const subscription = await registration.pushManager.subscribe(options);
    const { endpoint, keys } = subscription.toJSON();
    await call("/push", { body: { endpoint, keys } });
    await keepForTheWorker(subscription);
    // Saves the time zone too, or quiet hours would fall at the wrong time.
    /** @type {HTMLFormElement} */ (byId("choices")).submit();
  } catch (error) {
    state.textContent =
      error instanceof Refusal ? error.message : gettext("The browser could not switch notices on.");
  }
}

/** The worker needs it if the browser replaces this one. @param {PushSubscription} subscription */
async function keepForTheWorker(subscription) {
  const kept = JSON.stringify({ ...subscription.toJSON(), key: setup.key });
  await (await caches.open("push")).put("/subscription", new Response(kept));
}

/** @param {ServiceWorkerRegistration} registration */
async function offerPush(registration) {
  const subscription = await registration.pushManager.getSubscription();
  const isOn = subscription !== null && setup.endpoints.includes(subscription.endpoint);
  if (isOn) await keepForTheWorker(subscription);
  state.textContent = isOn
    ? gettext("Notices pop up on this device.")
    : gettext("No notices pop up on this device.");
  button.hidden = isOn;
  button.addEventListener("click", () => subscribe(registration));
  state.hidden = false;
}

if ("serviceWorker" in navigator && "PushManager" in window) {
  navigator.serviceWorker.ready.then(offerPush);
} else {
  state.textContent = gettext(
    "This browser cannot show notices from this site. That takes an https address, and on an iPad or iPhone, adding the site to the Home Screen.",
  );
  state.hidden = false;
}
