// A real Pi in a home of its own, driven over its RPC mode.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { startModel } from './model.js'
import { PROJECT, Scratch } from './scratch.js'

const CLI = 'tests/dsh/pi/node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js'

export class Pi extends Scratch {
  #child
  #printed = new EventEmitter()

  constructor() {
    super()
    this.home = join(this.user, '.pi', 'agent')
    Object.assign(this.env, { PI_TELEMETRY: '0', PI_SKIP_VERSION_CHECK: '1' })
  }

  /** Starts a session in `cwd`, and returns its conversation, which has had no request yet. */
  async boot(cwd) {
    this.model = await startModel()
    const provider = { baseUrl: this.model.url, api: 'openai-completions', apiKey: 'none' }
    const files = {
      'models.json': { providers: { test: { ...provider, models: [{ id: 'scripted' }] } } },
      'settings.json': { compaction: { keepRecentTokens: 1 } },
    }
    for (const [name, value] of Object.entries(files)) {
      fs.writeFileSync(join(this.home, name), JSON.stringify(value))
    }
    const args = '--mode rpc --provider test --model scripted --tools read,write,bash,codemode'
    this.#child = spawn(process.execPath, [join(PROJECT, CLI), ...args.split(' ')], {
      cwd,
      env: this.env,
      stdio: ['pipe', 'pipe', 'inherit'],
    })
    createInterface(this.#child.stdout).on('line', (line) => {
      const event = JSON.parse(line)
      assert.ok(event.type !== 'extension_error' && event.success !== false, line)
      this.#printed.emit(event.type === 'response' ? event.command : event.type, event)
    })
    return this.model.expect()
  }

  /** Resolves when Pi has carried the command out. For a prompt, that is when it has begun. */
  async send(command) {
    const done = once(this.#printed, command.type)
    this.#child.stdin.write(JSON.stringify(command) + '\n')
    await done
  }

  /** Ends the turn with the model's last words, and fails if Pi asks the model again. */
  async settle(conversation) {
    const settled = once(this.#printed, 'agent_settled').then(() => 'settled')
    const asked = this.model.nextRequest().then(() => 'asked again')
    conversation.say('Done.')
    assert.equal(await Promise.race([settled, asked]), 'settled')
  }

  async stop() {
    if (this.#child?.kill()) await once(this.#child, 'exit')
    this.model?.close()
    this.#child = this.model = undefined
  }
}
