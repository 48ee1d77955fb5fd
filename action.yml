name: launchdb ab
description: Runs two builds of an iOS app in turn on one simulator, and fails if the second launches more slowly.

inputs:
  base:
    description: The path of the base's .app, built in Release for the simulator.
  head:
    description: The path of the pull request's .app.
  urls:
    description: Links to open the app by, one to a line.
  simulator:
    description: Its name or UDID. By default, the one that is booted.
  from:
    description: cold, backgrounded, fresh or update, with commas between.
  setup:
    description: A shell command to run after each install, such as one that logs in.
  ready:
    description: Text that the app logs when its content can be used.
  fail-over:
    description: The slowdown that is allowed.
    default: 5%
  max-repeat:
    description: The most launches of a scenario on each side.
  max-time:
    description: The longest that it runs.
  timeout:
    description: How long a launch, or a call of simctl, may take.
  env:
    description: The app's environment, as NAME=VALUE, one to a line.
  args:
    description: The app's launch arguments, one to a line.
  save-log:
    description: A file for the simulator's raw log.
  install-only:
    description: Only put launchdb on the PATH. On the main branch, this fills the cache for all pull requests.
    default: "false"
  fail-on-inconclusive:
    description: Whether a run that can't tell fails the job.
    default: "false"

outputs:
  verdict:
    description: passed, failed or inconclusive.
    value: ${{ steps.ab.outputs.verdict }}
  report:
    description: The path of the Markdown, for a comment.
    value: ${{ steps.ab.outputs.report }}

runs:
  using: composite
  steps:
    - id: published
      shell: bash
      run: |
        if "$GITHUB_ACTION_PATH/scripts/download" "$RELEASES" "$TAG" "$RUNNER_TEMP/launchdb"; then
          echo found=true >>"$GITHUB_OUTPUT"
        fi
        echo "$RUNNER_TEMP/launchdb/bin" >>"$GITHUB_PATH"
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository }}/releases/download
        TAG: ${{ github.action_ref }}
    - id: source
      if: steps.published.outputs.found != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$({ swift --version 2>&1; find Package.swift Migrations Sources -type f | sort | xargs cat; } | shasum)
        echo "digest=${digest%% *}" >>"$GITHUB_OUTPUT"
    - id: cache
      if: steps.published.outputs.found != 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/launchdb
        key: launchdb-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: steps.published.outputs.found != 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/install" "$RUNNER_TEMP/launchdb"'
    # Saved now, since a job that fails saves nothing at its end.
    - if: steps.published.outputs.found != 'true' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/launchdb
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - id: ab
      if: inputs.install-only != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
      env:
        BASE: ${{ inputs.base }}
        HEAD: ${{ inputs.head }}
        URLS: ${{ inputs.urls }}
        SIMULATOR: ${{ inputs.simulator }}
        FROM: ${{ inputs.from }}
        SETUP: ${{ inputs.setup }}
        READY: ${{ inputs.ready }}
        FAIL_OVER: ${{ inputs.fail-over }}
        MAX_REPEAT: ${{ inputs.max-repeat }}
        MAX_TIME: ${{ inputs.max-time }}
        TIMEOUT: ${{ inputs.timeout }}
        APP_ENV: ${{ inputs.env }}
        APP_ARGS: ${{ inputs.args }}
        SAVE_LOG: ${{ inputs.save-log }}
        FAIL_ON_INCONCLUSIVE: ${{ inputs.fail-on-inconclusive }}
