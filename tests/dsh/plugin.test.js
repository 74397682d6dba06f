// The prompt section, the skill and the settings, against a fake host.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { chmodSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { test } from 'node:test'
import { NEWER, RELEASES, boot, declaredPresets } from './support/fake-host.js'
import { isolate, pretendWindows, program } from './support/fake-host.js'

const TOOL_SETS = [['bash'], ['pwsh'], ['run_code', 'bash'], ['run_code', 'pwsh']]

test('the wording follows the tools of each agent', async (t) => {
  program(join(isolate(t).bin, 'aoci-driver'))
  const host = await boot()
  for (const tools of TOOL_SETS) {
    const text = host.text(...tools)
    assert.equal(text.includes("<<'END'"), tools.includes('bash'))
    assert.equal(text.includes("'@ | aoci-driver"), tools.includes('pwsh'))
    assert.equal(/await tools\.(\w+)/.exec(text)?.[1], tools[1])
    assert.doesNotMatch(text, /%[A-Z]+%/)
  }
})

for (const release of RELEASES) {
  test(`${release.name}: on Windows a PTC agent is told PowerShell`, async (t) => {
    program(join(isolate(t).bin, 'aoci-driver'))
    pretendWindows(t)
    const host = await boot({}, {}, release)
    assert.match(host.text('run_code', 'pwsh'), /'@ \| aoci-driver[^]*tools\.pwsh\(/)
    // The Pi-compatible presets have Git Bash there.
    assert.match(host.text('bash'), /<<'END'/)
  })
}

test("a host that throws when asked for a tool gives the platform's shell", async (t) => {
  program(join(isolate(t).bin, 'aoci-driver'))
  const [section] = (await boot({}, {}, NEWER)).sections
  assert.match(section.text({}), /<<'END'/)
  pretendWindows(t)
  assert.match(section.text({}), /'@ \| aoci-driver/)
})

test('the section fits 2,000 bytes with a path of 400', async (t) => {
  const { root } = isolate(t)
  const driverPath = program(join(root, 'a '.repeat(100), 'b'.repeat(190), 'aoci-driver'))
  for (const load of ['whole', 'brief', 'auto']) {
    process.env.AOCI_DRIVER_LOAD = load
    const host = await boot({ driverPath })
    for (const tools of TOOL_SETS) {
      assert.ok(host.text(...tools).includes(driverPath))
      const bytes = Buffer.byteLength(host.text(...tools))
      assert.ok(bytes <= 2000, `${bytes} bytes`)
    }
  }
})

test('the setting load decides how an agent is told to start', async (t) => {
  const { bin, dshHome } = isolate(t)
  program(join(bin, 'aoci-driver'))
  mkdirSync(dshHome)
  const starts = async (file) => {
    writeFileSync(join(dshHome, 'aoci-driver.json'), file)
    const text = (await boot()).text('bash')
    return [...text.matchAll(/run `aoci-driver (preset overview|brief)/g)].map(([, name]) => name)
  }
  for (const file of ['', '{}', 'null', '{"load": "auto"}', '{"load": 3}', '{"load"']) {
    assert.deepEqual(await starts(file), ['preset overview', 'brief'])
  }
  const marked = '\ufeff{"load": "brief"}\r\n'
  const wide = () => Buffer.from(marked, 'utf16le')
  for (const file of [marked, wide(), wide().swap16()]) {
    assert.deepEqual(await starts(file), ['brief'])
  }
  process.env.AOCI_DRIVER_LOAD = 'Whole'
  assert.deepEqual(await starts(marked), ['preset overview'])
})

test('a missing driver is said plainly, and found once it is installed', async (t) => {
  const { home } = isolate(t)
  const host = await boot()
  assert.match(host.text('bash'), /`aoci-driver` was not found on PATH/)
  assert.doesNotMatch(host.text('bash'), /preset overview/)

  const path = program(join(home, '.local', 'bin', 'aoci-driver'))
  assert.ok(host.text('bash').includes(`Always type \`${path}\``))

  rmSync(path)
  assert.match(host.text('bash'), /was not found/)
})

test('the bytes stay the same when another driver appears', async (t) => {
  const { home, bin } = isolate(t)
  program(join(home, '.cargo', 'bin', 'aoci-driver'))
  const host = await boot()
  const first = host.text('bash')
  program(join(bin, 'aoci-driver'))
  assert.equal(host.text('bash'), first)
})

test('driverPath wins over PATH, and nothing stands in for a wrong one', async (t) => {
  const { home, bin } = isolate(t)
  const onPath = program(join(bin, 'aoci-driver'))
  const chosen = program(join(home, 'driver'))
  assert.ok((await boot()).text('bash').includes(`It is \`${onPath}\``))
  assert.ok((await boot({ driverPath: '~/driver' })).text('bash').includes(`type \`${chosen}\``))

  chmodSync(chosen, 0o644)
  mkdirSync(join(home, 'folder'))
  for (const driverPath of [chosen, join(home, 'folder'), relative('.', onPath)]) {
    const text = (await boot({ driverPath })).text('bash')
    assert.ok(text.includes('was not found') && text.includes(driverPath), text)
  }
})

test('a relative PATH entry cannot supply the program', async (t) => {
  const { bin } = isolate(t)
  program(join(bin, 'aoci-driver'))
  process.env.PATH = relative('.', bin)
  assert.match((await boot()).text('bash'), /was not found/)
})

test('an odd path stays one runnable word, and is never a template', async (t) => {
  const driverPath = program(join(isolate(t).root, "it's $& {{{x}} 工具", 'aoci-driver'))
  const host = await boot({ driverPath })
  for (const tools of TOOL_SETS) assert.ok(!host.text(...tools).includes('{{'))
  const typed = /Always type `(.+)` in place/.exec(host.text('bash'))[1]
  assert.equal(execFileSync('/bin/sh', ['-c', typed], { encoding: 'utf8' }), 'ran\n')
  assert.match(host.text('pwsh'), /`& \('.*it''s \$& \{' \+ '\{' \+ '\{x\}\} 工具\/aoci-driver'\)`/)
})

test('each switch turns off its own part alone', async (t) => {
  isolate(t)
  for (const off of ['section', 'skill', 'preset']) {
    const agentPresets = declaredPresets()
    const { sections, skills } = await boot({ [off]: false }, { agentPresets })
    assert.deepEqual(
      { section: sections.length, skill: skills.length, preset: agentPresets.definitions.size },
      { section: 1, skill: 1, preset: 1, [off]: 0 },
    )
  }
})

test('bad settings are named and fall back to the defaults', async (t) => {
  isolate(t)
  const host = await boot({ section: 'no', driverpath: '/x', driverPath: null })
  assert.equal(host.sections.length, 1)
  assert.deepEqual(host.warnings, [
    'dsh-aoci-driver: setting "section" is ignored: it must be a boolean',
    'dsh-aoci-driver: setting "driverpath" is ignored: the settings are driverPath, section, preset, skill, hooks, hookTimeoutMs, force',
  ])
  assert.match((await boot('yes')).warnings[0], /config is ignored/)
})

test('a host without skills, or one that refuses the skill, still gets the section', async (t) => {
  isolate(t)
  assert.equal((await boot({}, { skills: undefined })).sections.length, 1)
  const host = await boot({}, { skills: { register: () => assert.fail('read-only') } })
  assert.equal(host.sections.length, 1)
  assert.deepEqual(host.warnings, ['dsh-aoci-driver: no skill: read-only'])
})

test('the package needs nothing but Node', () => {
  const bundle = new URL('../../bundle/', import.meta.url)
  const manifest = JSON.parse(readFileSync(new URL('package.json', bundle)))
  assert.deepEqual(
    Object.keys(manifest).filter((key) => /dependencies/i.test(key)),
    [],
  )
  for (const file of readdirSync(new URL('lib', bundle))) {
    const source = readFileSync(new URL(`lib/${file}`, bundle), 'utf8')
    for (const [, from] of source.matchAll(/ from '(.+)'/g)) assert.match(from, /^(node:|\.\/)/)
  }
})
