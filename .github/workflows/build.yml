name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # On Debian the tests also get an export template. Its older glibc suits more users too.
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install --yes python3-venv && rustup component add clippy rustfmt
      - run: cargo xtask test
      - run: cargo xtask wine
      - run: cargo xtask package --host-only
      - run: cargo xtask try-zip dist/foothold-*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: part-linux
          path: dist/*.zip

  semver:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup update stable
      - run: cargo xtask semver

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable && rustup component add clippy rustfmt
      # Windows can't replace a program that is running, so the task runs from a copy.
      - run: cargo build --locked --package xtask && cp target/debug/xtask "$RUNNER_TEMP/xtask.exe"
      - run: '"$RUNNER_TEMP/xtask.exe" test'
      - run: '"$RUNNER_TEMP/xtask.exe" package --host-only'
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.os }}
          path: dist/*.zip

  zip:
    needs: [linux, semver, others]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
      - name: Join the libraries in one zip
        run: |
          for part in part-*/*.zip; do unzip -qo "$part"; done
          zip -qr "$(basename part-linux/*.zip)" addons
      - uses: actions/upload-artifact@v4
        with:
          name: foothold
          path: foothold-*.zip
      - if: startsWith(github.ref, 'refs/tags/')
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" foothold-*.zip --generate-notes
