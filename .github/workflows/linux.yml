name: Linux

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: swift:6.3-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # The compiler of Xcode 16.0.
  oldest-swift:
    runs-on: ubuntu-latest
    container: swift:6.0-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: scripts/test --skip SimulationTests -Xswiftc -Xfrontend -Xswiftc -solver-expression-time-threshold=5
