/** Keeps the settings within the rules that the server's schema states. */

/**
 * @typedef {object} Rule
 *   Unless `setting` has a value in `unless`, the setting `needs` must have one in `allowed`.
 * @property {string} setting
 * @property {unknown[]} unless
 * @property {string} needs
 * @property {unknown[]} allowed
 * @property {string} message
 */

/**
 * Applies changes. Where two settings cannot hold together, the one just changed wins, and the
 * task always does.
 * @template {Record<string, unknown>} Settings
 * @param {Rule[]} rules
 * @param {Settings} settings
 * @param {Partial<Settings>} changes
 * @returns {Settings}
 */
export function obeying(rules, settings, changes) {
  /** @type {Record<string, unknown>} */
  const next = { ...settings, ...changes };
  for (const { setting, unless, needs, allowed } of rules) {
    if (unless.includes(next[setting]) || allowed.includes(next[needs])) continue;
    if (needs === "task" || (needs in changes && !(setting in changes))) next[setting] = unless[0];
    else next[needs] = allowed[0];
  }
  return /** @type {Settings} */ (next);
}
