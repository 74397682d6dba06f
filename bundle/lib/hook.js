// Puts one event to `aoci-driver hook`, which has all the logic. Whatever goes wrong, the turn goes on.

import { execFile } from 'node:child_process'
import { dirname, isAbsolute, relative, sep } from 'node:path'

/**
 * @typedef {{ hook_event_name: string, session_id: string, cwd: string, [field: string]: unknown }} Event
 * @typedef {{ shell: 'posix' | 'powershell', signal?: AbortSignal }} Caller
 * @typedef {(event: Event, caller: Caller) => Promise<string>} Ask gives the text for the agent, or ''
 */

/** A little more than the driver's own limit. */
export const TIMEOUT_MS = /** @type {number} */ (12_000)
/** How long a driver that did not answer is left alone, so that it does not hold up every step. */
const REST_MS = 60_000
const MOST_REPLY_BYTES = 64 * 1024
const NAMING_ARGUMENTS = ['file_path', 'path', 'command', 'workdir']

/**
 * @param {() => import('./driver.js').Driver} locate
 * @param {number} timeout
 * @param {(message: string) => void} warn
 * @returns {Ask}
 */
export function hookRunner(locate, timeout, warn) {
  let restUntil = 0
  let hasWarned = false
  return async (event, { shell, signal }) => {
    try {
      const driver = locate()
      if (driver.path === undefined || Date.now() < restUntil) return ''
      // This runs outside the sandbox, and the agent may have put a program in its own folder.
      if (!driver.isChosen && isWithin(driver.path, event.cwd)) return ''
      const env = { AOCI_DRIVER_SHELL: shell, ...process.env }
      const printed = await run(driver.path, event, { env, signal, timeout })
      const reply = JSON.parse(printed || '{}')
      const text = reply.reason ?? reply.hookSpecificOutput?.additionalContext
      return typeof text === 'string' ? text : ''
    } catch (error) {
      if (signal?.aborted) return ''
      const { killed, message } = /** @type {import('node:child_process').ExecFileException} */ (
        error
      )
      if (killed) restUntil = Date.now() + REST_MS
      const cause = killed ? `no answer within ${timeout} ms` : message.split('\n')[0]
      if (!hasWarned) warn(`a hook failed (${cause}); run \`aoci-driver doctor\``)
      hasWarned = true
      return ''
    }
  }
}

/**
 * The event for a tool call, without arguments such as a file's whole text. `undefined` if it can name no file.
 * @param {string} name
 * @param {any} input
 */
export function toolUse(name, input) {
  const named = NAMING_ARGUMENTS.filter((key) => typeof input?.[key] === 'string')
  if (named.length === 0) return undefined
  const tool_input = Object.fromEntries(named.map((key) => [key, input[key]]))
  return { hook_event_name: 'PostToolUse', tool_name: name, tool_input }
}

/**
 * @param {string} program
 * @param {Event} event
 * @param {{ env: NodeJS.ProcessEnv, signal?: AbortSignal, timeout: number }} options
 * @returns {Promise<string>}
 */
function run(program, event, options) {
  // Half of a surrogate pair is no JSON to the driver, and a pasted prompt can end in one.
  const input = JSON.stringify(event, (_, value) =>
    typeof value === 'string' ? Buffer.from(value).toString() : value,
  )
  return new Promise((resolve, reject) => {
    const child = execFile(
      program,
      ['hook'],
      {
        ...options,
        cwd: dirname(program),
        killSignal: 'SIGKILL',
        maxBuffer: MOST_REPLY_BYTES,
        windowsHide: true,
      },
      (error, stdout) => (error ? reject(error) : resolve(stdout)),
    )
    // An older driver exits without reading, and an unheard error would end the host.
    child.stdin?.on('error', () => {}).end(input)
  })
}

/**
 * @param {string} path
 * @param {string} folder
 */
function isWithin(path, folder) {
  const way = relative(folder, path)
  return !isAbsolute(way) && way.split(sep)[0] !== '..'
}
