// The extension in a real Pi, as the model's requests show it.

import assert from 'node:assert/strict'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { after, before, test } from 'node:test'
import { nextOf } from './support/agent.js'
import { program } from './support/fake-host.js'
import { Pi } from './support/pi.js'
import * as project from './support/project.js'

const timeout = 240_000
const file = (number) => `src/m0/f${number}.rs`
const entry = (number) => `must respect.\n${project.lineFor(file(number))}`

let pi, repo, agent

before(async () => {
  pi = new Pi()
  pi.run('aoci-driver', ['bundle', 'install', '--host', 'pi'])
  repo = project.createIndexedProject(pi, 'indexed', 12)
  agent = await pi.boot(repo)
})
after(() => pi.remove())

const run = (command) => agent.call('bash', { command })
const read = (number) => agent.call('read', { path: file(number) })

async function prompt(task) {
  await pi.send({ type: 'prompt', message: `${agent.mark} ${task}` })
  return (await agent.receive()).news
}

// This comes first, because later tests leave drift behind.
test('following the send-back ends aligned', { timeout }, async () => {
  assert.match(await prompt('Go ahead'), /run `aoci-driver preset overview`/)
  await agent.call('write', { path: 'src/new.rs', content: 'pub fn new() {}\n' })
  agent.say('Done.')
  assert.match((await agent.receive()).news, /^missing: src\/new\.rs$/m)
  assert.match(await project.maintainFrom(agent.news, run), /^aligned: 1 written/)
  await pi.settle(agent)
  assert.match(pi.run('aoci-driver', ['verify'], { cwd: repo }), /^aligned/)
})

test('a brief, an entry and one send-back', { timeout }, async () => {
  await prompt('Mend f3.rs')
  assert.ok(agent.news.includes(project.lineFor(file(3))), agent.news)

  assert.ok((await read(5)).includes(entry(5)))
  assert.doesNotMatch(await read(5), /AOCI/)
  const code = `await tools.read({ path: '${file(6)}' }); return 'read'`
  assert.ok((await agent.call('codemode', { code })).includes(entry(6)), agent.news)

  await run(`echo '// edited' >> ${file(7)}`)
  agent.say('Done.')
  assert.match((await agent.receive()).news, /^AOCI index: 1 file changed in this turn/)
  await run(`echo '// again' >> ${file(7)}`)
  await pi.settle(agent)

  // The edit that came after the send-back is asked for at the end of the next turn, and only then.
  await prompt('Onwards')
  agent.say('Done.')
  assert.match((await agent.receive()).news, /^AOCI index: 1 file changed/)
  await pi.settle(agent)
  assert.doesNotMatch(await prompt('Onwards'), /AOCI/)
  await pi.settle(agent)
})

test('the edit of an interrupted command stays owed', { timeout }, async () => {
  await prompt('Onwards')
  agent.startCall('bash', { command: `echo '// cut' >> ${file(10)}; sleep 600` })
  await project.untilWritten(join(repo, file(10)), '// cut')
  await pi.send({ type: 'abort' })
  await prompt('continue')
  agent.say('Done.')
  assert.match((await agent.receive()).news, /^AOCI index: 1 file changed/)
  assert.ok(agent.news.includes(file(10)), agent.news)
  await pi.settle(agent)
})

test('a load holds entries back until its attest', { timeout }, async () => {
  await prompt('Load it')
  const page = await run('aoci-driver preset overview')
  assert.doesNotMatch(await read(1), /AOCI/)
  const attest = nextOf(page).replaceAll(' N', ' 90').replace(' FILE', ' -')
  await run(`${attest} <<'END'\n${project.answersTo([page]).join('\n')}\nEND`)
  assert.ok((await read(1)).includes(entry(1)))
  await pi.settle(agent)
})

test('/aoci has the agent report on the repository', { timeout }, async () => {
  await pi.send({ type: 'prompt', message: '/aoci' })
  assert.match((await agent.receive()).news, /^The user ran `\/aoci`/m)
  assert.match(await run(/Run `(.+?)`/.exec(agent.news)[1]), /^entries: \d+$/m)
  await pi.settle(agent)
})

test('the notice follows a compaction, and entries come again', { timeout }, async () => {
  // With nobody listening, the model answers the requests for a summary by itself.
  await agent.close()
  await pi.send({ type: 'compact' })
  agent = pi.model.expect(agent.mark)
  assert.match(await prompt('Onwards'), /compacted[^]*preset overview --after-compaction`/)
  assert.ok((await read(5)).includes(entry(5)))
  await pi.settle(agent)
})

test('after an automatic compaction, the very next request has it', { timeout }, async () => {
  await prompt('Onwards')
  await run('seq 500')
  agent.usedTokens = 120_000
  await run('true')
  // A request for a summary offers no tools.
  while (!agent.request.tools) {
    agent.say(`${agent.mark} A summary.`)
    await agent.receive()
  }
  assert.match(agent.news, /compacted[^]*preset overview --after-compaction`/)
  await pi.settle(agent)
})

test('an older driver fails no turn', { timeout }, async () => {
  const older = program(join(pi.root, 'older'), `: > "$0.ran"; exit 2`)
  fs.writeFileSync(join(pi.home, 'extensions/aoci-driver/driver-path.txt'), older)
  await pi.stop()
  agent = await pi.boot(repo)
  assert.doesNotMatch(await prompt('Mend f3.rs'), /AOCI/)
  assert.match(await read(5), /pub fn run/)
  await pi.settle(agent)
  assert.ok(fs.existsSync(`${older}.ran`))
})
