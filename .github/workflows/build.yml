name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # A newer clippy finds more, and the web build uses flags that change between releases.
  RUSTUP_TOOLCHAIN: 1.95.0
  INSTALL_RUST: rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # On Debian the tests also get an export template. Its older glibc suits more users too.
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install --yes python3-venv && $INSTALL_RUST
      - run: cargo xtask test
      - run: cargo xtask package --host-only --command-line
      - run: cargo xtask try-zip dist/foothold-[0-9]*.zip
      - uses: actions/upload-artifact@v6
        with:
          name: part-linux
          path: dist/*.zip

  other-godots:
    strategy:
      fail-fast: false
      matrix:
        release: [4.3-stable, newest]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: $INSTALL_RUST
      - name: Choose the release of Godot
        env:
          GH_TOKEN: ${{ github.token }}
          RELEASE: ${{ matrix.release }}
        run: |
          if [ "$RELEASE" = newest ]; then
            RELEASE=$(gh release list --repo godotengine/godot --exclude-pre-releases --json tagName --jq '.[].tagName' | sed 's/-stable$//' | sort --version-sort | tail -n 1)-stable
          fi
          echo "FOOTHOLD_GODOT_RELEASE=$RELEASE" >> "$GITHUB_ENV"
      - run: cargo xtask test

  semver:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: $INSTALL_RUST
      - run: cargo xtask semver

  emulated:
    strategy:
      fail-fast: false
      matrix:
        system: [web, linux-arm64, windows]
    runs-on: ubuntu-latest
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install --yes python3-venv && $INSTALL_RUST
      - if: matrix.system == 'web'
        uses: mamba-org/setup-micromamba@v3
      - run: cargo xtask try-on ${{ matrix.system }}
      # The libraries for Windows that are released are those that Windows itself has tested.
      - if: matrix.system != 'windows'
        run: cargo xtask package --systems ${{ matrix.system }} --command-line
      - if: matrix.system != 'windows'
        uses: actions/upload-artifact@v6
        with:
          name: part-${{ matrix.system }}
          path: dist/*.zip

  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, systems: windows, tests: true }
          - { os: windows-11-arm, systems: windows-arm64 }
          - { os: macos-latest, systems: "macos-intel,macos-arm64,ios", tests: true }
          - { os: ubuntu-latest, systems: android }
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: $INSTALL_RUST
      # Windows can't replace a program that is running, so the task runs from a copy.
      - run: cargo build --locked --package xtask && cp target/debug/xtask "$RUNNER_TEMP/xtask.exe"
      - if: matrix.tests
        run: '"$RUNNER_TEMP/xtask.exe" test'
      - run: '"$RUNNER_TEMP/xtask.exe" package --systems ${{ matrix.systems }} --command-line'
      - uses: actions/upload-artifact@v6
        with:
          name: part-on-${{ matrix.os }}
          path: dist/*.zip

  zip:
    needs: [linux, other-godots, semver, emulated, native]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: part-*
      - name: Join the libraries in one zip
        run: |
          mkdir joined release
          for part in part-*/foothold-[0-9]*.zip; do unzip -qo "$part" -d joined; done
          name=$(basename part-linux/foothold-[0-9]*.zip)
          (cd joined && zip -qr "../release/$name" -- *)
          cp part-*/foothold-cli-*.zip release
      - uses: actions/upload-artifact@v6
        with:
          name: foothold
          path: release/*.zip
      - if: startsWith(github.ref, 'refs/tags/')
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" release/*.zip --notes-file joined/foothold-changelog.md
