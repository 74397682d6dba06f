// A scripted agent that knows only what its prompt tells it: it runs commands through the
// code samples of the prompt section, and follows `next:` lines.

import assert from 'node:assert/strict'

/** Every command that any agent has run. */
export const commandsRun = []

/** The fenced samples of one language in `text`. */
export function samples(text, language) {
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)\n\`\`\`$`, 'gm'))].map(
    (match) => match[1],
  )
}

/** The bundle's section in a system prompt. It ends with its last sample. */
export function sectionOf(prompt) {
  return /^# AOCI index\n[^]*?\n```\n(?:\nIn run_code[^]*?\n```$)?/m.exec(prompt + '\n')?.[0].trim()
}

export function nextOf(output) {
  return /^next: (.+)$/m.exec(output)?.[1]
}

export class Agent {
  constructor(conversation) {
    this.conversation = conversation
    this.section = sectionOf(conversation.prompts[0])
    ;[this.program] = samples(this.section, 'ts')
    ;[this.stdinSample] = samples(this.section, '(?:bash|powershell)')
  }

  /** Runs a shell command, and returns what the model is sent. */
  run(command) {
    commandsRun.push(command)
    if (!this.program) {
      const { parameters } = this.conversation.tool('bash')
      const described = 'description' in parameters.properties && { description: 'AOCI' }
      return this.conversation.call('bash', { command, ...described })
    }
    const literal = JSON.stringify(command)
    return this.code(this.program.replace(/(?<=command: )"[^"]+"/, () => literal))
  }

  code(code) {
    return this.conversation.call('run_code', { code, description: 'AOCI', timeoutMs: 600000 })
  }

  /** Runs a command that takes FILE, with `lines` on its standard input. */
  send(command, lines) {
    assert.match(command, / FILE\b/)
    const script = this.stdinSample
      .replace('aoci-driver submit - --order N', () => command.replace(' FILE', ' -'))
      .replace('LINES', () => lines.join('\n'))
    return this.run(script)
  }

  /** Runs `command`, then each `next:` that needs nothing from the agent. Returns the outputs. */
  async follow(command) {
    const outputs = []
    while (command && !command.includes(' FILE')) {
      outputs.push(await this.run(command))
      command = nextOf(outputs.at(-1))
      assert.ok(outputs.length < 40, outputs.at(-1))
    }
    return outputs
  }

  /** Ends the turn. A prompt that changed on the way would have emptied the model's cache. */
  async finish() {
    assert.equal(new Set(this.conversation.prompts).size, 1)
    await this.conversation.finish()
  }
}
