// Translates DSH's events for the driver's hook, and the replies into messages. Also has `/aoci`.

import { randomUUID } from 'node:crypto'
import { toolUse } from './hook.js'
import { commandText } from './instructions.js'

/**
 * @typedef {{ content: { type: string, text?: string }[], source?: { kind: string } }} Message
 * @typedef {{ type: string, data?: { error?: unknown } }} Logged
 * @typedef {{ header: { cwd?: string, origin?: string }, events?: readonly Logged[] }} Session
 * @typedef {object} Agent
 * @property {string} id
 * @property {Session} session
 * @property {(message: Message) => unknown} steer
 * @property {(message: Message) => unknown} followup
 *
 * @typedef {{ agent: Agent, turn: number, step: number, signal?: AbortSignal }} Step
 * @typedef {{ agent?: Agent, name: string, arguments: unknown, signal?: AbortSignal }} Call
 */

/**
 * @param {import('./index.js').Host} host
 * @param {import('./hook.js').Ask} ask
 * @param {(message: string) => void} warn
 */
export function translateEvents(host, ask, warn) {
  /** Whether each session was compacted since its last step. @type {WeakMap<Session, boolean>} */
  const compacted = new WeakMap()
  /** The turn in which each session was last sent back. DSH would go on for ever. @type {WeakMap<Session, number>} */
  const sentBack = new WeakMap()

  /**
   * The reply to one event, as no message or one.
   * @param {{ agent: Agent, signal?: AbortSignal }} at
   * @param {{ hook_event_name: string, [field: string]: unknown }} fields
   */
  const replyTo = async ({ agent, signal }, fields) => {
    const { cwd = process.cwd(), origin } = agent.session.header
    const child = origin === 'subagent' && { agent_id: agent.id }
    const shell = host.tools.get('pwsh', agent) ? 'powershell' : 'posix'
    const text = await ask({ session_id: agent.id, cwd, ...child, ...fields }, { shell, signal })
    return text ? [message(text)] : []
  }

  /**
   * A listener that throws fails the turn, and a newer DSH may give ours other arguments.
   * @template T
   * @param {T} unchanged
   * @param {() => Promise<T>} work
   */
  const orElse = (unchanged, work) =>
    work().catch((error) => {
      warn(`a hook was left out: ${error}`)
      return unchanged
    })

  /**
   * @param {Step} at
   * @param {Message[]} messages
   */
  const beforeStep = async (at, messages) => {
    const { session } = at.agent
    const isCompacted = compacted.get(session) ?? endsCompacted(session)
    compacted.set(session, false)
    const prompt = promptIn(messages)
    /** @type {Message[]} */
    const added = []
    if (isCompacted || at.step === 1) {
      const source = isCompacted ? 'compact' : 'resume'
      added.push(...(await replyTo(at, { hook_event_name: 'SessionStart', source })))
    }
    // A turn that no person began also needs its start noted.
    if (prompt || at.step === 1) {
      const fields = { hook_event_name: 'UserPromptSubmit', prompt, turn_id: String(at.turn) }
      added.push(...(await replyTo(at, fields)))
    }
    return added
  }

  host.on('session/event', (/** @type {Session} */ session, /** @type {Logged} */ event) => {
    if (isCompaction(event)) compacted.set(session, true)
  })

  host.on('agent/pre-step', async (/** @type {Step} */ at, next) => {
    // An automatic compaction happens in here.
    const decision = await next()
    return orElse(decision, async () => {
      // A turn with no first message ends at once, and one of ours would keep it going.
      const isIdle = at.step === 1 && decision.messages?.length === 0
      if (decision.kind !== 'enter' || isIdle) return decision
      const added = await beforeStep(at, decision.messages)
      return { ...decision, messages: [...decision.messages, ...added] }
    })
  })

  host.on('tools/post-execute', async (/** @type {Call} */ call, result, next) => {
    const decision = await next()
    return orElse(decision, async () => {
      const { agent, signal } = call
      const use = toolUse(call.name, call.arguments)
      if (!agent || !use || result.isError) return decision
      // Of a call inside run_code, nothing else reaches the model.
      const added = await replyTo({ agent, signal }, use)
      if (added.length === 0) return decision
      return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), ...added] }
    })
  })

  host.on('agent/turn-stopping', (/** @type {Step} */ at) =>
    orElse(undefined, async () => {
      const { agent, turn } = at
      const stop_hook_active = sentBack.get(agent.session) === turn
      if (stop_hook_active) return
      for (const sendBack of await replyTo(at, { hook_event_name: 'Stop', stop_hook_active })) {
        sentBack.set(agent.session, turn)
        agent.steer(sendBack)
      }
    }),
  )
}

/**
 * The agent does the work, so that it happens in the sandbox.
 * @param {import('./index.js').Host} host
 * @param {() => import('./driver.js').Driver} locate
 */
export function offerCommand(host, locate) {
  // dsh-aoci has a command of the same name, and would fail to start if that were taken.
  const rows = [...(host.get('loader')?.entries() ?? [])].map((entry) => entry.options)
  const isTaken = rows.some((row) => row.name === 'dsh-aoci' && row.disabled !== true)
  host.commands.register({
    name: isTaken ? 'aoci-driver' : 'aoci',
    description: "Report on the repository's AOCI index, or build one",
    input: { hint: '[PATH]' },
    handler(/** @type {{ agent: Agent, rawInput: string }} */ { agent, rawInput }) {
      const driver = locate()
      if (driver.path === undefined) {
        return { kind: 'error', text: 'aoci-driver was not found. Install it, or set driverPath.' }
      }
      const shell = host.tools.get('pwsh', agent) ? 'pwsh' : 'bash'
      agent.followup(message(commandText(driver, shell, rawInput)))
      return { kind: 'success', text: 'The agent is looking at the AOCI index.' }
    },
  })
}

/**
 * Without an id of its own, a message makes the session unreadable after a restart. Later hosts
 * refuse the plain kind `plugin`.
 * @param {string} text
 */
function message(text) {
  const summary = text.split('\n')[0].slice(0, 120)
  const source = { kind: 'plugin:aoci-driver', form: 'notice', summary }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}

/**
 * What a person, or a subagent's parent, has written.
 * @param {Message[]} messages
 */
function promptIn(messages) {
  const written = messages.filter(({ source }) => source?.kind === 'user')
  return written.flatMap(({ content }) => content.flatMap(({ text }) => text ?? [])).join('\n')
}

/** @param {Logged | undefined} event */
function isCompaction(event) {
  return event?.type === 'compaction/end' && !event.data?.error
}

/**
 * For a session from before a restart.
 * @param {Session} session
 */
function endsCompacted({ events }) {
  return isCompaction(
    events?.findLast((event) => event.type === 'step/start' || isCompaction(event)),
  )
}
