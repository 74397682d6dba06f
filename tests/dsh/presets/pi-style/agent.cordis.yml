# A preset whose only tool is a shell like that of the Pi-compatible presets.
- id: pi-style-bash
  name: ./bash.mjs
