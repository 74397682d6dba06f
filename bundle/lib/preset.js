// The "AOCI (PTC)" agent preset. A preset is a list of plugins, which DSH calls rows. In PTC
// (programmatic tool calling) the model calls its tools from programs that it gives to `run_code`.

import { join } from 'node:path'
import { dshHome } from './load.js'
import { removeOwned, writeOwned } from './owned-files.js'

/**
 * DSH's preset service. From 0.1.7 presets are declared through `register`; before, they were folders.
 * @typedef {object} Presets
 * @property {(definition: object) => Promise<() => unknown>} [register]
 * @property {() => Promise<{ id: string }[]>} list
 *
 * @typedef {{ id: string, name: string, group?: boolean, isolate?: object, config?: any }} Row
 * @typedef {import('./index.js').Host} Host
 */

const ID = 'aoci-ptc'
/** What DSH's preset menu shows. */
const METADATA = {
  name: 'AOCI (PTC)',
  description: "A PTC coding agent that starts from the repository's AOCI index and maintains it.",
  order: 20,
}
const TASK =
  'Start from the AOCI index of the repository, and maintain the entries of the files that you ' +
  'change. If there is no index, offer to build one.'
// The pruner silently cuts the middle out of pages that the agent still relies on. Without it DSH
// compacts instead, and the agent is told to reload.
const PRUNER = packageName('compaction-tool-result-pruner')

/**
 * @param {Host} host
 * @param {import('./settings.js').Settings} settings
 * @param {(message: string) => void} warn
 */
export async function offerPreset(host, settings, warn) {
  const presets = host.agentPresets
  if (!presets.register) return writePresetFolder(presets, settings, warn)
  if (!settings.preset) return

  // A row in cordis.patch.yml would make this same call, but could not obey the setting `preset`.
  const plugins = adapt(shippedRows(host) ?? fallbackRows(host))
  const registration = presets.register({ id: ID, ...METADATA, plugins })
  const unregister = async () => {
    const dispose = await registration
    await dispose()
  }
  // An effect returns the function that DSH calls when it unloads the plugin.
  host.effect(() => unregister)
  await registration
}

/**
 * Writes the preset for a DSH before 0.1.7, or removes it if the setting `preset` is off.
 * @param {Presets} presets
 * @param {import('./settings.js').Settings} settings
 * @param {(message: string) => void} warn
 */
async function writePresetFolder(presets, settings, warn) {
  const folder = join(dshHome(), '.agent-presets', ID)
  // DSH renamed the mode from `code` to `ptc` together with its own preset.
  const shipped = await presets.list()
  const mode = shipped.some(({ id }) => id === 'ptc') ? 'ptc' : 'code'
  const rows = codingRows({
    persona: 'You are a coding agent ({{model}}) at work in {{cwd}}.',
    subagentConfig: { backgroundMode: 'continuable' },
    ptcRow: row('agent-tool-presentation', { mode }),
  })
  const files = { 'agent.cordis.yml': adapt(rows), 'preset.yml': METADATA }

  if (!settings.preset) return removeOwned(folder, Object.keys(files))
  for (const [name, value] of Object.entries(files)) {
    // JSON is YAML, and needs no library.
    const refusal = writeOwned(join(folder, name), JSON.stringify(value, null, 2) + '\n', settings)
    if (refusal) warn(refusal)
  }
}

/**
 * A copy of the rows of the host's own PTC preset. DSH's packages and prompt variables change from
 * release to release, and only that list is sure to fit.
 * @param {Host} host
 * @returns {Row[] | undefined}
 */
function shippedRows(host) {
  for (const { options } of host.get('loader')?.entries() ?? []) {
    if (options.name === packageName('agent-preset') && options.config?.id === 'ptc') {
      return structuredClone(options.config.plugins)
    }
  }
  return undefined
}

/**
 * The rows for a host that has a preset registry but no PTC preset, such as a headless profile.
 * They name neither `{{cwd}}` nor `backgroundMode`, which DSH drops after 0.2.1-alpha.1.
 * @param {Host} host
 */
function fallbackRows(host) {
  return codingRows({
    persona: 'You are a coding agent ({{model}}).',
    subagentConfig: {},
    ptcRow: ptcRowFor(host),
  })
}

/**
 * The row that switches PTC on. DSH replaced its package after 0.2.1-rc.2 and again after
 * 0.2.3-alpha.2, each time together with the method of `tools` that the package calls.
 * @param {Host} host
 */
function ptcRowFor({ tools }) {
  if (tools.setRoot) return row('tool-registry-ptc')
  if (tools.setExecutor) return row('tool-executor-ptc')
  return row('agent-tool-presentation', { mode: 'ptc' })
}

/**
 * A coding agent's rows. The arguments are the parts that differ between releases of DSH.
 * @param {{ persona: string, subagentConfig: object, ptcRow: Row }} parts
 * @returns {Row[]}
 */
function codingRows({ persona, subagentConfig, ptcRow }) {
  return [
    row('persona', { prefix: persona }),
    row('agent-instructions', { maxBytes: 65536 }),
    row(process.platform === 'win32' ? 'tool-pwsh' : 'tool-bash'),
    row('tool-jobs'),
    row('tool-fs'),
    row('tool-fs-search', { sampleOverCapGlobResults: false }),
    row('skill-filesystem'),
    row('tool-skill'),
    row('tool-subagent', { provider: 'spawn', toolName: 'subagent', ...subagentConfig }),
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
    ptcRow,
  ]
}

/**
 * Adds our task to a preset's persona, and takes the pruner out.
 * @param {Row[]} rows
 * @returns {Row[]}
 */
function adapt(rows) {
  const adapted = []
  for (const original of rows) {
    if (original.group) {
      adapted.push({ ...original, config: adapt(original.config) })
    } else if (original.name === packageName('persona')) {
      // Older hosts read `text`, and newer ones read `prefix`.
      const text = `${original.config?.prefix ?? ''} ${TASK}`.trim()
      adapted.push({ ...original, config: { ...original.config, text, prefix: text } })
    } else if (original.name !== PRUNER) {
      adapted.push(original)
    }
  }
  return adapted
}

/**
 * @param {string} id one of DSH's own packages, without its prefix
 * @param {object} [config]
 * @returns {Row}
 */
function row(id, config) {
  const name = packageName(id)
  return config ? { id, name, config } : { id, name }
}

/** @param {string} id */
function packageName(id) {
  return `@deepseek-ai/dsh-${id}`
}
