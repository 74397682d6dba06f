export const inject = ['systemPrompt']

export function apply(ctx) {
  ctx.systemPrompt.section({ name: 'aoci:cognition', order: 300, text: "The neighbour's section." })
}
