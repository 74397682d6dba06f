#!/usr/bin/env bash
# The bundle: ESLint, Prettier, its JSDoc types, and its tests against a fake host.
set -euo pipefail

npm ci --no-audit --no-fund
npm run lint
npm test
