// Sends one event to `aoci-driver hook`, which has all the logic. A failure never fails the turn.

import { execFile } from 'node:child_process'
import { dirname, isAbsolute, relative, sep } from 'node:path'

/**
 * @typedef {{ hook_event_name: string, [field: string]: unknown }} EventFields
 * @typedef {EventFields & { session_id: string, cwd: string }} HookEvent
 *
 * @typedef {object} HookOptions
 * @property {import('./instructions.js').Shell} shell the one that the reply's commands are quoted for
 * @property {AbortSignal} [signal]
 * @property {string} [startFolder] where the agent began, if it can have moved to `cwd` since
 *
 * @typedef {(event: HookEvent, options: HookOptions) => Promise<string>} RunHook returns the text for the agent, or ''
 */

/** A little more than the driver's own time limit. */
export const TIMEOUT_MS = /** @type {number} */ (12_000)
/** After a timeout the driver is not called for this long, so that it does not delay every step. */
const BACKOFF_MS = 60_000
/** Far more than any real reply. It stops a wrong program that prints without end. */
const MAX_REPLY_BYTES = 1024 * 1024

/**
 * The tools of DSH and Pi that neither open nor write a file. The driver hears of all other calls,
 * because a tool that we do not know may write.
 */
const IGNORED_TOOLS = new Set([
  'ask_user_question',
  'cordis_inspect',
  'create_goal',
  'exit_plan_mode',
  'find',
  'get_goal',
  'glob',
  'grep',
  'interrupt_agent',
  'job_list',
  'list_agents',
  'list_mcp_resource_templates',
  'list_mcp_resources',
  'list_subagent_models',
  'ls',
  'lsp',
  'present',
  'read_mcp_resource',
  'report',
  'send_message',
  'skill',
  'todo_write',
  'tool_search',
  'update_goal',
  'web_fetch',
  'web_search',
])

/**
 * @param {() => import('./driver.js').Driver} locate
 * @param {number} timeout in milliseconds
 * @param {(message: string) => void} warn is called for the first failure only
 * @returns {RunHook}
 */
export function hookRunner(locate, timeout, warn) {
  let backoffUntil = 0
  let hasWarned = false
  return async (event, { shell, signal, startFolder = event.cwd }) => {
    try {
      const driver = locate()
      if (driver.path === undefined || Date.now() < backoffUntil) return ''
      // A hook runs outside the sandbox, and the agent may have put a program in its own folders.
      const isAgentWritable = isWithin(driver.path, event.cwd) || isWithin(driver.path, startFolder)
      if (isAgentWritable && !driver.isChosen) return ''

      const env = { AOCI_DRIVER_SHELL: shell, ...process.env }
      const printed = await run(driver.path, event, { env, signal, timeout })
      const reply = JSON.parse(printed || '{}')
      const text = reply.reason ?? reply.hookSpecificOutput?.additionalContext
      return typeof text === 'string' ? text : ''
    } catch (error) {
      if (signal?.aborted) return ''
      const failure = /** @type {import('node:child_process').ExecFileException} */ (error)
      let cause = failure.message.split('\n')[0]
      if (failure.killed) {
        cause = `no answer within ${timeout} ms`
        backoffUntil = Date.now() + BACKOFF_MS
      }
      if (!hasWarned) warn(`a hook failed (${cause}); run \`aoci-driver doctor\``)
      hasWarned = true
      return ''
    }
  }
}

/**
 * The event for a tool call that has just ended, or `undefined` if the driver has no use for it.
 * @param {object} call
 * @param {string} call.name
 * @param {unknown} call.input
 * @param {boolean} call.isError true if the call failed or was interrupted
 * @param {number} [call.startTime] as `Date.now()` gave it
 * @returns {EventFields | undefined}
 */
export function toolEvent({ name, input, isError, startTime }) {
  if (IGNORED_TOOLS.has(name)) return undefined
  return {
    hook_event_name: isError ? 'PostToolUseFailure' : 'PostToolUse',
    tool_name: name,
    tool_input: input,
    // With this, the driver can tell the tool's writes from those made while the model was thinking.
    duration_ms: startTime === undefined ? undefined : Math.max(0, Date.now() - startTime),
  }
}

/**
 * Runs `program hook` with the event on its standard input, and returns what it printed.
 * @param {string} program
 * @param {HookEvent} event
 * @param {{ env: NodeJS.ProcessEnv, signal?: AbortSignal, timeout: number }} options
 * @returns {Promise<string>}
 */
function run(program, event, options) {
  // The driver refuses JSON with half of a surrogate pair, which a pasted prompt can end in.
  // A round trip through UTF-8 replaces such a half.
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
        maxBuffer: MAX_REPLY_BYTES,
        windowsHide: true,
      },
      (error, stdout) => (error ? reject(error) : resolve(stdout)),
    )
    // An older driver exits without reading, and an unhandled pipe error would crash the host.
    child.stdin?.on('error', () => {}).end(input)
  })
}

/**
 * @param {string} path
 * @param {string} folder
 */
function isWithin(path, folder) {
  const relativePath = relative(folder, path)
  return !isAbsolute(relativePath) && relativePath.split(sep)[0] !== '..'
}
