// Assembles what models read from the files in instructions/, which the binary's `guide` shares.

import { readFileSync } from 'node:fs'

// Read once, so that an upgrade on disk cannot change the prompt of a running session.
const [CORE, WHOLE, AUTO, BRIEF, BASH, PWSH, PTC, MISSING, BUILD, COMMAND] = [
  'core',
  'start-whole',
  'start-auto',
  'start-brief',
  'bash',
  'pwsh',
  'ptc',
  'missing',
  'build',
  'command',
].map((name) => readFileSync(new URL(`../instructions/${name}.md`, import.meta.url), 'utf8'))

/**
 * The prompt section for one agent. Its wording follows the agent's tools, not its
 * preset's name, so that it also fits presets which this bundle has never heard of.
 * @param {import('./driver.js').Driver} driver
 * @param {(tool: string) => boolean} hasTool
 * @param {import('./load.js').Load} load
 */
export function sectionText(driver, hasTool, load) {
  if (driver.path === undefined) {
    const where = driver.driverPath
      ? `at the absolute path that \`driverPath\` must give (${quote(driver.driverPath, 'bash')})`
      : 'on PATH or in its install folder'
    return MISSING.replace('%WHERE%', () => where).trimEnd()
  }
  const shell = hasTool('pwsh') ? 'pwsh' : 'bash'
  const where = whereIs(driver, shell)
  const start = { whole: WHOLE, auto: WHOLE + AUTO, brief: BRIEF }[load].trimEnd()
  const core = CORE.replace('%START%', start).replace('%WHERE%', () => where)
  const parts = [core, shell === 'pwsh' ? PWSH : BASH]
  if (hasTool('run_code')) parts.push(PTC.replace('%SHELL%', shell))
  return parts.join('\n').trimEnd()
}

/**
 * What `/aoci` asks of the agent.
 * @param {import('./driver.js').Found} driver
 * @param {'bash' | 'pwsh'} shell
 * @param {string} typed what follows the command
 */
export function commandText(driver, shell, typed) {
  const task = COMMAND.replace('%WHERE%', () => whereIs(driver, shell))
  return `The user ran \`${`/aoci ${typed.trim()}`.trim()}\`.\n\n${task.trimEnd()}`
}

/**
 * @param {import('./driver.js').Found} driver
 * @param {'bash' | 'pwsh'} shell
 */
function whereIs(driver, shell) {
  const program = quote(driver.path, shell)
  return driver.onPath
    ? ` It is \`${program}\`.`
    : ` Always type \`${program}\` in place of that name.`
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
 * The words that run the program at `path`. DSH reads `{{` in a section as a template
 * and fails the turn, so both branches spell a doubled brace some other way.
 * @param {string} path
 * @param {'bash' | 'pwsh'} shell
 */
function quote(path, shell) {
  // Forward slashes work in PowerShell and Git Bash, and need no escape inside run_code.
  const text = process.platform === 'win32' ? path.replaceAll('\\', '/') : path
  if (/^[\w/:.-]+$/.test(text)) return text
  if (shell === 'bash') return `'${text.replaceAll("'", "'\\''").replace(/\{(?=\{)/g, "{''")}'`
  // PowerShell takes typographic quotes for quotes too.
  const parts = text.split(/(?<=\{)(?=\{)/).map((part) => `'${part.replace(/['‘’‚‛]/g, '$&$&')}'`)
  return parts.length === 1 ? `& ${parts[0]}` : `& (${parts.join(' + ')})`
}
