// Reads a DSH agent's tools, folder, history and prompt. These differ between DSH's releases, and
// the other files see one form of each.

import { randomUUID } from 'node:crypto'

/**
 * @typedef {{ kind: string, senderSessionId?: string }} MessageSource
 * @typedef {{ content: { type: string, text?: string }[], source?: MessageSource }} Message
 * @typedef {{ type: string, data?: { error?: unknown } }} SessionEvent
 *
 * @typedef {object} Session
 * @property {{ cwd?: string, origin?: string, parentSession?: string }} header never changes
 * @property {readonly SessionEvent[]} [events] the history, before DSH 0.1.2
 * @property {() => readonly SessionEvent[]} [snapshotEvents] the history, from DSH 0.1.2
 *
 * @typedef {object} Agent
 * @property {string} id
 * @property {Session} session
 * @property {(message: Message) => unknown} steer adds a step to the turn that is running
 * @property {(message: Message) => unknown} followup starts a turn
 *
 * @typedef {import('./index.js').Host} Host
 */

/** DSH's limit for the one-line summary of a message. */
const MAX_SUMMARY_LENGTH = 120

/**
 * True if DSH lists the tool for this agent or preset.
 * @param {Host} host
 * @param {string} name
 * @param {unknown} scope the agent or preset
 */
export function hasTool(host, name, scope) {
  try {
    return Boolean(host.tools.get(name, scope))
  } catch {
    // After 0.2.3-alpha.2, DSH throws for a scope whose tools are not loaded.
    return false
  }
}

/**
 * The shell that this agent or preset runs commands in.
 * @param {Host} host
 * @param {unknown} scope the agent or preset
 * @returns {import('./instructions.js').Shell}
 */
export function shellOf(host, scope) {
  if (hasTool(host, 'pwsh', scope)) return 'powershell'
  if (hasTool(host, 'bash', scope)) return 'posix'
  // After 0.2.3-alpha.2, DSH lists only `run_code` for a PTC agent, and has no way to ask which
  // tools its programs can call. DSH's own presets choose the shell by platform.
  return process.platform === 'win32' ? 'powershell' : 'posix'
}

/**
 * The folder that the session was started in.
 * @param {Session} session
 */
export function startFolder(session) {
  return session.header.cwd ?? process.cwd()
}

/**
 * The folder that the session works in now. After DSH 0.2.1-alpha.1 a session can move, for
 * example into a Git work tree.
 * @param {Host} host
 * @param {Session} session
 * @returns {string}
 */
export function currentFolder(host, session) {
  return host.get('workingDirectory')?.get(session) ?? startFolder(session)
}

/**
 * A session that the user has forked also has a `parentSession`, but is no subagent.
 * @param {Session} session
 */
export function isSubagent(session) {
  return session.header.origin === 'subagent'
}

/**
 * True if the event ends a compaction that succeeded.
 * @param {SessionEvent | undefined} event
 */
export function isCompaction(event) {
  return event?.type === 'compaction/end' && !event.data?.error
}

/**
 * True if the history has a compaction after the last model step.
 * @param {Session} session
 */
export function historyEndsInCompaction(session) {
  const history = session.snapshotEvents?.() ?? session.events ?? []
  const last = history.findLast((event) => event.type === 'step/start' || isCompaction(event))
  return isCompaction(last)
}

/**
 * The text that a person, or a subagent's parent, has written in `messages`. Notifications, such
 * as a finished job or a subagent's report, are left out.
 * @param {Session} session
 * @param {Message[]} messages
 */
export function promptIn(session, messages) {
  /** @type {Message['content']} */
  const blocks = []
  for (const { source, content } of messages) {
    if (source?.kind === 'user') {
      blocks.push(...content)
    } else if (isFromParent(session, source)) {
      // The first block only names the sender.
      blocks.push(...content.slice(1))
    }
  }
  return blocks.flatMap((block) => block.text ?? []).join('\n')
}

/**
 * After DSH 0.2.2-rc.3, a subagent's task is a message from its parent. Before, it had the kind `user`.
 * @param {Session} session
 * @param {MessageSource | undefined} source
 */
function isFromParent(session, source) {
  return (
    isSubagent(session) &&
    source?.kind === 'agent-message' &&
    source.senderSessionId === session.header.parentSession
  )
}

/**
 * A message from this plugin to the model. It needs an id of its own, or the session cannot be read
 * after a restart. Its kind includes the plugin's name, because DSH 0.1.7 refuses a bare `plugin`.
 * @param {string} text
 */
export function pluginMessage(text) {
  const summary = text.split('\n')[0].slice(0, MAX_SUMMARY_LENGTH)
  const source = { kind: 'plugin:aoci-driver', form: 'notice', summary }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}
