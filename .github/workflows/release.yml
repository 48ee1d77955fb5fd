# Publishes the archives of scripts/package, which the action downloads in place of building.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        include:
          - {os: macos-15, container: ""}
          - {os: ubuntu-latest, container: "swift:6.3-bookworm"}
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Build, and check that the tag is the program's version
        shell: bash
        run: |
          archive=$(scripts/package)
          [[ ${archive##*/} == "launchdb-${GITHUB_REF_NAME#v}-"* ]]
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist/*

  publish:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with: {path: dist, merge-multiple: true}
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
