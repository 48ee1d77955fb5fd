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
      - uses: actions/checkout@v4
      - run: scripts/test
      - run: scripts/demo

  simulator:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-26]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 75
    steps:
      - uses: actions/checkout@v4
      - run: xcodebuild build -scheme LaunchDBKit -destination 'generic/platform=iOS Simulator'
      - run: scripts/install "$RUNNER_TEMP/launchdb"
      - run: |
          udid=$(xcrun simctl create launchdb 'iPhone 16')
          LAUNCHDB_BINARY=$RUNNER_TEMP/launchdb/bin/launchdb examples/SampleApp/prove proof "$udid"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: logs-${{ matrix.os }}
          path: proof/*.log
