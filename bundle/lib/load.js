// The driver's setting `load`, which says how an agent is told to start.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { dshHome } from './preset.js'

/** @typedef {'whole' | 'brief' | 'auto'} Load */

/**
 * The variable beats the settings file, as it does in the driver. The driver also reports
 * a bad value or a damaged file, so here either one only gives the default.
 * @returns {Load}
 */
export function loadSetting() {
  const load = process.env.AOCI_DRIVER_LOAD?.trim().toLowerCase() || settingsFile()?.load
  return load === 'whole' || load === 'brief' ? load : 'auto'
}

function settingsFile() {
  try {
    const bytes = readFileSync(join(dshHome(), 'aoci-driver.json'))
    // Windows PowerShell saves UTF-16, with a byte order mark.
    const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]]
    return JSON.parse(new TextDecoder(encoding).decode(bytes))
  } catch {
    return undefined
  }
}
