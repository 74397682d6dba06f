// The prompt section's program for `run_code`, under the rules of each release of DSH.

import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { samples } from './support/agent.js'
import { NEWER, boot, isolate, pretendWindows, program } from './support/fake-host.js'
import { RUNTIMES } from './support/fake-ptc.js'

// Longer than the 10,000 characters that Node shows of a string inside an object.
const PAGE = 'page 1 of 2: 100%% of %s "条目"\n'.repeat(1000)
const finished = (stdout, stderr = '') => ({
  kind: 'foreground',
  timedOut: false,
  stdout: { text: stdout },
  stderr: { text: stderr },
})

async function recipe(t, { onWindows } = {}) {
  program(join(isolate(t).bin, 'aoci-driver'))
  if (onWindows) pretendWindows(t)
  const host = await boot({}, {}, NEWER)
  return samples(host.text('run_code', onWindows ? 'pwsh' : 'bash'), 'ts')[0]
}

for (const [release, makeRuntime] of Object.entries(RUNTIMES)) {
  test(`DSH ${release}: the recipe prints the whole output, twice in a row`, async (t) => {
    const code = await recipe(t)
    const run = makeRuntime({ bash: async () => finished(PAGE, 'note\n') })
    // The agent's own names must not get in the way.
    await run('const r = 1')
    assert.equal(await run(code), `note\n${PAGE}`)
    assert.equal(await run(code), `note\n${PAGE}`)
  })

  test(`DSH ${release}: the recipe shows a command that has not finished`, async (t) => {
    const code = await recipe(t)
    const shown = (result) => makeRuntime({ bash: async () => result })(code)
    assert.match(await shown({ kind: 'promoted', jobId: 'job-7', output: '' }), /job-7/)
    assert.match(await shown({ ...finished('half'), timedOut: true }), /timedOut: true/)
    // The persistent shell returns plain text.
    assert.equal(await shown(PAGE), PAGE)
  })

  test(`DSH ${release}: on Windows the recipe runs in PowerShell`, async (t) => {
    const run = makeRuntime({ pwsh: async () => finished(PAGE) })
    assert.equal(await run(await recipe(t, { onWindows: true })), PAGE)
  })
}

test('the newer runtimes drop or refuse a returned value, and keep top-level names', async () => {
  const tools = { bash: async () => 'text' }
  assert.equal(await RUNTIMES['up to 0.2.2-rc.1'](tools)('return await tools.bash()'), 'text')
  assert.equal(await RUNTIMES['after 0.2.2-rc.1'](tools)('return await tools.bash()'), '')
  const run = RUNTIMES['after 0.2.2-rc.5'](tools)
  await assert.rejects(run('return await tools.bash()'), /Illegal return/)
  assert.equal(await run('const r = await tools.bash(); r'), '')
  assert.equal(await run('console.log(r)'), 'text')
  await assert.rejects(run('const r = await tools.bash()'), /already been declared/)
})
