// Translates DSH's events for `aoci-driver hook`, and its replies into messages for the model.

import {
  currentFolder,
  historyEndsInCompaction,
  isCompaction,
  isSubagent,
  pluginMessage,
  promptIn,
  shellOf,
  startFolder,
} from './agent.js'
import { toolEvent } from './hook.js'

/**
 * @typedef {import('./agent.js').Agent} Agent
 * @typedef {import('./agent.js').Message} Message
 * @typedef {import('./agent.js').Session} Session
 * @typedef {import('./agent.js').SessionEvent} SessionEvent
 *
 * A turn is the work on one prompt, and a step is one request to the model in it. Both count from 1.
 * @typedef {{ agent: Agent, turn: number, step: number, signal?: AbortSignal }} Step
 * @typedef {{ agent?: Agent, name: string, arguments: unknown }} ToolCall
 */

/**
 * @param {import('./index.js').Host} host
 * @param {import('./hook.js').RunHook} runHook
 * @param {(message: string) => void} warn
 */
export function translateEvents(host, runHook, warn) {
  /**
   * Whether each session was compacted since its last step. A session from before a restart is absent.
   * @type {WeakMap<Session, boolean>}
   */
  const wasCompacted = new WeakMap()
  /**
   * The turn in which each session was last sent back. DSH has no limit of its own.
   * @type {WeakMap<Session, number>}
   */
  const sentBackInTurn = new WeakMap()
  /**
   * The start time of each tool call that the driver has not heard of yet.
   * @type {WeakMap<ToolCall, number>}
   */
  const startTimes = new WeakMap()
  /**
   * The reports of tool calls that DSH does not wait for. The session's next event does.
   * @type {WeakMap<Session, Promise<unknown>>}
   */
  const lateReports = new WeakMap()

  /**
   * Sends one event, and returns the reply as a list of one message or none.
   * @param {Agent} agent
   * @param {import('./hook.js').EventFields} fields
   * @param {AbortSignal} [signal]
   */
  async function send(agent, fields, signal) {
    const { session } = agent
    await lateReports.get(session)
    /** @type {import('./hook.js').HookEvent} */
    const event = { session_id: agent.id, cwd: currentFolder(host, session), ...fields }
    if (isSubagent(session)) {
      event.agent_id = agent.id
      event.parent_session_id = session.header.parentSession
    }
    const shell = shellOf(host, agent)
    const text = await runHook(event, { shell, signal, startFolder: startFolder(session) })
    return text ? [pluginMessage(text)] : []
  }

  /**
   * Returns `fallback` if `work` throws. An error in a listener would fail the turn, and a newer DSH
   * may pass arguments that we do not expect.
   * @template T
   * @param {T} fallback
   * @param {() => Promise<T>} work
   */
  async function guarded(fallback, work) {
    try {
      return await work()
    } catch (error) {
      warn(`a hook was left out: ${error}`)
      return fallback
    }
  }

  /**
   * The messages to add to a step: how to start or reload, and a brief for the prompt.
   * @param {Step} step
   * @param {Message[]} messages those that the step has already
   */
  async function messagesForStep({ agent, turn, step, signal }, messages) {
    const { session } = agent
    const startsTurn = step === 1
    const isAfterCompaction = wasCompacted.get(session) ?? historyEndsInCompaction(session)
    wasCompacted.set(session, false)

    /** @type {Message[]} */
    const added = []
    if (isAfterCompaction || startsTurn) {
      const source = isAfterCompaction ? 'compact' : 'resume'
      added.push(...(await send(agent, { hook_event_name: 'SessionStart', source }, signal)))
    }
    // When a notification starts the turn, the empty prompt tells the driver that no person did.
    const prompt = promptIn(session, messages)
    if (prompt || startsTurn) {
      const fields = { hook_event_name: 'UserPromptSubmit', prompt, turn_id: String(turn) }
      added.push(...(await send(agent, fields, signal)))
    }
    return added
  }

  /**
   * Tells the driver that a tool call has ended, and returns the messages for the model.
   * @param {ToolCall} call
   * @param {{ isError: boolean }} result
   */
  async function reportToolCall(call, { isError }) {
    const startTime = startTimes.get(call)
    startTimes.delete(call)
    const fields = toolEvent({ name: call.name, input: call.arguments, isError, startTime })
    if (!call.agent || !fields) return []
    // No abort signal is passed, because an interrupted call may have written files too.
    return send(call.agent, fields)
  }

  host.on('session/event', (/** @type {Session} */ session, /** @type {SessionEvent} */ event) => {
    if (isCompaction(event)) wasCompacted.set(session, true)
  })

  host.on('agent/pre-step', async (/** @type {Step} */ step, next) => {
    // An automatic compaction happens inside `next`, so it has to run first.
    const decision = await next()
    return guarded(decision, async () => {
      // A turn with no first message ends at once, and a message of ours would keep it going.
      const isEmptyTurn = step.step === 1 && decision.messages?.length === 0
      if (decision.kind !== 'enter' || isEmptyTurn) return decision
      const added = await messagesForStep(step, decision.messages)
      return { ...decision, messages: [...decision.messages, ...added] }
    })
  })

  host.on('tools/execute', (/** @type {ToolCall} */ call, next) => {
    startTimes.set(call, Date.now())
    return next()
  })

  host.on('tools/post-execute', async (/** @type {ToolCall} */ call, result, next) => {
    const decision = await next()
    return guarded(decision, async () => {
      const added = await reportToolCall(call, result)
      if (added.length === 0) return decision
      // For a call inside `run_code`, only `additionalContexts` reaches the model.
      return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), ...added] }
    })
  })

  // A call that has run misses `tools/post-execute` when another plugin throws or ends the chain.
  host.on('tools/result', (/** @type {ToolCall} */ call, result) => {
    if (!call.agent || !startTimes.has(call)) return
    const report = guarded([], () => reportToolCall(call, result))
    lateReports.set(call.agent.session, report)
  })

  host.on('agent/turn-stopping', (/** @type {Step} */ step) =>
    guarded(undefined, async () => {
      const { agent, turn, signal } = step
      if (sentBackInTurn.get(agent.session) === turn) return
      const fields = { hook_event_name: 'Stop', stop_hook_active: false }
      const [sendBack] = await send(agent, fields, signal)
      if (!sendBack) return
      sentBackInTurn.set(agent.session, turn)
      agent.steer(sendBack)
    }),
  )
}
