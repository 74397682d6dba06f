// The extension against a fake Pi and a fake driver, for what the real Pi cannot do on Linux.

import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import extend from '../../bundle/lib/pi.js'
import { isolate, loggingDriver } from './support/fake-host.js'

function setUp(t, activeTools) {
  const { root } = isolate(t)
  // The space makes each shell quote the path.
  process.env.PATH = join(root, 'my bin')
  const events = loggingDriver(process.env.PATH)
  const handlers = {}
  const commands = {}
  const sent = []
  extend({
    on: (name, handler) => (handlers[name] = handler),
    registerCommand: (name, command) => (commands[name] = command),
    sendMessage: (message) => sent.push(message),
    getActiveTools: () => activeTools,
  })
  const ctx = { cwd: join(root, 'repo'), sessionManager: { getSessionId: () => 'ann' } }
  const emit = (name, event) => handlers[name](event, ctx)
  return {
    ctx,
    emit,
    events,
    use: (toolName, rest) => emit('tool_result', { toolName, input: {}, content: [], ...rest }),
    async stopShell() {
      await emit('agent_before_settle', { entries: [], outcome: 'completed' })
      return events().at(-1).shell
    },
    async commandText() {
      await commands.aoci.handler('', ctx)
      return sent.at(-1).content
    },
  }
}

test("an agent with the powershell tool gets PowerShell's quoting", async (t) => {
  const pi = setUp(t, ['read', 'powershell'])
  assert.equal(await pi.stopShell(), 'powershell')
  assert.match(await pi.commandText(), /It is `& '.*my bin\/aoci-driver'`/)
})

test('an agent with bash gets POSIX quoting', async (t) => {
  const pi = setUp(t, ['read', 'bash'])
  assert.equal(await pi.stopShell(), 'posix')
  assert.match(await pi.commandText(), /It is `'.*my bin\/aoci-driver'`/)
})

test('of two shells, the one that was used last decides, while it is offered', async (t) => {
  const activeTools = ['powershell', 'bash']
  const pi = setUp(t, activeTools)
  assert.equal(await pi.stopShell(), 'powershell')
  await pi.use('bash')
  assert.equal(await pi.stopShell(), 'posix')
  activeTools.pop()
  assert.equal(await pi.stopShell(), 'powershell')
})

test('every call that may write is reported, also when it was interrupted', async (t) => {
  const pi = setUp(t, ['bash'])
  await pi.use('grep')
  await pi.use('codemode', { input: { code: 'x' } })
  await pi.use('deploy', { input: { targets: [1] } })
  pi.ctx.signal = AbortSignal.abort()
  await pi.emit('tool_execution_start', { toolCallId: '1' })
  await pi.use('bash', { toolCallId: '1', input: { command: 'make' }, isError: true })
  assert.deepEqual(
    pi.events().map((event) => [event.hook_event_name, event.tool_name, event.tool_input]),
    [
      ['PostToolUse', 'codemode', { code: 'x' }],
      ['PostToolUse', 'deploy', { targets: [1] }],
      ['PostToolUseFailure', 'bash', { command: 'make' }],
    ],
  )
  assert.ok(Number.isInteger(pi.events().at(-1).duration_ms))
})

test("a notification starts a turn, but is not a person's prompt", async (t) => {
  const pi = setUp(t, ['bash'])
  const promptOf = async (source, run) => {
    if (source) await pi.emit('input', { source })
    await pi.emit('before_agent_start', run)
    return pi.events().at(-1).prompt
  }
  assert.equal(await promptOf('extension', { prompt: 'The build has ended' }), '')
  assert.equal(await promptOf('interactive', { prompt: 'Mend it' }), 'Mend it')
  assert.equal(await promptOf(undefined, { messageType: 'custom' }), '')
})
