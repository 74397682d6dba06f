// DSH's slash command `/aoci`.

import { pluginMessage, shellOf } from './agent.js'
import { COMMAND_DESCRIPTION, commandText } from './instructions.js'

/** @typedef {{ agent: import('./agent.js').Agent, rawInput: string }} Invocation */

/**
 * The command only gives the agent a task, so that the driver runs inside the agent's sandbox.
 * @param {import('./index.js').Host} host
 * @param {() => import('./driver.js').Driver} locate
 */
export function offerCommand(host, locate) {
  host.commands.register({
    // dsh-aoci registers `/aoci` too, and fails to start if the name is taken.
    name: isDshAociLoaded(host) ? 'aoci-driver' : 'aoci',
    description: COMMAND_DESCRIPTION,
    input: { hint: '[PATH]' },
    /** @param {Invocation} invocation */
    handler({ agent, rawInput }) {
      const driver = locate()
      if (driver.path === undefined) {
        return { kind: 'error', text: 'aoci-driver was not found. Install it, or set driverPath.' }
      }
      agent.followup(pluginMessage(commandText(driver, shellOf(host, agent), rawInput)))
      return { kind: 'success', text: 'The agent is looking at the AOCI index.' }
    },
  })
}

/** @param {import('./index.js').Host} host */
function isDshAociLoaded(host) {
  for (const { options } of host.get('loader')?.entries() ?? []) {
    if (options.name === 'dsh-aoci' && options.disabled !== true) return true
  }
  return false
}
