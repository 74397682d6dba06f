// Assembles what models read from the files in instructions/, which `aoci-driver guide` prints too.

import { readFileSync } from 'node:fs'

/** @typedef {'posix' | 'powershell'} Shell as the driver's setting `shell` spells it */

// The files are read once, so that an upgrade on disk cannot change the prompt of a running session.
const CORE = readInstructions('core')
const START_WHOLE = readInstructions('start-whole')
const START_AUTO = readInstructions('start-auto')
const START_BRIEF = readInstructions('start-brief')
const PTC = readInstructions('ptc')
const MISSING = readInstructions('missing')
const BUILD = readInstructions('build')
const COMMAND = readInstructions('command')

/** How an agent is told to start, for each value of the setting `load`. */
const START = { whole: START_WHOLE, auto: START_WHOLE + START_AUTO, brief: START_BRIEF }

/** For each shell, DSH's tool and the sample that sends lines on standard input. */
const SHELLS = {
  posix: { tool: 'bash', sample: readInstructions('bash') },
  powershell: { tool: 'pwsh', sample: readInstructions('pwsh') },
}

export const COMMAND_DESCRIPTION = "Report on the repository's AOCI index, or build one"

/** @param {string} name */
function readInstructions(name) {
  return readFileSync(new URL(`../instructions/${name}.md`, import.meta.url), 'utf8')
}

/**
 * The prompt section for one agent. Its wording follows the agent's tools, not its
 * preset's name, so that it also fits presets which this bundle has never heard of.
 * @param {import('./driver.js').Driver} driver
 * @param {{ shell: Shell, isPtc: boolean }} agent a PTC agent calls its tools from `run_code`
 * @param {import('./load.js').Load} load
 */
export function sectionText(driver, { shell, isPtc }, load) {
  // A function as the replacement keeps a `$` in a path from being read as a pattern.
  if (driver.path === undefined) {
    const where = driver.driverPath
      ? `at the absolute path that \`driverPath\` must give (${quote(driver.driverPath, 'posix')})`
      : 'on PATH or in its install folder'
    return MISSING.replace('%WHERE%', () => where).trimEnd()
  }
  const where = locationSentence(driver, shell)
  const core = CORE.replace('%START%', START[load].trimEnd()).replace('%WHERE%', () => where)
  const parts = [core, SHELLS[shell].sample]
  if (isPtc) parts.push(PTC.replace('%SHELL%', SHELLS[shell].tool))
  return parts.join('\n').trimEnd()
}

/**
 * What `/aoci` asks of the agent.
 * @param {import('./driver.js').Found} driver
 * @param {Shell} shell
 * @param {string} args what the user typed after the command
 */
export function commandText(driver, shell, args) {
  const commandLine = `/aoci ${args.trim()}`.trim()
  const task = COMMAND.replace('%WHERE%', () => locationSentence(driver, shell))
  return `The user ran \`${commandLine}\`.\n\n${task.trimEnd()}`
}

export function skill() {
  return {
    name: 'aoci-index',
    description:
      'Onboard a repository to AOCI and build its index with aoci-driver, alone or with ' +
      'subagents. Use when asked to set up AOCI, or to create or finish an index.',
    source: 'runtime',
    content: BUILD,
  }
}

/**
 * Tells the agent where the driver is, and whether its bare name reaches it.
 * @param {import('./driver.js').Found} driver
 * @param {Shell} shell
 */
function locationSentence(driver, shell) {
  const program = quote(driver.path, shell)
  return driver.onPath
    ? ` It is \`${program}\`.`
    : ` Always type \`${program}\` in place of that name.`
}

/**
 * What to type in `shell` to run the program at `path`.
 * @param {string} path
 * @param {Shell} shell
 */
function quote(path, shell) {
  // Forward slashes work in PowerShell and Git Bash, and need no escape inside run_code.
  const text = process.platform === 'win32' ? path.replaceAll('\\', '/') : path
  if (/^[\w/:.-]+$/.test(text)) return text

  // DSH reads `{{` in a section as a template and fails the turn, so the path is quoted in pieces
  // that are split between any two opening braces.
  const pieces = text.split(/(?<=\{)(?=\{)/)
  if (shell === 'posix') {
    return pieces.map((piece) => `'${piece.replaceAll("'", "'\\''")}'`).join('')
  }
  // PowerShell escapes a quote by doubling it, and takes typographic quotes for quotes too.
  const quoted = pieces.map((piece) => `'${piece.replace(/['‘’‚‛]/g, '$&$&')}'`)
  return quoted.length === 1 ? `& ${quoted[0]}` : `& (${quoted.join(' + ')})`
}
