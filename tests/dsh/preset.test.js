// The agent preset on both generations of DSH, against a fake host.

import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { NEWER, boot, declaredPresets, folderPresets } from './support/fake-host.js'
import { isolate, pretendWindows } from './support/fake-host.js'

function oldHost(t) {
  const folder = join(isolate(t).dshHome, '.agent-presets', 'aoci-ptc')
  const file = join(folder, 'agent.cordis.yml')
  return {
    folder,
    file,
    start: (config, shipped = 'code') => boot(config, { agentPresets: folderPresets(shipped) }),
    mode: () => /"mode": "(\w+)"/.exec(fs.readFileSync(file, 'utf8'))[1],
  }
}

async function declared(services) {
  const agentPresets = declaredPresets()
  await boot({}, { agentPresets, ...services })
  return agentPresets.definitions.get('aoci-ptc')
}

test('a new host is given a declaration and no folder', async (t) => {
  const { dshHome } = isolate(t)
  const { name, plugins } = await declared()
  assert.equal(name, 'AOCI (PTC)')
  assert.match(plugins.find(({ id }) => id === 'persona').config.prefix, /AOCI index/)
  assert.equal(plugins.at(-1).name, '@deepseek-ai/dsh-agent-tool-presentation')
  assert.deepEqual(plugins.at(-1).config, { mode: 'ptc' })
  assert.ok(!fs.existsSync(dshHome))
})

test("the declaration starts from the host's own PTC preset, whatever its rows", async (t) => {
  isolate(t)
  const row = (id, rest) => ({ id, name: `@deepseek-ai/dsh-${id}`, ...rest })
  const group = (...config) => ({ id: 'compaction', name: 'cordis:group', group: true, config })
  const shell = row('tool-pwsh', { disabled: { __jsExpr: "process.platform !== 'win32'" } })
  const shipped = [
    row('persona', { config: { prefix: 'You code.', suffix: 'Be brief.' } }),
    shell,
    group(row('compaction-basic'), row('compaction-tool-result-pruner')),
    row('tool-executor-ptc'),
  ]
  const before = structuredClone(shipped)
  const entries = [
    row('tools'),
    row('agent-preset', { config: { id: 'standard', plugins: [] } }),
    row('agent-preset', { config: { id: 'ptc', plugins: shipped } }),
  ].map((options) => ({ options }))

  const { plugins } = await declared({ loader: { entries: () => entries.values() } })
  const [persona, ...rest] = plugins
  assert.match(persona.config.prefix, /^You code\. Start from the AOCI index/)
  assert.equal(persona.config.suffix, 'Be brief.')
  assert.deepEqual(rest, [shell, group(row('compaction-basic')), row('tool-executor-ptc')])
  // DSH 0.2.1 has no `cwd` variable, and fails every turn of a preset that names one.
  assert.doesNotMatch(JSON.stringify(plugins), /\{\{/)
  assert.deepEqual(shipped, before)
})

test('our own declaration names nothing that DSH dropped after 0.2.1-alpha.1', async (t) => {
  isolate(t)
  const { plugins } = await declared()
  assert.doesNotMatch(JSON.stringify(plugins), /\{\{cwd\}\}/)
  const subagent = plugins.find(({ id }) => id === 'tool-subagent')
  assert.deepEqual(subagent.config, { provider: 'spawn', toolName: 'subagent' })
})

test('our own declaration switches PTC on with the package that the host has', async (t) => {
  isolate(t)
  const lastRow = async (services) => (await declared(services)).plugins.at(-1)
  assert.deepEqual(await lastRow(NEWER.services()), {
    id: 'tool-registry-ptc',
    name: '@deepseek-ai/dsh-tool-registry-ptc',
  })
  const withExecutors = { tools: { setExecutor() {} } }
  assert.equal((await lastRow(withExecutors)).name, '@deepseek-ai/dsh-tool-executor-ptc')
})

test('an old host is still told the folder, and to run subagents side by side', async (t) => {
  const { file, start } = oldHost(t)
  await start()
  const rows = fs.readFileSync(file, 'utf8')
  assert.match(rows, /at work in \{\{cwd\}\}/)
  assert.match(rows, /"backgroundMode": "continuable"/)
})

test('Windows gets PowerShell and no bash', async (t) => {
  isolate(t)
  pretendWindows(t)
  const ids = (await declared()).plugins.map(({ id }) => id)
  assert.ok(ids.includes('tool-pwsh') && !ids.includes('tool-bash'))
})

test('unloading withdraws the declaration, so that a reload can repeat it', async (t) => {
  isolate(t)
  const agentPresets = declaredPresets()
  await (await boot({}, { agentPresets })).dispose()
  assert.equal(agentPresets.definitions.size, 0)
  assert.deepEqual((await boot({}, { agentPresets })).warnings, [])
  assert.deepEqual((await boot({}, { agentPresets })).warnings, [
    'dsh-aoci-driver: no agent preset: aoci-ptc is taken',
  ])
})

test('an old host gets a folder, which a second start leaves alone', async (t) => {
  const { folder, start, mode } = oldHost(t)
  const snapshot = () => fs.readdirSync(folder).map((name) => fs.statSync(join(folder, name)).ino)
  await start()
  assert.deepEqual(fs.readdirSync(folder), ['agent.cordis.yml', 'preset.yml'])
  assert.equal(mode(), 'code')
  const before = snapshot()
  assert.deepEqual((await start({ force: true })).warnings, [])
  assert.deepEqual(snapshot(), before)
})

test('an untouched folder follows an upgrade of DSH', async (t) => {
  const { start, mode } = oldHost(t)
  await start()
  await start({}, 'ptc')
  assert.equal(mode(), 'ptc')
})

test('an edit is kept until force, which replaces only our files', async (t) => {
  const { folder, file, start } = oldHost(t)
  await start()
  const original = fs.readFileSync(file, 'utf8')
  fs.appendFileSync(file, '# mine\n')
  fs.writeFileSync(join(folder, 'notes.md'), 'notes')
  fs.writeFileSync(join(folder, 'preset.yml'), 'name: Mine\n')

  assert.match((await start()).warnings[0], /agent\.cordis\.yml, which was edited; set force/)
  assert.equal(fs.readFileSync(file, 'utf8'), original + '# mine\n')

  assert.match((await start({ force: true })).warnings[0], /preset\.yml, which this bundle did not/)
  assert.equal(fs.readFileSync(file, 'utf8'), original)
  assert.equal(fs.readFileSync(join(folder, 'preset.yml'), 'utf8'), 'name: Mine\n')
  assert.equal(fs.readFileSync(join(folder, 'notes.md'), 'utf8'), 'notes')
})

test('preset: false removes the folder, unless it was edited', async (t) => {
  const { folder, file, start } = oldHost(t)
  await start()
  await start({ preset: false })
  assert.ok(!fs.existsSync(folder))

  await start()
  fs.appendFileSync(file, '# mine\n')
  await start({ preset: false })
  assert.equal(fs.readdirSync(folder).length, 2)
})

test('a folder that cannot be written costs only the preset', async (t) => {
  const { start } = oldHost(t)
  fs.writeFileSync(process.env.DSH_HOME, 'not a folder')
  const host = await start()
  assert.match(host.warnings[0], /no agent preset: ENOTDIR.*aoci-ptc/)
  assert.equal(host.sections.length, 1)
})
