// The hooks and `/aoci` in a real DSH, as the model's requests show them.

import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { after, before, test } from 'node:test'
import { Agent, nextOf } from './support/agent.js'
import { Dsh } from './support/dsh.js'
import { program } from './support/fake-host.js'
import * as project from './support/project.js'

const timeout = 240_000
const PI = process.env.AOCI_DRIVER_TEST_PI
const SEND_BACK = /^AOCI index( of .+)?: 1 file changed/m
const file = (number) => `src/m0/f${number}.rs`
const entry = (number) => `must respect.\n${project.lineFor(file(number))}`

let dsh, repo

before(async () => {
  dsh = new Dsh()
  dsh.run('aoci-driver', ['bundle', 'install'])
  dsh.addPreset('pi-style')
  if (PI) dsh.addPacked(PI)
  repo = project.createIndexedProject(dsh, 'indexed', 12)
  await dsh.boot()
})
after(() => dsh.remove())

/** How each preset's agent runs a command and reads a file. */
const described = (command) => ({ command, description: 'Run' })
const inCode = (code) => ['run_code', { code, description: 'Run' }]
const PRESETS = {
  standard: {
    run: (command) => ['bash', described(command)],
    read: (path) => ['read', { file_path: path }],
  },
  code: {
    run: (command) =>
      inCode(`return (await tools.bash(${JSON.stringify(described(command))})).stdout.text`),
    read: (path) => inCode(`await tools.read({ file_path: '${path}' }); return 'read'`),
  },
  minimal: {
    run: (command) => ['bash', { command }],
    read: (path) => ['str_replace_editor', { command: 'view', path: join(repo, path) }],
  },
  'pi-style': {
    run: (command) => ['bash', { command }],
    read: (path) => ['bash', { command: `cat ${path}` }],
  },
}

/** Lets the model end its turn, and returns what it is sent next: a send-back, or else a new prompt. */
async function endTurn(conversation) {
  conversation.say('Done.')
  return (await dsh.prompt(conversation, 'Onwards')).news
}

async function wholeTurn(preset, { run, read }) {
  const agent = await dsh.converse(preset, repo, 'Mend f3.rs')
  assert.match(agent.news, /Before working here, run `aoci-driver preset overview`/)
  assert.ok(agent.news.includes(project.lineFor(file(3))), agent.news)

  await agent.call(...read(file(5)))
  assert.ok(agent.news.includes(entry(5)), agent.news)
  await agent.call(...read(file(5)))
  assert.doesNotMatch(agent.news, /AOCI/)

  await agent.call(...run(`echo '// ${preset}' >> ${file(7)}`))
  assert.match(await endTurn(agent), SEND_BACK)
  await agent.call(...run(`echo '// again' >> ${file(7)}`))
  agent.say('I will not.')
  assert.match((await agent.receive()).news, /Onwards/)
  // The edit that came after the send-back is asked for at the end of the next turn, and only then.
  assert.match(await endTurn(agent), SEND_BACK)
  agent.say('I will not.')
  assert.match((await agent.receive()).news, /Onwards/)
  assert.match(await endTurn(agent), /Onwards/)
  await agent.finish()
}

// This comes first, because later tests leave drift behind.
test('following the send-back ends aligned', { timeout }, async () => {
  const agent = await dsh.converse('standard', repo)
  const run = (command) => agent.call(...PRESETS.standard.run(command))
  await agent.call('write', { file_path: 'src/new.rs', content: 'pub fn new() {}\n' })
  agent.say('Done.')
  assert.match((await agent.receive()).news, /^missing: src\/new\.rs$/m)
  assert.match(await project.maintainFrom(agent.news, run), /^aligned: 1 written/)
  await agent.finish()
  assert.match(dsh.run('aoci-driver', ['verify'], { cwd: repo }), /^aligned/)
})

for (const [preset, tools] of Object.entries(PRESETS)) {
  test(`${preset}: the notice, a brief, an entry and one send-back`, { timeout }, () =>
    wholeTurn(preset, tools),
  )
}

test('so do the presets of dsh-pi-compatible', { timeout, skip: !PI }, async () => {
  const { presets } = await dsh.api('agentPreset.list')
  const ids = presets.map(({ id }) => id).filter((id) => id.startsWith('pi-compat'))
  assert.equal(ids.length, 2)
  const read = (path) => ['read', { path }]
  for (const id of ids) await wholeTurn(id, { ...PRESETS['pi-style'], read })
})

test('an agent that only reads may stop while another edits', { timeout }, async () => {
  const reader = await dsh.converse('standard', repo)
  const writer = await dsh.converse('code', repo)
  await reader.call(...PRESETS.standard.read(file(9)))
  // No tool call names this write.
  const write = `(await import('node:fs')).appendFileSync('${join(repo, file(9))}', '// code')`
  await writer.call(...inCode(write))
  await reader.call('grep', { pattern: 'run' })
  assert.match(await endTurn(reader), /Onwards/)
  writer.say('Done.')
  assert.match((await writer.receive()).news, SEND_BACK)
  await reader.finish()
  await writer.finish()
})

test('the edit of an interrupted command stays owed', { timeout }, async () => {
  const agent = await dsh.converse('standard', repo)
  agent.startCall(...PRESETS.standard.run(`echo '// cut' >> ${file(10)}; sleep 600`))
  await project.untilWritten(join(repo, file(10)), '// cut')
  await dsh.api('session.cancel', { sessionId: agent.sessionId })
  await dsh.idle(agent)
  await dsh.prompt(agent, 'continue')
  agent.say('Done.')
  assert.match((await agent.receive()).news, SEND_BACK)
  assert.ok(agent.news.includes(file(10)), agent.news)
  await agent.finish()
})

test('above a repository with older drift, only the edit is asked for', { timeout }, async () => {
  const below = project.createIndexedProject(dsh, 'workspace/below', 3)
  fs.appendFileSync(join(below, file(0)), '// older\n')
  const agent = await dsh.converse('code', join(dsh.root, 'workspace'))
  const run = (command) => agent.call(...PRESETS.code.run(command))
  await agent.call(...PRESETS.code.read(`below/${file(1)}`))
  assert.ok(agent.news.includes(project.lineFor(file(1))), agent.news)
  await run(`echo '// mine' >> below/${file(1)}`)
  agent.say('Done.')
  assert.match((await agent.receive()).news, SEND_BACK)
  assert.ok(!agent.news.includes(file(0)), agent.news)
  assert.match(await project.maintainFrom(agent.news, run), /^done: 1 kept; 1 other file has drift/)
  assert.match(await endTurn(agent), /Onwards/)
  await agent.finish()
})

test('a subagent gets a brief and entries, and its parent the send-back', { timeout }, async () => {
  const [parent, child] = [await dsh.converse('standard', repo), dsh.model.expect()]
  const task = { description: 'Mend', prompt: `${child.mark} Mend f4.rs`, run_in_background: false }
  const answer = parent.call('subagent', task)
  assert.match((await child.receive()).news, /run `aoci-driver brief TASK`/)
  assert.ok(child.news.includes(project.lineFor(file(4))))
  await child.call(...PRESETS.standard.read(file(6)))
  assert.ok(child.news.includes(entry(6)))
  await child.call(...PRESETS.standard.run(`echo '// child' >> ${file(8)}`))
  child.say('The real answer.')
  assert.match(await answer, /The real answer/)
  parent.say('Done.')
  assert.match((await parent.receive()).news, SEND_BACK)
  await parent.finish()
})

test('a load in the sandbox holds entries back until its attest', { timeout }, async () => {
  const agent = new Agent(await dsh.converse('standard', repo))
  const { conversation } = agent
  const pages = await agent.follow('aoci-driver preset overview')
  await conversation.call(...PRESETS.standard.read(file(1)))
  assert.doesNotMatch(conversation.news, /AOCI/)
  await agent.send(nextOf(pages.at(-1)).replaceAll(' N', ' 90'), project.answersTo(pages))
  await conversation.call(...PRESETS.standard.read(file(1)))
  assert.ok(conversation.news.includes(entry(1)))
  conversation.say('Done.')
  assert.doesNotMatch((await dsh.prompt(conversation, 'Mend f2.rs')).news, /AOCI/)
  await conversation.finish()
})

test('/aoci has the agent report on a repository or onboard it', { timeout }, async () => {
  const agent = await dsh.converse('standard', project.createProject(dsh, 'fresh', 2))
  assert.doesNotMatch(agent.news, /AOCI index[:,]/)
  agent.say('Done.')
  await dsh.command(agent.sessionId, '/aoci .')
  assert.match((await agent.receive()).news, /^The user ran `\/aoci \.`[^]*Building an index/m)
  const run = (command) => agent.call(...PRESETS.standard.run(command))
  const status = await run(/Run `(.+?)`/.exec(agent.news)[1])
  assert.match(status, /^no index/)
  assert.match(await run(nextOf(status)), /^next: aoci-driver preset maintain/m)
  await agent.finish()
})

test('the notice follows a compaction, also across a restart', { timeout }, async () => {
  let agent = await dsh.converse('standard', repo)
  for (const restarts of [false, true]) {
    await agent.call(...PRESETS.standard.read(file(5)))
    assert.ok(agent.news.includes(entry(5)))
    await agent.call(...PRESETS.standard.run('seq 2000'))
    agent.say('Done.')
    await dsh.idle(agent)
    const { sessionId } = agent
    const compacted = dsh.command(sessionId, '/compact')
    ;(await agent.receive()).say('A summary.')
    await compacted
    if (restarts) {
      await dsh.stop()
      await dsh.boot()
      agent = Object.assign(dsh.model.expect(agent.mark), { sessionId })
    }
    await dsh.prompt(agent, 'Onwards')
    assert.match(agent.news, /compacted[^]*`aoci-driver preset overview --after-compaction`/)
  }
  await agent.finish()
})

test('after an automatic compaction, the very next request has it', { timeout }, async () => {
  await dsh.stop()
  const models = [{ id: 'deepseek-v4-flash', contextWindow: 32_000 }]
  await dsh.boot([{ id: 'llm-deepseek', config: { models, maxTokens: 1000 } }])
  const agent = await dsh.converse('aoci-ptc', repo)
  const isSummary = () => agent.news.includes('compaction engine')
  for (let calls = 0; !isSummary(); calls++) {
    assert.ok(calls < 20)
    await agent.call(...PRESETS.code.run('seq 3000'))
  }
  agent.say(`${agent.mark} Little happened.`)
  assert.match((await agent.receive()).news, /compacted[^]*--after-compaction`/)
  await agent.finish()
})

test('a missing, older or slow driver fails no turn', { timeout }, async () => {
  const driverPath = join(dsh.root, 'other', 'aoci-driver')
  await dsh.stop()
  await dsh.boot([{ id: 'aoci-driver', config: { driverPath, hookTimeoutMs: 500 } }])
  for (const script of [undefined, 'echo unrecognized subcommand >&2; exit 2', 'exec sleep 600']) {
    if (script) program(driverPath, `touch '${driverPath}.ran'; ${script}`)
    const agent = await dsh.converse('standard', repo, 'Mend f3.rs')
    assert.match(await agent.call(...PRESETS.standard.read(file(5))), /pub fn run/)
    assert.match(await endTurn(agent), /Onwards/)
    await agent.finish()
    await dsh.idle(agent)
    if (script) fs.rmSync(`${driverPath}.ran`)
  }
})
