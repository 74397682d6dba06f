// The plugin's settings block and its defaults.

import { TIMEOUT_MS } from './hook.js'

const DEFAULTS = {
  driverPath: '',
  section: true,
  preset: true,
  skill: true,
  hooks: true,
  hookTimeoutMs: TIMEOUT_MS,
  force: false,
}

/** @typedef {typeof DEFAULTS} Settings */

/**
 * A mistake is reported and falls back to the default, so that DSH still starts.
 * @param {unknown} config
 * @param {(message: string) => void} warn
 * @returns {Settings}
 */
export function resolveSettings(config, warn) {
  /** @type {Record<string, unknown>} */
  const settings = { ...DEFAULTS }
  const known = Object.keys(DEFAULTS).join(', ')
  if (typeof (config ?? {}) !== 'object' || Array.isArray(config)) {
    warn(`config is ignored: it must be a map of ${known}`)
    return DEFAULTS
  }
  for (const [key, value] of Object.entries(config ?? {})) {
    if (!Object.hasOwn(DEFAULTS, key)) {
      warn(`setting "${key}" is ignored: the settings are ${known}`)
    } else if (typeof value === typeof settings[key]) {
      settings[key] = value
    } else if (value !== null) {
      warn(`setting "${key}" is ignored: it must be a ${typeof settings[key]}`)
    }
  }
  return /** @type {Settings} */ (settings)
}
