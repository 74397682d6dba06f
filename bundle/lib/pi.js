// The Pi extension: translates Pi's events for `aoci-driver hook`, and its replies into messages for
// the model. It also registers `/aoci`.

import { driverLocator } from './driver.js'
import { TIMEOUT_MS, hookRunner, toolEvent } from './hook.js'
import { COMMAND_DESCRIPTION, commandText } from './instructions.js'

/**
 * The part of Pi's extension interface that this file uses.
 * @typedef {object} Pi
 * @property {(name: string, handler: (event: any, ctx: Context) => unknown) => void} on
 * @property {(message: object, options: object) => void} sendMessage
 * @property {(name: string, command: Command) => void} registerCommand
 * @property {() => string[]} getActiveTools the names of the tools that the model is offered
 *
 * @typedef {{ description: string, handler(args: string, ctx: Context): Promise<void> }} Command
 * @typedef {object} Context
 * @property {string} cwd
 * @property {AbortSignal} [signal]
 * @property {{ getSessionId(): string }} sessionManager
 * @property {{ notify(message: string, level: string): void }} ui
 */

/** Pi's shell tools. `powershell` is first because an agent has it only if the user asked for it. */
const SHELL_TOOLS = ['powershell', 'bash']

/** @param {Pi} pi */
export default function extend(pi) {
  const locate = driverLocator('')
  /**
   * A warning waits here, because only an event's context can show it.
   * @type {string | undefined}
   */
  let pendingWarning
  const runHook = hookRunner(locate, TIMEOUT_MS, (text) => {
    pendingWarning = text
  })

  /** True if the latest input came from another extension and not from a person. */
  let isNotification = false
  /** True once the agent was sent back in this run. Pi has no limit of its own. */
  let wasSentBack = false
  /** True if the model has tool results to answer, so that another request will follow. */
  let hasToolResults = false
  /** @type {string | undefined} */
  let lastShellTool
  /**
   * The start time of each running tool call, by its id.
   * @type {Map<string, number>}
   */
  const startTimes = new Map()
  /**
   * Index entries that wait for the result of a top-level call. The model never sees the result of
   * a nested call, such as one that a `codemode` script makes.
   * @type {string[]}
   */
  const pendingEntries = []

  /**
   * The shell that the agent runs commands in. Of two, it is the one that the agent used last.
   * @returns {import('./instructions.js').Shell}
   */
  function agentShell() {
    const activeTools = pi.getActiveTools()
    const offered = SHELL_TOOLS.filter((name) => activeTools.includes(name))
    const tool = offered.length === 1 ? offered[0] : (lastShellTool ?? offered[0])
    return tool === 'powershell' ? 'powershell' : 'posix'
  }

  /**
   * Sends one event, and returns the text for the model, or ''.
   * @param {Context} ctx
   * @param {import('./hook.js').EventFields} fields
   * @param {AbortSignal} [signal]
   */
  async function send(ctx, fields, signal) {
    const event = { session_id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, ...fields }
    const text = await runHook(event, { shell: agentShell(), signal })
    if (pendingWarning) ctx.ui.notify(`aoci-driver: ${pendingWarning}`, 'warning')
    pendingWarning = undefined
    return text
  }

  pi.on('input', ({ source }) => {
    isNotification = source === 'extension'
  })

  pi.on('before_agent_start', async (run, ctx) => {
    wasSentBack = false
    // The empty prompt tells the driver that no person began this run. A run that a custom message
    // begins has no prompt at all.
    const prompt = isNotification ? '' : (run.prompt ?? '')
    const start = await send(ctx, { hook_event_name: 'SessionStart', source: 'resume' }, ctx.signal)
    const brief = await send(ctx, { hook_event_name: 'UserPromptSubmit', prompt }, ctx.signal)
    const text = `${start}\n\n${brief}`.trim()
    return text ? { message: hiddenMessage(text) } : undefined
  })

  pi.on('tool_execution_start', ({ toolCallId }) => {
    startTimes.set(toolCallId, Date.now())
  })

  pi.on('tool_execution_end', ({ toolCallId }) => {
    startTimes.delete(toolCallId)
  })

  pi.on('tool_result', async (result, ctx) => {
    const { toolName, input, isError } = result
    if (SHELL_TOOLS.includes(toolName)) lastShellTool = toolName
    const startTime = startTimes.get(result.toolCallId)
    const fields = toolEvent({ name: toolName, input, isError, startTime })
    if (fields) {
      // No abort signal is passed, because an interrupted call may have written files too.
      const entry = await send(ctx, fields)
      if (entry) pendingEntries.push(entry)
    }

    if (result.parentToolCallId || pendingEntries.length === 0) return undefined
    const added = pendingEntries.splice(0).map((text) => ({ type: 'text', text }))
    // Pi drops the structured content of a result that comes back without it.
    return { content: [...result.content, ...added], structuredContent: result.structuredContent }
  })

  pi.on('agent_before_settle', async ({ entries, outcome }, ctx) => {
    if (wasSentBack || outcome !== 'completed') return undefined
    const text = await send(ctx, { hook_event_name: 'Stop', stop_hook_active: false }, ctx.signal)
    if (!text) return undefined
    wasSentBack = true
    const sendBack = { type: 'custom_message', ...hiddenMessage(text), display: true }
    return { entries: [...entries, sendBack], continue: true }
  })

  pi.on('turn_end', ({ toolResults }) => {
    hasToolResults = toolResults.length > 0
  })

  pi.on('session_compact', async ({ reason, willRetry }, ctx) => {
    const text = await send(ctx, { hook_event_name: 'SessionStart', source: 'compact' }, ctx.signal)
    if (!text) return
    // Only a steering message reaches the very next request. If none is due, it would cause one.
    const isRequestDue = willRetry || (hasToolResults && reason !== 'manual')
    const delivery = isRequestDue ? { deliverAs: 'steer' } : { triggerTurn: false }
    pi.sendMessage(hiddenMessage(text), delivery)
  })

  pi.registerCommand('aoci', {
    description: COMMAND_DESCRIPTION,
    async handler(args, ctx) {
      const driver = locate()
      if (driver.path === undefined) return ctx.ui.notify('aoci-driver was not found.', 'error')
      const task = hiddenMessage(commandText(driver, agentShell(), args))
      pi.sendMessage(task, { deliverAs: 'followUp', triggerTurn: true })
    },
  })
}

/**
 * A message that the model gets and the user does not see.
 * @param {string} content
 */
function hiddenMessage(content) {
  return { customType: 'aoci-driver', content, display: false }
}
