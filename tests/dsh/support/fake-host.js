// A stand-in for DSH's plugin context, for the hosts that cannot be installed here.
// The preset registry follows `agent-preset-registry` of DSH 0.1.7-rc.2.

import assert from 'node:assert/strict'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { apply } from '../../../bundle/lib/index.js'

/** Gives one test an empty home, an empty DSH home and a PATH with one empty folder. */
export function isolate(t) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'bundle-')))
  const saved = { ...process.env }
  const [home, dshHome, bin] = ['user', 'dsh', 'bin'].map((name) => join(root, name))
  Object.assign(process.env, { HOME: home, DSH_HOME: dshHome, PATH: bin, LOCALAPPDATA: home })
  t.after(() => {
    for (const name of Object.keys(process.env)) delete process.env[name]
    Object.assign(process.env, saved)
    rmSync(root, { recursive: true })
  })
  return { root, home, dshHome, bin }
}

/** Creates a program that runs a shell script. */
export function program(path, script = 'echo ran') {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return path
}

/** The preset service of hosts through 0.1.5, which only lists folders. */
export function folderPresets(...ids) {
  return { list: async () => ids.map((id) => ({ id })) }
}

/** The preset service of hosts from 0.1.7. */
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
export async function boot(config, services = {}) {
  const [sections, skills, warnings, disposers, started] = [[], [], [], [], []]
  const [listeners, commands] = [{}, []]
  const offered = {
    systemPrompt: { section: (section) => sections.push(section) },
    tools: { get: (name, scope) => scope?.tools.find((tool) => tool === name) },
    skills: { register: (skill) => skills.push(skill) },
    commands: { register: (command) => commands.push(command) },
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
