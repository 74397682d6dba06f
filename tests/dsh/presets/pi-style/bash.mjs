// A `bash` tool with the habits of Pi's: unconfined, no DSH_* variables, one merged
// stream of which only the tail is kept, and a failure for a non-zero exit.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text as readAll } from 'node:stream/consumers'

const MAX_LINES = 2000
const MAX_BYTES = 50 * 1024

export const inject = ['tools']

export function apply(ctx) {
  ctx.tools.register({
    name: 'bash',
    description: 'Run a command.',
    parameters: {
      type: 'object',
      additionalProperties: false,
      properties: { command: { type: 'string' }, timeout: { type: 'number' } },
      required: ['command'],
    },
    output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
    async execute({ command }, { agent: { session } }) {
      const inherited = Object.entries(process.env).filter(
        ([name]) => !/^DSH_|KEY|PASSWORD|SECRET|TOKEN/i.test(name),
      )
      const shell = spawn('bash', ['-c', `exec 2>&1\n${command}`], {
        cwd: session.header.cwd,
        env: { ...Object.fromEntries(inherited), PI_SESSION_ID: session.id },
        stdio: ['ignore', 'pipe', 'ignore'],
      })
      const [whole, [code]] = await Promise.all([readAll(shell.stdout), once(shell, 'close')])
      const lines = whole.split('\n').slice(-MAX_LINES).join('\n')
      const tail = Buffer.from(lines).subarray(-MAX_BYTES).toString()
      const shown = tail === whole ? whole : `${tail}\n[only the tail is shown]`
      if (code !== 0) throw new Error(`${shown}\n[exit ${code}]`)
      return shown
    },
  })
}
