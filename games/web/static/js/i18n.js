/** Every sentence that scripts show goes through these. The page brings the catalogue of its language. */

import { isolate } from "./dom.js";

const PLAYERS_NAMES = ["name", "other"];

/** @type {Record<string, string | Record<string, string>>} A plural has a form for each category of CLDR. */
const catalogue = JSON.parse(document.getElementById("catalogue")?.textContent ?? "{}");
const plurals = new Intl.PluralRules(document.documentElement.lang);

/**
 * A sentence with a player in it goes into the page through `element` or `setText`.
 * @param {string} text With %(name)s for each value.
 * @param {Record<string, string | number>} [values]
 */
export function gettext(text, values = {}) {
  return fill(String(catalogue[text] ?? text), values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Fills %(count)s.
 * @param {Record<string, string | number>} [values]
 */
export function ngettext(one, many, count, values = {}) {
  const forms = /** @type {Record<string, string>} */ (catalogue[one] ?? { one, other: many });
  return fill(forms[plurals.select(count)] ?? forms.other, { count, ...values });
}

/** @param {string} text @param {Record<string, string | number>} values */
function fill(text, values) {
  const filled = text.replace(/%\((\w+)\)s/g, (_, key) =>
    PLAYERS_NAMES.includes(key) ? isolate(String(values[key])) : String(values[key]),
  );
  // Armenian joins its article to an Armenian name, in the form that suits the name's last sound.
  return filled.replace(/((?:ու|[աեէիոօ])\u2069?)-ը/g, "$1ն").replace(/([ա-և]\u2069?)-ը/g, "$1ը");
}

/** @param {number} ms */
export function seconds(ms) {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return gettext("%(time)s s", {
    time: (Math.round(Math.max(0, ms) / 10) / 100).toLocaleString(document.documentElement.lang, digits),
  });
}

/** A rough length of time, such as "3 hours". @param {number} ms */
export function duration(ms) {
  const minutes = Math.ceil(ms / 60_000);
  if (minutes < 90) return ngettext("%(count)s minute", "%(count)s minutes", minutes);
  const hours = Math.round(minutes / 60);
  if (hours < 48) return ngettext("%(count)s hour", "%(count)s hours", hours);
  return ngettext("%(count)s day", "%(count)s days", Math.round(hours / 24));
}
