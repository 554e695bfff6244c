/** Every sentence that scripts show goes through these. */

/**
 * @param {string} text With %(name)s for each value.
 * @param {Record<string, string | number>} [values]
 */
export function gettext(text, values = {}) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Fills %(count)s.
 * @param {Record<string, string | number>} [values]
 */
export function ngettext(one, many, count, values = {}) {
  return gettext(count === 1 ? one : many, { count, ...values });
}
