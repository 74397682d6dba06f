// The plugin's listeners against a fake host and a fake driver, for what a real pair never does.

import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { NEWER, OLDER, RELEASES, boot, isolate } from './support/fake-host.js'
import { loggingDriver, pretendWindows } from './support/fake-host.js'

const BLOCK = `echo '{"decision": "block", "reason": "Again."}'`

/** Loads the plugin with a driver that logs its events and then runs `script`. */
async function setUp(t, script, config, release = OLDER) {
  const { root, bin } = isolate(t)
  const events = loggingDriver(bin, script)
  const host = await boot(config, {}, release)
  const { listeners } = host
  const steered = []
  const session = release.session({ cwd: join(root, 'repo') })
  const agent = { id: 'ann', session, tools: [], steer: (message) => steered.push(message) }
  return {
    ...host,
    root,
    agent,
    steered,
    events,
    step: (decision, at = { agent, turn: 1, step: 1 }) =>
      listeners['agent/pre-step'](at, async () => decision),
    stop: (turn) => listeners['agent/turn-stopping']({ agent, turn }),
    /** Takes a call through DSH's pipeline, and returns the decision on its result. */
    async use(name, args, { isError = false, signal, skipsPostExecute } = {}) {
      const call = { agent, name, arguments: args, signal }
      const result = await listeners['tools/execute'](call, async () => ({ isError }))
      let decision = { kind: 'accept' }
      if (!skipsPostExecute) {
        decision = await listeners['tools/post-execute'](call, result, async () => decision)
      }
      listeners['tools/result'](call, result)
      return decision
    },
  }
}

const entering = (text) => ({
  kind: 'enter',
  startsRequestSeries: true,
  messages: [{ source: { kind: 'user' }, content: [{ type: 'text', text }] }],
})

test('a driver that always sends back is heard once a turn', async (t) => {
  const { stop, steered } = await setUp(t, BLOCK)
  for (const turn of [1, 1, 1, 2, 2]) await stop(turn)
  assert.equal(new Set(steered.map(({ id }) => id)).size, 2)
  assert.equal(steered.length, 2)
})

test('a step keeps its other fields, and an empty or refused one gets nothing', async (t) => {
  const { step, events } = await setUp(t, BLOCK)
  for (const decision of [{ kind: 'reject' }, { kind: 'enter', messages: [] }]) {
    assert.equal(await step(decision), decision)
  }
  const { messages, ...rest } = await step(entering('half \ud83d'))
  assert.deepEqual([messages.length, rest], [3, { kind: 'enter', startsRequestSeries: true }])
  assert.equal(events().at(-1).prompt, 'half \ufffd')
})

test('a reply that is no reply adds nothing, and is logged once', async (t) => {
  for (const script of ['echo null', 'echo Usage', `${BLOCK}; exit 2`, 'exec /usr/bin/yes']) {
    const { step, warnings } = await setUp(t, script)
    assert.deepEqual(await step(entering('go')), entering('go'))
    assert.equal(warnings.length, 1, script)
  }
})

test('a driver that does not answer is left alone for a while', async (t) => {
  const { step, stop, warnings } = await setUp(t, 'exec /bin/sleep 600', { hookTimeoutMs: 200 })
  assert.deepEqual(await step(entering('go')), entering('go'))
  assert.match(warnings[0], /no answer within 200 ms/)
  t.mock.timers.enable({ apis: ['setTimeout'] })
  // With the timers stopped, another call would never end.
  await stop(1)
})

test('an event of another shape changes nothing', async (t) => {
  const { step, warnings } = await setUp(t, BLOCK)
  assert.deepEqual(await step(entering('go'), { step: 1 }), entering('go'))
  assert.match(warnings[0], /a hook was left out/)
})

test("a driver in the agent's own folder runs only if the user chose it", async (t) => {
  const { root, agent, stop, events } = await setUp(t, BLOCK)
  agent.session.header.cwd = root
  await stop(1)
  assert.deepEqual(events(), [])
  const chosen = await boot({ driverPath: join(root, 'bin', 'aoci-driver') })
  await chosen.listeners['agent/turn-stopping']({ agent, turn: 1 })
  assert.equal(events().length, 1)
})

test('the hooks can be switched off, and /aoci says when the driver is missing', async (t) => {
  isolate(t)
  const { listeners, commands } = await boot({ hooks: false })
  assert.deepEqual(listeners, {})
  assert.equal(commands[0].handler({ rawInput: '' }).kind, 'error')
})

for (const release of RELEASES) {
  const testOnRelease = (name, body) =>
    test(`${release.name}: ${name}`, async (t) => body(await setUp(t, BLOCK, {}, release), t))

  testOnRelease('a compaction before a restart is noticed', async ({ agent, step, events }) => {
    const stepped = { type: 'step/start' }
    const compacted = { type: 'compaction/end', data: {} }
    const failed = { type: 'compaction/end', data: { error: 'too long' } }
    for (const [history, source] of [
      [[stepped, compacted, { type: 'turn/start' }], 'compact'],
      [[compacted, stepped], 'resume'],
      [[stepped, failed], 'resume'],
    ]) {
      agent.session = release.session(agent.session.header, history)
      await step(entering('go'))
      assert.equal(events().at(-2).source, source)
    }
  })

  testOnRelease('every call that may write is reported once', async ({ use, stop, events }) => {
    const patch = { input: '*** Begin Patch\n*** Update File: a.rs\n*** End Patch' }
    const { additionalContexts } = await use('apply_patch', patch)
    assert.equal(additionalContexts[0].content[0].text, 'Again.')
    await use('grep', { pattern: 'x' })
    await use('run_code', { code: 'x' })
    await use('mcp__deploy', { targets: [1] })
    await use('bash', { command: 'make' }, { isError: true, signal: AbortSignal.abort() })
    await use('edit', { file_path: 'a.rs' }, { isError: true, skipsPostExecute: true })
    await stop(1)
    assert.deepEqual(
      events().map((event) => [event.hook_event_name, event.tool_name, event.tool_input]),
      [
        ['PostToolUse', 'apply_patch', patch],
        ['PostToolUse', 'run_code', { code: 'x' }],
        ['PostToolUse', 'mcp__deploy', { targets: [1] }],
        ['PostToolUseFailure', 'bash', { command: 'make' }],
        ['PostToolUseFailure', 'edit', { file_path: 'a.rs' }],
        ['Stop', undefined, undefined],
      ],
    )
    assert.ok(Number.isInteger(events()[0].duration_ms))
  })

  testOnRelease("a notification is not a person's prompt", async ({ agent, step, events }) => {
    const content = [
      { type: 'text', text: 'Agent a sent:' },
      ...entering('Done').messages[0].content,
    ]
    for (const source of [{ kind: 'tool-jobs' }, { kind: 'agent-message' }]) {
      const notification = { kind: 'enter', messages: [{ source, content }] }
      await step(notification)
      assert.equal(events().at(-1).prompt, '')
      const count = events().length
      await step(notification, { agent, turn: 1, step: 2 })
      assert.equal(events().length, count)
    }
  })

  testOnRelease("a subagent's events name its parent, and its task is a prompt", async (host) => {
    const { agent, step, use, events } = host
    const { header } = agent.session
    agent.session = release.session({ ...header, origin: 'subagent', parentSession: 'mum' })
    await step({ kind: 'enter', messages: [release.delegation('mum', 'Mend a.rs')] })
    assert.equal(events().at(-1).prompt, 'Mend a.rs')
    await use('write', { file_path: 'a.rs' })
    const names = () => events().map((event) => [event.agent_id, event.parent_session_id])
    assert.deepEqual(names(), Array(3).fill(['ann', 'mum']))

    // A fork has a parent too, but answers for its own edits.
    agent.session = release.session({ ...header, parentSession: 'mum' })
    await use('write', { file_path: 'a.rs' })
    assert.deepEqual(names().at(-1), [undefined, undefined])
  })

  testOnRelease('a PTC agent on Windows is answered for PowerShell', async (host, t) => {
    const { agent, stop, events } = host
    pretendWindows(t)
    agent.tools = ['run_code', 'pwsh']
    await stop(1)
    assert.equal(events()[0].shell, 'powershell')
  })
}

test('events follow a session into a work tree', async (t) => {
  const { root, agent, use, stop, events } = await setUp(t, BLOCK, {}, NEWER)
  await use('read', { file_path: 'a.rs' })
  agent.session.movedTo = join(root, 'tree')
  await use('create_worktree', {})
  await stop(1)
  const folders = events().map(({ cwd }) => cwd)
  assert.deepEqual(folders, [join(root, 'repo'), join(root, 'tree'), join(root, 'tree')])
})

test('a driver in the folder that the agent has left, or has entered, does not run', async (t) => {
  const { root, agent, stop, events } = await setUp(t, BLOCK, {}, NEWER)
  agent.session.movedTo = root
  await stop(1)
  agent.session = { ...NEWER.session({ cwd: root }), movedTo: join(root, 'tree') }
  await stop(2)
  assert.deepEqual(events(), [])
})
