// Finds the aoci-driver program.

import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, isAbsolute, join } from 'node:path'

/**
 * @typedef {object} Found
 * @property {string} path
 * @property {boolean} onPath true if a shell reaches this very program by its bare name
 * @property {boolean} isChosen true if the user configured or installed it; false if a search found it
 *
 * @typedef {{ path?: undefined, driverPath: string }} Missing has the setting, for the error message
 * @typedef {Found | Missing} Driver
 */

const FILE_NAME = process.platform === 'win32' ? 'aoci-driver.exe' : 'aoci-driver'

/** Written by `aoci-driver bundle`, because an app started from the desktop may have another PATH. */
const DRIVER_RECORD = new URL('../driver-path.txt', import.meta.url)

/**
 * Returns a function that gives the same answer for as long as the program stays where
 * it was found, which keeps the prompt's bytes stable, and looks again while it is missing.
 * @param {string} driverPath the setting; unless it is empty, no other path is tried
 * @returns {() => Driver}
 */
export function driverLocator(driverPath) {
  /** @type {Found | undefined} */
  let found
  return () => {
    if (!found || !isUsable(found.path)) found = search(driverPath)
    return found ?? { driverPath }
  }
}

/**
 * @param {string} driverPath
 * @returns {Found | undefined}
 */
function search(driverPath) {
  const firstOnPath = findIn((process.env.PATH ?? '').split(delimiter))
  const chosen = driverPath ? driverPath.replace(/^~(?=[/\\])/, homedir) : recordedPath()
  const isChosen = isUsable(chosen)
  if (driverPath && !isChosen) return undefined

  const path = isChosen ? chosen : (firstOnPath ?? findIn(installFolders()))
  if (path === undefined) return undefined
  const onPath = firstOnPath !== undefined && realpathSync(firstOnPath) === realpathSync(path)
  return { path, onPath, isChosen }
}

/**
 * The path of the program in the first folder that has it.
 * @param {string[]} folders
 */
function findIn(folders) {
  return folders.map((folder) => join(folder, FILE_NAME)).find(isUsable)
}

/** The path of the program that installed this bundle, or ''. */
function recordedPath() {
  return existsSync(DRIVER_RECORD) ? readFileSync(DRIVER_RECORD, 'utf8').trim() : ''
}

/** Where install.ps1, install.sh and `cargo install` put the program. */
function installFolders() {
  return [
    join(process.env.LOCALAPPDATA ?? '', 'Programs', 'aoci-driver'),
    join(homedir(), '.local', 'bin'),
    join(homedir(), '.cargo', 'bin'),
  ]
}

/**
 * A relative path is refused because it would let a repository supply the program.
 * @param {string} path
 */
function isUsable(path) {
  try {
    accessSync(path, constants.X_OK)
    return isAbsolute(path) && statSync(path).isFile()
  } catch {
    return false
  }
}
