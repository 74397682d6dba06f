// The plugin's listeners against a fake host and a fake driver, for what a real pair never does.

import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { boot, isolate, program } from './support/fake-host.js'

const BLOCK = `echo '{"decision": "block", "reason": "Again."}'`

/** Loads the plugin with a driver that logs its events and then runs `script`. */
async function setUp(t, script, config) {
  const { root, bin } = isolate(t)
  const log = join(root, 'events')
  program(join(bin, 'aoci-driver'), `/bin/cat >> '${log}'; echo >> '${log}'; ${script}`)
  const host = await boot(config)
  const steered = []
  const session = { header: { cwd: join(root, 'repo') } }
  const agent = { id: 'ann', session, tools: [], steer: (message) => steered.push(message) }
  return {
    ...host,
    root,
    agent,
    steered,
    events: () =>
      existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').map(JSON.parse) : [],
    step: (decision, at = { agent, turn: 1, step: 1 }) =>
      host.listeners['agent/pre-step'](at, async () => decision),
    stop: (turn) => host.listeners['agent/turn-stopping']({ agent, turn }),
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
