// The ways in which DSH has run the programs of `run_code`. Each function makes a runtime for one
// agent: it takes the agent's tools, and returns a function that runs a program and gives what the
// model is shown.

import { start } from 'node:repl'
import { PassThrough } from 'node:stream'
import { format } from 'node:util'
import { Script } from 'node:vm'

const AsyncFunction = (async () => {}).constructor

function consoleFor(shown) {
  return { log: (...values) => void shown.push(format(...values)) }
}

/** A program is the body of an async function, and nothing lasts from call to call. */
function functionBody({ showsValue }) {
  return (tools) => async (code) => {
    const shown = []
    const value = await new AsyncFunction('tools', 'console', code)(tools, consoleFor(shown))
    if (showsValue && value !== undefined) shown.push(format(value))
    return shown.join('\n')
  }
}

/**
 * A program is a list of REPL statements: `return` is a syntax error, no value is shown, and
 * top-level names last from call to call. This is Node's own REPL, which DSH uses under
 * `replScoped: false`. It is stricter than DSH's default, since a name cannot be declared twice.
 */
function replStatements(tools) {
  const shown = []
  const output = new PassThrough()
  const repl = start({ input: new PassThrough(), output, prompt: '', terminal: false })
  repl.context.tools = tools
  Object.defineProperty(repl.context, 'console', { value: consoleFor(shown) })
  return async (code) => {
    // With `await` taken out, a program that is no script has a top-level `return`.
    new Script(code.replaceAll('await ', ''))
    await new Promise((resolve, reject) => {
      // The REPL prints an error in place of calling back.
      output.once('data', (text) => reject(new Error(String(text))))
      // The leading `;` makes a first `{` a block and not an object, as it is in DSH.
      repl.eval(`;${code}\n`, repl.context, 'run_code', (error) =>
        error ? reject(error) : resolve(),
      )
    })
    return shown.splice(0).join('\n')
  }
}

export const RUNTIMES = {
  'up to 0.2.2-rc.1': functionBody({ showsValue: true }),
  'after 0.2.2-rc.1': functionBody({ showsValue: false }),
  'after 0.2.2-rc.5': replStatements,
}
