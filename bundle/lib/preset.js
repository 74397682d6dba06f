// The "AOCI (PTC)" agent preset: its rows, and how each generation of DSH is told of it.

import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { removeOwned, writeOwned } from './owned-files.js'

/**
 * From DSH 0.1.7 presets are declared through `register`; before, they were folders.
 * @typedef {object} Presets
 * @property {(definition: object) => Promise<() => unknown>} [register]
 * @property {() => Promise<{ id: string }[]>} list
 *
 * @typedef {{ persona: string, subagent: object }} Dialect what our own rows say to one kind of host
 * @typedef {{ id: string, name: string, group?: boolean, isolate?: object, config?: any }} Row
 */

const ID = 'aoci-ptc'
const CARD = {
  name: 'AOCI (PTC)',
  description: "A PTC coding agent that starts from the repository's AOCI index and maintains it.",
  order: 20,
}
const TASK =
  'Start from the AOCI index of the repository, and leave it aligned when you finish. ' +
  'If there is no index, offer to build one.'
// It cuts the middle out of pages that the agent still relies on, whereas a compaction is an
// event that the agent sees and reloads after.
const PRUNER = 'compaction-tool-result-pruner'

/** @type {Dialect} */
const FOLDER_HOST = {
  persona: 'You are a coding agent ({{model}}) at work in {{cwd}}.',
  subagent: { backgroundMode: 'continuable' },
}
// A host with a registry may be later than 0.2.1-alpha.1. Those have no `backgroundMode`, and fail
// every turn of a preset that names `{{cwd}}`. Earlier ones need neither.
/** @type {Dialect} */
const ANY_HOST = { persona: 'You are a coding agent ({{model}}).', subagent: {} }

/**
 * @param {import('./index.js').Host} host
 * @param {import('./settings.js').Settings} settings
 * @param {(message: string) => void} warn
 */
export async function offerPreset(host, settings, warn) {
  const presets = host.agentPresets
  if (presets.register) {
    if (!settings.preset) return
    // A row in cordis.patch.yml would make this same call, but could not obey the switch.
    const plugins = adapt(shippedRows(host) ?? ownRows('ptc', ANY_HOST))
    const registered = presets.register({ id: ID, ...CARD, plugins })
    host.effect(() => () => registered.then((unregister) => unregister()))
    await registered
    return
  }

  const folder = join(dshHome(), '.agent-presets', ID)
  // The mode was renamed together with the shipped preset.
  const mode = (await presets.list()).some(({ id }) => id === 'ptc') ? 'ptc' : 'code'
  const files = {
    'agent.cordis.yml': adapt(ownRows(mode, FOLDER_HOST)),
    'preset.yml': CARD,
  }
  if (!settings.preset) return removeOwned(folder, Object.keys(files))
  for (const [name, value] of Object.entries(files)) {
    // JSON is YAML, and needs no library.
    const kept = writeOwned(join(folder, name), JSON.stringify(value, null, 2) + '\n', settings)
    if (kept) warn(kept)
  }
}

/**
 * The rows of the host's own PTC preset. DSH's packages and prompt variables change from release
 * to release, and only that list is sure to fit.
 * @param {import('./index.js').Host} host
 * @returns {Row[] | undefined}
 */
function shippedRows(host) {
  /** @type {Row[]} */
  const declared = [...(host.get('loader')?.entries() ?? [])].map((entry) => entry.options)
  const isPreset = (/** @type {Row} */ { name }) => name === row('agent-preset').name
  return structuredClone(
    declared.filter(isPreset).find(({ config }) => config?.id === 'ptc')?.config.plugins,
  )
}

/**
 * Adds our task to a preset's persona, and takes the pruner out.
 * @param {Row[]} rows
 * @returns {Row[]}
 */
function adapt(rows) {
  return rows
    .filter(({ name }) => name !== row(PRUNER).name)
    .map((each) => {
      if (each.group) return { ...each, config: adapt(each.config) }
      if (each.name !== row('persona').name) return each
      // Older hosts read `text`, newer ones `prefix`.
      const text = `${each.config?.prefix ?? ''} ${TASK}`.trim()
      return { ...each, config: { ...each.config, text, prefix: text } }
    })
}

/**
 * A coding agent's tools, for a host that declares no PTC preset to start from.
 * @param {string} mode the host's word for PTC
 * @param {Dialect} dialect
 * @returns {Row[]}
 */
function ownRows(mode, dialect) {
  return [
    row('persona', { prefix: dialect.persona }),
    row('agent-instructions', { maxBytes: 65536 }),
    row(process.platform === 'win32' ? 'tool-pwsh' : 'tool-bash'),
    row('tool-jobs'),
    row('tool-fs'),
    row('tool-fs-search', { sampleOverCapGlobResults: false }),
    row('skill-filesystem'),
    row('tool-skill'),
    row('tool-subagent', { provider: 'spawn', toolName: 'subagent', ...dialect.subagent }),
    row('tool-subagent-control'),
    row('tool-ask-user'),
    row('tool-todo', { allowParallelInProgress: true }),
    {
      id: 'compaction',
      name: 'cordis:group',
      group: true,
      isolate: { compaction: true, toolResultPruner: true },
      config: [row('compaction-basic'), row('command-compact')],
    },
    row('agent-tool-presentation', { mode }),
  ]
}

/**
 * @param {string} id one of DSH's own packages, without its prefix
 * @param {object} [config]
 */
function row(id, config) {
  return { id, name: `@deepseek-ai/dsh-${id}`, ...(config && { config }) }
}

export function dshHome() {
  const home = process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh'
  return resolve(home.replace(/^~(?=$|[/\\])/, homedir))
}
