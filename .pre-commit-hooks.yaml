# always_run, because pre-commit skips a hook when a commit only deletes files.
- id: aoci-status
  name: AOCI index is up to date (estimate)
  description: Compares what is staged with the staged Baseline, without running aoci.
  entry: aoci-driver status --staged --exit-code
  language: rust
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: aoci-push
  name: AOCI index of the pushed commit is up to date (estimate)
  description: Compares the commit that is pushed with its own Baseline, without running aoci.
  entry: aoci-driver status --exit-code --rev
  language: rust
  pass_filenames: false
  always_run: true
  stages: [pre-push]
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

# pre-commit builds the hooks above without --locked, and has no setting for it. These build nothing.
- id: aoci-status-installed
  name: AOCI index is up to date (estimate)
  description: Compares what is staged with the staged Baseline, with the aoci-driver on PATH.
  entry: aoci-driver status --staged --exit-code
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: aoci-push-installed
  name: AOCI index of the pushed commit is up to date (estimate)
  description: Compares the commit that is pushed with its own Baseline, with the aoci-driver on PATH.
  entry: aoci-driver status --exit-code --rev
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-push]
  minimum_pre_commit_version: 3.2.0

- id: aoci-verify-installed
  name: AOCI index is aligned
  description: Asks aoci for its verdict, with the aoci-driver on PATH.
  entry: aoci-driver verify
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-push, manual]
  minimum_pre_commit_version: 3.2.0
