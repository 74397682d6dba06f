// The DSH plugin: wires the prompt section, the agent preset, the skill, the hooks and `/aoci` into the host.

import { hasTool, shellOf } from './agent.js'
import { offerCommand } from './command.js'
import { driverLocator } from './driver.js'
import { translateEvents } from './events.js'
import { hookRunner } from './hook.js'
import { sectionText, skill } from './instructions.js'
import { loadSetting } from './load.js'
import { offerPreset } from './preset.js'
import { resolveSettings } from './settings.js'

/**
 * The part of DSH's plugin context that the bundle uses.
 * @typedef {object} Host
 * @property {{ warn(message: string): void }} logger
 * @property {{ section(section: Section): unknown }} systemPrompt
 * @property {{ get(name: string, scope: unknown): unknown, setRoot?: unknown, setExecutor?: unknown }} tools
 * @property {{ register(skill: object): unknown }} skills
 * @property {{ register(command: object): unknown }} commands
 * @property {(name: string, listener: (first: any, second: any, third: any) => unknown) => unknown} on
 * @property {import('./preset.js').Presets} agentPresets
 * @property {(name: string) => any} get a service that the host may lack
 * @property {(services: string[], callback: (ctx: Host) => unknown) => unknown} inject
 * @property {(setup: () => () => unknown) => unknown} effect
 *
 * @typedef {{ name: string, order: number, text(context: { scope?: unknown }): string }} Section
 */

export const name = 'dsh-aoci-driver'

/**
 * @param {Host} ctx
 * @param {unknown} [config]
 */
export function apply(ctx, config) {
  /** @param {string} message */
  const warn = (message) => ctx.logger.warn(`${name}: ${message}`)
  const settings = resolveSettings(config, warn)
  const locate = driverLocator(settings.driverPath)
  const load = loadSetting()

  /**
   * Runs `setUp` once the host offers `services`, which some hosts never do.
   * Older hosts do not boot when a plugin throws, so a failure is only a warning.
   * @param {string} label names the feature in that warning
   * @param {string[]} services
   * @param {(ctx: Host) => unknown} setUp
   */
  const provide = (label, services, setUp) =>
    ctx.inject(services, async (host) => {
      try {
        await setUp(host)
      } catch (error) {
        warn(`no ${label}: ${error instanceof Error ? error.message : error}`)
      }
    })

  if (settings.section) {
    provide('prompt section', ['systemPrompt', 'tools'], (host) => {
      host.systemPrompt.section({
        name: 'aoci-driver:guide',
        order: 150,
        text({ scope }) {
          const agent = { shell: shellOf(host, scope), isPtc: hasTool(host, 'run_code', scope) }
          return sectionText(locate(), agent, load)
        },
      })
    })
  }
  if (settings.skill) provide('skill', ['skills'], (host) => host.skills.register(skill()))
  if (settings.hooks) {
    const runHook = hookRunner(locate, settings.hookTimeoutMs, warn)
    provide('hooks', ['tools'], (host) => translateEvents(host, runHook, warn))
  }
  provide('/aoci', ['commands', 'tools'], (host) => offerCommand(host, locate))
  provide('agent preset', ['agentPresets', 'tools'], (host) => offerPreset(host, settings, warn))
}
