# always_run, because pre-commit skips a hook when a commit only deletes files.
- id: aoci-status
  name: AOCI index is up to date (estimate)
  description: Compares the work tree with the Baseline, without running aoci.
  entry: aoci-driver status --exit-code
  language: rust
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: aoci-verify
  name: AOCI index is aligned
  description: Asks aoci for its verdict.
  entry: aoci-driver verify
  language: rust
  pass_filenames: false
  always_run: true
  stages: [pre-push, manual]
  minimum_pre_commit_version: 3.2.0
