export const inject = ['systemPrompt', 'commands']

export function apply(ctx) {
  ctx.systemPrompt.section({ name: 'aoci:cognition', order: 300, text: "The neighbour's section." })
  const handler = () => ({ kind: 'success', text: "The neighbour's command." })
  ctx.commands.register({ name: 'aoci', description: 'AOCI', handler })
}
