# The only place where the code meets Apple's own SDKs and a real simulator.
name: Apple platforms

on: [push, pull_request]

permissions:
  contents: read

jobs:
  macos:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-26]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: scripts/test
      - run: scripts/demo

  simulator:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: macos-15, runtime: iOS-18-5}
          - {os: macos-26, runtime: iOS-26-2}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: xcodebuild build -scheme LaunchDBKit -destination 'generic/platform=iOS Simulator'
      - run: scripts/install "$RUNNER_TEMP/launchdb"
      # With no runtime named, simctl takes the newest. It may print a notice before the id.
      - shell: bash
        run: |
          udid=$(xcrun simctl create launchdb 'iPhone 16' com.apple.CoreSimulator.SimRuntime.${{ matrix.runtime }} | tail -n 1)
          LAUNCHDB_BINARY=$RUNNER_TEMP/launchdb/bin/launchdb examples/SampleApp/prove proof "$udid"
      - if: always()
        uses: actions/upload-artifact@v6
        with:
          name: logs-${{ matrix.os }}
          path: proof/*.log
