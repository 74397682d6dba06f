// A stand-in for DSH's plugin context, for the releases that cannot be installed here. It has two
// modes: OLDER behaves as DSH 0.1.0 does, and NEWER as the source after 0.2.3-alpha.2 says.

import assert from 'node:assert/strict'
import { existsSync, mkdirSync, mkdtempSync, readFileSync } from 'node:fs'
import { realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { apply } from '../../../bundle/lib/index.js'

const textBlock = (text) => ({ type: 'text', text })

export const OLDER = {
  name: 'DSH 0.1.0',
  services: () => ({
    tools: { get: (name, scope) => scope?.tools?.find((tool) => tool === name) },
  }),
  session: (header, events = []) => ({ header, events }),
  /** The message with which a parent starts a subagent. */
  delegation: (_parent, text) => ({ source: { kind: 'user' }, content: [textBlock(text)] }),
}

export const NEWER = {
  name: 'DSH after 0.2.3-alpha.2',
  services: () => ({
    tools: {
      setRoot() {},
      get(name, scope) {
        if (!scope?.tools) throw new Error('TOOL_REGISTRY_UNAVAILABLE')
        const listed = scope.tools.includes('run_code') ? ['run_code'] : scope.tools
        return listed.find((tool) => tool === name)
      },
    },
    // A test moves a session by setting `movedTo`. The header keeps the first folder.
    workingDirectory: { get: (session) => session.movedTo ?? session.header.cwd },
  }),
  session: (header, events = []) => ({ header, snapshotEvents: () => events }),
  delegation: (parent, text) => ({
    source: { kind: 'agent-message', form: 'relay', senderSessionId: parent },
    content: [textBlock('Agent lead sent a message: '), textBlock(text)],
  }),
}

export const RELEASES = [OLDER, NEWER]

/** Gives one test an empty home, an empty DSH home and a PATH with one empty folder. */
export function isolate(t) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'bundle-')))
  const saved = { ...process.env }
  const home = join(root, 'user')
  const dshHome = join(root, 'dsh')
  const bin = join(root, 'bin')
  Object.assign(process.env, { HOME: home, DSH_HOME: dshHome, PATH: bin, LOCALAPPDATA: home })
  delete process.env.AOCI_DRIVER_SHELL
  t.after(() => {
    for (const name of Object.keys(process.env)) delete process.env[name]
    Object.assign(process.env, saved)
    rmSync(root, { recursive: true, force: true })
  })
  return { root, home, dshHome, bin }
}

/** Makes `process.platform` say Windows until the test ends. */
export function pretendWindows(t) {
  const { platform } = process
  Object.defineProperty(process, 'platform', { value: 'win32' })
  t.after(() => Object.defineProperty(process, 'platform', { value: platform }))
}

/** Creates a program that runs a shell script. */
export function program(path, script = 'echo ran') {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return path
}

/**
 * Puts a driver in `bin` that logs its event and then runs `script`. Returns a function that reads
 * the events so far, each with the `shell` that the driver was told of.
 */
export function loggingDriver(bin, script = '') {
  const log = join(bin, 'events')
  const record = `printf '{"shell": "%s", "event": %s}\\n' "$AOCI_DRIVER_SHELL" "$(/bin/cat)"`
  program(join(bin, 'aoci-driver'), `${record} >> '${log}'; ${script}`)
  return () => {
    if (!existsSync(log)) return []
    const lines = readFileSync(log, 'utf8').trim().split('\n')
    return lines.map((line) => JSON.parse(line)).map(({ shell, event }) => ({ shell, ...event }))
  }
}

/** The preset service of hosts through 0.1.5, which only lists folders. */
export function folderPresets(...ids) {
  return { list: async () => ids.map((id) => ({ id })) }
}

/** The preset service of hosts from 0.1.7, which follows their `agent-preset-registry`. */
export function declaredPresets() {
  const definitions = new Map()
  const checkRows = (rows) => {
    assert.ok(Array.isArray(rows))
    for (const row of rows) {
      assert.match(row.name, /^(@deepseek-ai\/dsh-|cordis:)/, 'a child row names a package')
      if (row.group) checkRows(row.config)
    }
  }
  return {
    definitions,
    list: () => assert.fail('list() waits for the boot to end, so a plugin must not call it'),
    async register(definition) {
      if (definitions.has(definition.id)) throw new Error(`${definition.id} is taken`)
      checkRows(definition.plugins)
      definitions.set(definition.id, definition)
      return async () => void definitions.delete(definition.id)
    },
  }
}

/** Loads the plugin. `services` adds to the usual ones; `undefined` takes one away. */
export async function boot(config, services = {}, release = OLDER) {
  const sections = []
  const skills = []
  const commands = []
  const warnings = []
  const disposers = []
  const started = []
  const listeners = {}
  const offered = {
    systemPrompt: { section: (section) => sections.push(section) },
    skills: { register: (skill) => skills.push(skill) },
    commands: { register: (command) => commands.push(command) },
    ...release.services(),
    ...services,
  }
  const ctx = {
    logger: { warn: (message) => warnings.push(message) },
    get: (name) => offered[name],
    on: (name, listener) => (listeners[name] = listener),
    effect: (setup) => disposers.push(setup()),
    // As in Cordis, a callback sees only the services that it asked for.
    inject(names, callback) {
      if (!names.every((name) => offered[name])) return
      const asked = Object.fromEntries(names.map((name) => [name, offered[name]]))
      started.push(callback({ ...ctx, ...asked }))
    },
  }
  apply(ctx, config)
  await Promise.all(started)
  return {
    sections,
    skills,
    warnings,
    listeners,
    commands,
    /** The section as an agent with these tools gets it. */
    text: (...tools) => sections[0].text({ scope: { tools } }),
    dispose: () => Promise.all(disposers.map((dispose) => dispose())),
  }
}
