// A model on loopback whose every reply is chosen by the test.

import { EventEmitter, on, once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

export async function startModel() {
  const requests = new EventEmitter()
  const server = createServer(async (request, response) => {
    const body = await json(request)
    // The first mark is the agent's own; a parent's history goes on to hold its children's.
    const asked = body.messages.filter(({ role }) => role === 'user')
    const mark = /\[agent \d+\]/.exec(JSON.stringify(asked))?.[0]
    if (!requests.emit(mark ?? 'unmarked', body, response)) reply(response, { content: 'Done.' })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  let agents = 0
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The conversation of the agent whose prompt will contain its `mark`. */
    expect(mark = `[agent ${++agents}]`) {
      return new Conversation(mark, on(requests, mark))
    },
    nextRequest: () => once(server, 'request'),
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}

class Conversation {
  /** The system prompt of every request so far. */
  prompts = []
  /** The latest request. */
  request
  /** The tokens that the next reply says were used, which can make a host compact. */
  usedTokens = 0
  #incoming
  #response

  constructor(mark, incoming) {
    this.mark = mark
    this.#incoming = incoming
  }

  get toolNames() {
    return this.request.tools.map((tool) => tool.function.name)
  }

  /** All that the model has been sent since its own last message. */
  get news() {
    const { messages } = this.request
    const since = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
    const parts = since.filter(({ role }) => role !== 'system').flatMap(({ content }) => content)
    return parts.map((part) => part.text ?? part).join('\n')
  }

  tool(name) {
    return this.request.tools.find((tool) => tool.function.name === name).function
  }

  async receive() {
    ;[this.request, this.#response] = (await this.#incoming.next()).value
    this.prompts.push(this.request.messages[0].content)
    return this
  }

  /** Calls a tool without waiting for its result, and returns the call's id. */
  startCall(name, args) {
    const id = `call-${this.prompts.length}`
    const call = { name, arguments: JSON.stringify(args) }
    this.#reply({ tool_calls: [{ index: 0, id, type: 'function', function: call }] })
    return id
  }

  /** Calls a tool, and returns its result exactly as the model is sent it. */
  async call(name, args) {
    const id = this.startCall(name, args)
    await this.receive()
    return this.request.messages.find((message) => message.tool_call_id === id)?.content
  }

  /** Answers in words, which ends a turn unless the host goes on with it. */
  say(content) {
    this.#reply({ content })
  }

  #reply(delta) {
    reply(this.#response, delta, this.usedTokens)
    this.usedTokens = 0
  }

  /** From here on, the model answers this agent with "Done." by itself. */
  close() {
    return this.#incoming.return()
  }

  async finish() {
    await this.close()
    this.say('Done.')
  }
}

function reply(response, delta, prompt_tokens) {
  const finish_reason = delta.tool_calls ? 'tool_calls' : 'stop'
  const events = [{ delta: { role: 'assistant', ...delta } }, { delta: {}, finish_reason }]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for (const choice of events) response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`)
  const usage = { prompt_tokens, completion_tokens: 1, total_tokens: prompt_tokens + 1 }
  if (prompt_tokens) response.write(`data: ${JSON.stringify({ choices: [], usage })}\n\n`)
  response.end('data: [DONE]\n\n')
}
