// A home folder and a PATH of their own, with the driver and aoci, for a real host to run in.

import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const PROJECT = fileURLToPath(new URL('../../../', import.meta.url))
export const BUILT = join(process.env.CARGO_TARGET_DIR ?? join(PROJECT, 'target'), 'debug')
export const DRIVER = join(BUILT, 'aoci-driver')
export const AOCI = process.env.AOCI_DRIVER_TEST_AOCI || join(BUILT, 'examples', 'standin')

export class Scratch {
  constructor() {
    // Not under /tmp, which DSH's sandbox replaces.
    this.root = fs.realpathSync(fs.mkdtempSync('/var/tmp/aoci-driver-host-'))
    this.user = join(this.root, 'user')
    this.bin = join(this.root, 'bin')
    fs.mkdirSync(this.user)
    fs.mkdirSync(this.bin)
    this.link('node', process.execPath)
    this.link('aoci', AOCI)
    this.link('aoci-driver', DRIVER)
    this.env = {
      PATH: [this.bin, '/usr/bin', '/bin'].join(delimiter),
      HOME: this.user,
      NODE_NO_WARNINGS: '1',
      PI_OFFLINE: '1',
      ...(process.env.AOCI_DRIVER_TEST_AOCI && { AOCI_DRIVER_MIN_VERSION: '0.1.0-rc5' }),
    }
  }

  link(name, target) {
    fs.symlinkSync(target, join(this.bin, name))
  }

  /** Runs a program outside the host, as its user would, and returns the output. */
  run(program, args, options) {
    const defaults = { cwd: this.root, env: this.env, encoding: 'utf8', stdio: 'pipe' }
    return execFileSync(program, args, { ...defaults, ...options })
  }

  async remove() {
    await this.stop()
    fs.rmSync(this.root, { recursive: true })
  }
}
