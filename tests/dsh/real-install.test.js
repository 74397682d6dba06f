// Installing and removing the bundle in a real DSH, and what the model is sent as a result.

import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Agent, sectionOf } from './support/agent.js'
import { DRIVER, Dsh, PROJECT } from './support/dsh.js'

const timeout = 240_000

function freshDsh(t) {
  const dsh = new Dsh()
  t.after(() => dsh.remove())
  return dsh
}

async function promptOf(dsh, preset = 'standard') {
  const conversation = await dsh.converse(preset)
  await conversation.finish()
  return conversation.prompts[0]
}

const presetNames = async (dsh) =>
  (await dsh.api('agentPreset.list')).presets.map(({ name }) => name)

test('bundle install and uninstall, with the driver off PATH', { timeout }, async (t) => {
  const dsh = freshDsh(t)
  fs.rmSync(join(dsh.bin, 'aoci-driver'))
  const driver = join(dsh.root, "it's {{my}} 工具", 'aoci-driver')
  fs.cpSync(DRIVER, driver)

  assert.match(dsh.run(driver, ['bundle', 'install']), /^installed the bundle in profile web/)
  assert.match(dsh.run(driver, ['bundle', 'install']), /^the bundle is already installed/)
  await dsh.boot()
  assert.ok((await presetNames(dsh)).includes('AOCI (PTC)'))
  const agent = new Agent(await dsh.converse('aoci-ptc'))
  const [, typed] = /Always type `(.+)` in place/.exec(agent.section)
  assert.match(await agent.run(`${typed} guide`), /^the agent's manual/)
  await agent.finish()
  await dsh.stop()

  // As for someone who starts DSH through npx.
  fs.rmSync(join(dsh.bin, 'dsh'))
  assert.match(dsh.run(driver, ['bundle', 'uninstall']), /^removed the bundle from profile web/)
  dsh.linkDsh()
  await dsh.boot()
  assert.ok(!(await presetNames(dsh)).includes('AOCI (PTC)'))
  assert.doesNotMatch(await promptOf(dsh), /AOCI/)
})

test('install replaces a packed copy, and sees a patch that disables it', { timeout }, (t) => {
  const dsh = freshDsh(t)
  dsh.addPacked(join(PROJECT, 'bundle'))
  assert.match(dsh.run(DRIVER, ['bundle', 'install']), /^installed/)
  fs.writeFileSync(join(dsh.home, 'cordis.patch.yml'), '- { id: aoci-driver, disabled: true }\n')
  assert.throws(() => dsh.run(DRIVER, ['bundle', 'install']), {
    status: 1,
    stdout: /but a patch disables it/,
  })
})

test('a folder added by hand starts with no driver, and finds it later', { timeout }, async (t) => {
  const dsh = freshDsh(t)
  fs.rmSync(join(dsh.bin, 'aoci-driver'))
  dsh.run('dsh', ['plugin', '--profile', 'web', 'add', './bundle'], { cwd: PROJECT })
  await dsh.boot([{ id: 'aoci-driver', config: { preset: false } }])
  assert.match(await promptOf(dsh), /`aoci-driver` was not found on PATH/)
  assert.ok(!(await presetNames(dsh)).includes('AOCI (PTC)'))

  dsh.link('aoci-driver', DRIVER)
  assert.ok(sectionOf(await promptOf(dsh)).includes(join(dsh.bin, 'aoci-driver')))
})

test('it loads beside a bundle with the names that dsh-aoci takes', { timeout }, async (t) => {
  const dsh = freshDsh(t)
  dsh.addPacked(join(PROJECT, 'tests/dsh/neighbour'))
  assert.match(dsh.run(DRIVER, ['bundle', 'install']), /^note: dsh-aoci is loaded too/m)
  await dsh.boot()
  const prompt = await promptOf(dsh)
  assert.ok(sectionOf(prompt) && prompt.includes("The neighbour's section."))
  const { sessionId } = await dsh.api('session.create', { cwd: dsh.root, agentPreset: 'standard' })
  const printed = async (line) => JSON.stringify(await dsh.command(sessionId, line))
  assert.match(await printed('/aoci'), /The neighbour's command/)
  assert.match(await printed('/aoci-driver'), /The agent is looking/)
})

test("given a newer host's registry, the real loader yields the preset", { timeout }, (t) => {
  const dsh = freshDsh(t)
  dsh.run('dsh', ['plugin', '--profile', 'bare', 'add', join(PROJECT, 'bundle')])
  const registry = join(dsh.root, 'registry.mjs')
  fs.writeFileSync(
    registry,
    `const register = async (preset) => process.stdout.write(JSON.stringify(preset), () => process.exit())
     export const apply = (ctx) => void ctx.provide('agentPresets', { register })`,
  )
  const plugins = [{ id: 'shipped', name: 'only-in-this-release' }]
  const declaration = { name: '@deepseek-ai/dsh-agent-preset', config: { id: 'ptc', plugins } }
  const insert = [{ name: registry }, { ...declaration, disabled: true }]
  fs.writeFileSync(join(dsh.home, 'cordis.patch.yml'), JSON.stringify([{ insert }]))

  const preset = JSON.parse(dsh.run('dsh', ['--profile', 'bare'], { timeout }))
  assert.deepEqual([preset.id, preset.plugins], ['aoci-ptc', plugins])
})
