// Finds the aoci-driver program.

import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, isAbsolute, join } from 'node:path'

/**
 * `onPath` says whether a shell reaches this very program by its bare name.
 * `isChosen` says whether the user named or installed it, so that it was not just come across.
 * @typedef {{ path: string, onPath: boolean, isChosen: boolean }} Found
 * @typedef {Found | { path?: undefined, driverPath: string }} Driver
 */

const FILE_NAME = process.platform === 'win32' ? 'aoci-driver.exe' : 'aoci-driver'

/** Written by `aoci-driver bundle`, because an app started from the desktop may have another PATH. */
const RECORD = new URL('../driver-path.txt', import.meta.url)

/**
 * Returns a function that gives the same answer for as long as the program stays where
 * it was found, which keeps the prompt's bytes stable, and looks again while it is missing.
 * @param {string} driverPath the user's choice, which nothing else may stand in for; or empty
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

/** @param {string} driverPath */
function search(driverPath) {
  const named = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, FILE_NAME))
    .find(isUsable)
  const candidates = driverPath
    ? [driverPath.replace(/^~(?=[/\\])/, homedir)]
    : [recorded(), named ?? '', ...installFolders().map((folder) => join(folder, FILE_NAME))]
  const path = candidates.find(isUsable)
  if (path === undefined) return undefined
  const onPath = named !== undefined && realpathSync(named) === realpathSync(path)
  return { path, onPath, isChosen: path === candidates[0] }
}

function recorded() {
  return existsSync(RECORD) ? readFileSync(RECORD, 'utf8').trim() : ''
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
