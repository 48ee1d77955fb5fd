# The only place where the code meets Apple's own SDKs.
name: Apple platforms

on: [push, pull_request]

permissions:
  contents: read

jobs:
  macos:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-14, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      # The default there is Xcode 15, which has no Swift 6.
      - if: matrix.os == 'macos-14'
        run: sudo xcode-select --switch /Applications/Xcode_16.2.app
      - run: scripts/test
      - run: scripts/demo

  ios-simulator:
    runs-on: macos-15
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: xcodebuild build -scheme LaunchDBKit -destination 'generic/platform=iOS Simulator'
