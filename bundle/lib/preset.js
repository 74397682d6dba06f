// The "AOCI (PTC)" agent preset: its rows, and how each generation of DSH is told of it.

import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { removeOwned, writeOwned } from './owned-files.js'

/**
 * From DSH 0.1.7 presets are declared through `register`; before, they were folders.
 * @typedef {object} Presets
 * @property {(definition: object) => Promise<() => unknown>} [register]
 * @property {() => Promise<{ id: string }[]>} list
 */

const ID = 'aoci-ptc'
const CARD = {
  name: 'AOCI (PTC)',
  description: "A PTC coding agent that starts from the repository's AOCI index and maintains it.",
  order: 20,
}
const PERSONA =
  'You are a coding agent ({{model}}) at work in {{cwd}}. Start from the AOCI index of the ' +
  'repository, and leave it aligned when you finish. If there is no index, offer to build one.'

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
    const registered = presets.register({ id: ID, ...CARD, plugins: rows(ptcRow(host)) })
    host.effect(() => () => registered.then((unregister) => unregister()))
    await registered
    return
  }

  const folder = join(dshHome(), '.agent-presets', ID)
  // The mode was renamed together with the shipped preset.
  const mode = (await presets.list()).some(({ id }) => id === 'ptc') ? 'ptc' : 'code'
  const files = {
    'agent.cordis.yml': rows(row('agent-tool-presentation', { mode })),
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
 * The row that turns PTC on. Hosts that list an executor row have no presentation package.
 * @param {import('./index.js').Host} host
 */
function ptcRow(host) {
  const executor = row('tool-executor-ptc')
  const entries = [...(host.get('loader')?.entries() ?? [])]
  return entries.some((entry) => entry.options.name === executor.name)
    ? executor
    : row('agent-tool-presentation', { mode: 'ptc' })
}

/**
 * A coding agent's tools and little else, which leaves the window to the index.
 * @param {object} ptc
 */
function rows(ptc) {
  return [
    // Older hosts read `text`, newer ones `prefix`.
    row('persona', { text: PERSONA, prefix: PERSONA }),
    row('agent-instructions', { maxBytes: 65536 }),
    row(process.platform === 'win32' ? 'tool-pwsh' : 'tool-bash'),
    row('tool-jobs'),
    row('tool-fs'),
    row('tool-fs-search', { sampleOverCapGlobResults: false }),
    row('skill-filesystem'),
    row('tool-skill'),
    row('tool-subagent', {
      provider: 'spawn',
      toolName: 'subagent',
      backgroundMode: 'continuable',
    }),
    row('tool-subagent-control'),
    row('tool-ask-user'),
    row('tool-todo', { allowParallelInProgress: true }),
    // No tool-result pruner: it cuts the middle out of pages that the agent still relies on,
    // whereas a compaction is an event that the agent sees and reloads after.
    {
      id: 'compaction',
      name: 'cordis:group',
      group: true,
      isolate: { compaction: true, toolResultPruner: true },
      config: [row('compaction-basic'), row('command-compact')],
    },
    ptc,
  ]
}

/**
 * @param {string} id one of DSH's own packages, without its prefix
 * @param {object} [config]
 */
function row(id, config) {
  return { id, name: `@deepseek-ai/dsh-${id}`, ...(config && { config }) }
}

function dshHome() {
  const home = process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh'
  return resolve(home.replace(/^~(?=$|[/\\])/, homedir))
}
