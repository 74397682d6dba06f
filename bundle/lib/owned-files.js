// Files that the bundle writes among the user's own. The first line of each is a stamp with the
// SHA-256 of the rest. It shows that the bundle wrote the file, and whether someone has edited it.
// `aoci-driver bundle uninstall` reads the same stamp.

import { createHash } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'

const STAMP = '# Written by dsh-aoci-driver, sha256 '

/**
 * Writes `body` under a stamp. If that would lose someone's text, returns a warning instead.
 * @param {string} path
 * @param {string} body
 * @param {{ force: boolean }} options `force` also replaces a file of ours that was edited
 */
export function writeOwned(path, body, { force }) {
  const text = stamped(body)
  if (fs.existsSync(path)) {
    const present = fs.readFileSync(path, 'utf8')
    if (present === text) return undefined
    if (!present.trimStart().startsWith(STAMP)) {
      return `kept ${path}, which this bundle did not write; move it away to get the preset`
    }
    if (!isUntouched(present) && !force) {
      return `kept ${path}, which was edited; set force: true to replace it`
    }
  }
  fs.mkdirSync(dirname(path), { recursive: true })
  const temporary = `${path}.${process.pid}.tmp`
  fs.writeFileSync(temporary, text)
  fs.renameSync(temporary, path)
  return undefined
}

/**
 * Removes the named files if all are ours and untouched: half a preset would be a broken one.
 * @param {string} folder
 * @param {string[]} names
 */
export function removeOwned(folder, names) {
  const paths = names.map((name) => join(folder, name)).filter((path) => fs.existsSync(path))
  if (paths.length === 0) return
  for (const path of paths) {
    if (!isUntouched(fs.readFileSync(path, 'utf8'))) return
  }
  for (const path of paths) fs.rmSync(path)
  if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder)
}

/** @param {string} body */
function stamped(body) {
  return `${STAMP}${createHash('sha256').update(body).digest('hex')}\n${body}`
}

/**
 * True if the file has a stamp, and the stamp matches the rest.
 * @param {string} text
 */
function isUntouched(text) {
  const body = text.slice(text.indexOf('\n') + 1)
  return text === stamped(body)
}
