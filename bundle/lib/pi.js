// The Pi extension: translates Pi's events for the driver's hook, and the replies into messages. Also has `/aoci`.

import { driverLocator } from './driver.js'
import { TIMEOUT_MS, hookRunner, toolUse } from './hook.js'
import { commandText } from './instructions.js'

/**
 * The part of Pi's extension interface that this uses.
 * @typedef {object} Pi
 * @property {(name: string, handler: (event: any, ctx: Context) => unknown) => void} on
 * @property {(message: object, options: object) => void} sendMessage
 * @property {(name: string, command: Command) => void} registerCommand
 *
 * @typedef {{ description: string, handler(args: string, ctx: Context): Promise<void> }} Command
 * @typedef {object} Context
 * @property {string} cwd
 * @property {AbortSignal} [signal]
 * @property {{ getSessionId(): string }} sessionManager
 * @property {{ notify(message: string, level: string): void }} ui
 */

/** @param {Pi} pi */
export default function extend(pi) {
  const locate = driverLocator('')
  /** @type {string | undefined} */
  let warning
  const ask = hookRunner(locate, TIMEOUT_MS, (text) => (warning = text))
  let wasSentBack = false
  /** Whether the model has tool results to answer. */
  let goesOn = false
  /** Entries for calls that a tool has made, whose results the model never sees. @type {string[]} */
  const held = []

  /**
   * @param {Context} ctx
   * @param {{ hook_event_name: string, [field: string]: unknown }} fields
   */
  const replyTo = async (ctx, fields) => {
    const event = { session_id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, ...fields }
    // On Windows too, Pi's shell is bash.
    const text = await ask(event, { shell: 'posix', signal: ctx.signal })
    if (warning) ctx.ui.notify(`aoci-driver: ${warning}`, 'warning')
    warning = undefined
    return text
  }

  pi.on('before_agent_start', async ({ prompt }, ctx) => {
    wasSentBack = false
    const start = await replyTo(ctx, { hook_event_name: 'SessionStart', source: 'resume' })
    const brief = await replyTo(ctx, { hook_event_name: 'UserPromptSubmit', prompt })
    const text = `${start}\n\n${brief}`.trim()
    return text ? { message: message(text) } : undefined
  })

  pi.on('tool_result', async (result, ctx) => {
    const use = !result.isError && toolUse(result.toolName, result.input)
    const entry = use && (await replyTo(ctx, use))
    if (entry) held.push(entry)
    if (result.parentToolCallId || held.length === 0) return undefined
    const added = held.splice(0).map((text) => ({ type: 'text', text }))
    // Pi drops the structured content of a result that comes back without it.
    return { content: [...result.content, ...added], structuredContent: result.structuredContent }
  })

  pi.on('agent_before_settle', async ({ entries, outcome }, ctx) => {
    if (wasSentBack || outcome !== 'completed') return undefined
    const text = await replyTo(ctx, { hook_event_name: 'Stop', stop_hook_active: false })
    if (!text) return undefined
    wasSentBack = true
    const sendBack = { type: 'custom_message', ...message(text), display: true }
    return { entries: [...entries, sendBack], continue: true }
  })

  pi.on('turn_end', ({ toolResults }) => void (goesOn = toolResults.length > 0))

  pi.on('session_compact', async ({ reason, willRetry }, ctx) => {
    const text = await replyTo(ctx, { hook_event_name: 'SessionStart', source: 'compact' })
    // Only steering reaches the very next request. At the end of a run it would cause one.
    const steers = willRetry || (goesOn && reason !== 'manual')
    if (text)
      pi.sendMessage(message(text), steers ? { deliverAs: 'steer' } : { triggerTurn: false })
  })

  pi.registerCommand('aoci', {
    description: "Report on the repository's AOCI index, or build one",
    async handler(args, ctx) {
      const driver = locate()
      if (driver.path === undefined) return ctx.ui.notify('aoci-driver was not found.', 'error')
      const task = message(commandText(driver, 'bash', args))
      pi.sendMessage(task, { deliverAs: 'followUp', triggerTurn: true })
    },
  })
}

/** @param {string} content */
function message(content) {
  return { customType: 'aoci-driver', content, display: false }
}
