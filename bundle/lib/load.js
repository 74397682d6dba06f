// Finds DSH's home folder and, in it, the driver's setting `load`, which says how an agent is told
// to start.

import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

/** @typedef {'whole' | 'brief' | 'auto'} Load */

/** `DSH_HOME`, else `.dsh` in the user's home folder. */
export function dshHome() {
  const home = process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh'
  return resolve(home.replace(/^~(?=$|[/\\])/, homedir))
}

/**
 * The environment variable overrides the settings file, as it does in the driver. The driver
 * reports a bad value or a damaged file itself, so here either one only gives the default.
 * @returns {Load}
 */
export function loadSetting() {
  const load = process.env.AOCI_DRIVER_LOAD?.trim().toLowerCase() || readSettingsFile()?.load
  return load === 'whole' || load === 'brief' ? load : 'auto'
}

function readSettingsFile() {
  try {
    const bytes = readFileSync(join(dshHome(), 'aoci-driver.json'))
    // Windows PowerShell saves UTF-16, which the first byte of the byte order mark reveals.
    let encoding = 'utf-8'
    if (bytes[0] === 0xff) encoding = 'utf-16le'
    if (bytes[0] === 0xfe) encoding = 'utf-16be'
    return JSON.parse(new TextDecoder(encoding).decode(bytes))
  } catch {
    return undefined
  }
}
