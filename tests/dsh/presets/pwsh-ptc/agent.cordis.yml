# PTC over PowerShell, which is what the shipped PTC preset amounts to on Windows.
- id: tool-pwsh
  name: '@deepseek-ai/dsh-tool-pwsh'
- id: tool-presentation
  name: '@deepseek-ai/dsh-agent-tool-presentation'
  config:
    mode: code
