// A real DSH in a home of its own: its command line, its web server and its sessions.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { delimiter, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { startModel } from './model.js'
import { AOCI, BUILT, DRIVER, PROJECT, Scratch } from './scratch.js'

export { DRIVER, PROJECT }

// Two changes to the host's bubblewrap arguments. Later hosts give each command its own process
// namespace. And the sandbox replaces /tmp, where the checkout may be, so our programs are mounted
// again, read-only, after the host's mounts.
const SANDBOX = `for word; do
  shift
  if [ "$word" = -- ] && [ -z "$added" ]; then
    added=yes
    set -- "$@" --unshare-pid ${[PROJECT, BUILT, AOCI].map((path) => `--ro-bind '${path}' '${path}'`).join(' ')}
  fi
  set -- "$@" "$word"
done`

export function which(name) {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, name))
  return paths.find((path) => fs.existsSync(path))
}

export class Dsh extends Scratch {
  #child
  #url

  constructor() {
    super()
    this.home = join(this.user, '.dsh')
    fs.mkdirSync(this.home)
    // PowerShell makes its folders on first use, which the sandbox would not let it.
    if (which('pwsh'))
      this.run('pwsh', ['-Command', 'exit'], { env: { ...process.env, HOME: this.user } })
    this.linkDsh()
    this.link('pnpm', join(PROJECT, 'node_modules/.bin/pnpm'))
    if (which('pwsh')) this.#wrap('pwsh')
    assert.ok(which('bwrap'), 'these tests need bubblewrap')
    this.#wrap('bwrap', SANDBOX)
    Object.assign(this.env, {
      DSH_HOME: this.home,
      DSH_TELEMETRY_DISABLED: '1',
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
      POWERSHELL_UPDATECHECK: 'Off',
    })
  }

  #wrap(name, prelude = '') {
    const script = `#!/bin/sh\n${prelude}\nexec '${which(name)}' "$@"\n`
    fs.writeFileSync(join(this.bin, name), script, { mode: 0o755 })
  }

  linkDsh() {
    this.link('dsh', join(PROJECT, 'tests/dsh/host/node_modules/@deepseek-ai/dsh/lib/bin.js'))
  }

  /** Packs a bundle's folder as npm would publish it, and adds the tarball to the web profile. */
  addPacked(folder) {
    const packed = this.run('npm', ['pack', '--json', folder], { env: process.env })
    this.run('dsh', ['plugin', '--profile', 'web', 'add', `./${JSON.parse(packed)[0].filename}`])
  }

  /** Adds an agent preset of the user's own. */
  addPreset(id) {
    fs.cpSync(join(PROJECT, 'tests/dsh/presets', id), join(this.home, '.agent-presets', id), {
      recursive: true,
    })
  }

  async boot(patches = []) {
    this.model = await startModel()
    const patch = join(this.root, 'patch.yml')
    fs.writeFileSync(
      patch,
      JSON.stringify([{ id: 'session-title-llm', disabled: true }, ...patches]),
    )
    this.#child = spawn('dsh', ['--profile', 'web', '--patch', patch, '--no-open', '--port', '0'], {
      cwd: this.root,
      env: { ...this.env, DEEPSEEK_API_KEY: 'none', DEEPSEEK_BASE_URL: this.model.url },
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    let printed = ''
    this.#url = await new Promise((resolve, reject) => {
      this.#child.once('exit', () => reject(new Error(`DSH did not start:\n${printed}`)))
      this.#child.stdout.on('data', (data) => {
        const url = /(http:\/\/127\.0\.0\.1:\d+)\D/.exec((printed += data))
        if (url) resolve(url[1])
      })
    })
  }

  async api(method, payload = {}) {
    const response = await fetch(`${this.#url}/api/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
    })
    const { result } = await response.json()
    assert.ok(result.ok, `${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  /** Starts a session, and returns its conversation at the model's first request. */
  async converse(agentPreset, cwd = this.root, task = '') {
    const { sessionId } = await this.api('session.create', { cwd, agentPreset })
    return this.prompt(Object.assign(this.model.expect(), { sessionId }), task)
  }

  /** Queues a prompt, and returns the conversation at the model's next request. */
  async prompt(conversation, task) {
    const { mark, sessionId } = conversation
    const content = [{ type: 'text', text: `${mark} ${task}` }]
    await this.api('session.prompt', { sessionId, mode: 'queue', content })
    return conversation.receive()
  }

  /** Runs a slash command, as the web app does. */
  command(agentId, line) {
    return this.api('commands/execute', { args: { agentId, line, images: [] } })
  }

  async idle({ sessionId }) {
    const isRunning = (session) => session.sessionId === sessionId && session.running
    while ((await this.api('session.list')).items.some(isRunning)) await setTimeout(20)
  }

  async stop() {
    if (this.#child?.kill()) await once(this.#child, 'exit')
    this.model?.close()
    this.#child = this.model = undefined
  }
}
