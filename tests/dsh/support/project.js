// Repositories for agents to work in, and what a perfect reader and author would reply.

import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { nextOf } from './agent.js'

const tail = (name) =>
  `[CG5T]: F:Holds the "sample" logic of ${name}, which isn't $real | R:- | A:run | ` +
  `S:${'Callers must not rely on the order of `results`. '.repeat(3).trim()} 顺序`

/** A Git repository of `count` small files and no index. */
export function createProject(dsh, name, count) {
  const root = join(dsh.root, name)
  for (let number = 0; number < count; number++) {
    const file = join(root, `src/m${Math.floor(number / 50)}/f${number}.rs`)
    fs.mkdirSync(dirname(file), { recursive: true })
    fs.writeFileSync(file, `pub fn run() -> usize { ${number} }\n`)
  }
  dsh.run('git', ['init', '--quiet'], { cwd: root })
  return root
}

/** The same with an aligned index, built outside DSH. */
export function createIndexedProject(dsh, name, count) {
  const cwd = createProject(dsh, name, count)
  const driver = (args, input) =>
    dsh.run('aoci-driver', [...args, '--session', 'setup', '--time-budget', '0'], { cwd, input })
  driver(['init'])
  let order = driver(['claim', '--size', '200'])
  while (order.includes('\nnext: ')) order = driver(['submit', '-'], replyTo(order).join('\n'))
  return cwd
}

/** Waits until a command that is still running has written `text` to the file. */
export async function untilWritten(path, text) {
  while (!fs.readFileSync(path, 'utf8').includes(text)) await setTimeout(20)
}

/** One line for each item of a work order. */
export function replyTo(order) {
  const items = order.matchAll(/^(?:\d+ (\S+)( \(.*\))?\n( {2}\S)?|(orphan|observed): (\S+))/gm)
  return [...items].map(([, path, , hasEntry, kind, other]) => {
    if (kind) return `${kind === 'orphan' ? 'remove' : 'reviewed'} ${other}`
    return hasEntry ? `keep ${path}` : lineFor(path)
  })
}

/** Follows the command that ends `text`, answers its order in a heredoc, and returns the last output. */
export async function maintainFrom(text, run) {
  const order = await run(nextOf(text))
  const submit = nextOf(order).replace(' FILE', ' -')
  return run(`${submit} <<'END'\n${replyTo(order).join('\n')}\nEND`)
}

export const lineFor = (path) => path + tail(path.split('/').at(-1))

/** The entries on `pages`, in order, each as the answer to a challenge without its number. */
export function entriesOf(pages) {
  const entries = []
  let root, folder
  for (const line of pages.join('\n').split('\n')) {
    const section = /^===[^/]*(\/.*\/)===$/.exec(line)?.[1]
    if (section) folder = section.slice((root ??= section).length)
    const entry = /^([^#\s]\S*\[\w+\]): F:(.*?) \| R:/.exec(line)
    if (entry && root) entries.push(`${folder}${entry[1]}: ${entry[2]}`)
  }
  return entries
}

export function answersTo(pages) {
  const entries = entriesOf(pages)
  const numbers = /^challenge: (.+)$/m.exec(pages.at(-1))[1].split(' ')
  return numbers.map((number) => `${number} ${entries[number - 1]}`)
}
