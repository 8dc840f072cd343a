name: Packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-22.04, package: target/release/bundle/deb/*.deb }
          - { system: macos-14, package: target/universal-apple-darwin/release/bundle/dmg/*.dmg }
          - { system: windows-2022, package: target/release/bundle/nsis/*.exe }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install the toolchain and the packager
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
          .ci/packages build
          npm ci --prefix tests

      - name: Test the library
        run: cargo test --locked -p mhtml

      - name: Build the package
        run: src-tauri/packaging/bundle

      - name: Open a fixture as the Finder does, cold and warm
        if: runner.os == 'macOS'
        run: |
          app="$PWD/target/universal-apple-darwin/release/bundle/macos/MHTML Viewer.app"
          temporary=$(getconf DARWIN_USER_TEMP_DIR)
          wait_for_unpacked() {
            for _ in $(seq 60); do
              compgen -G "${temporary}mhtml-viewer-*/$1" && return
              sleep 1
            done
            return 1
          }
          open -a "$app" fixtures/sample.mhtml
          wait_for_unpacked shore.png
          open -a "$app" fixtures/letter.mht
          wait_for_unpacked image001.png
          sleep 3
          screencapture -x target/macos.png
          pgrep -x mhtml-viewer

      - uses: actions/upload-artifact@v4
        with:
          name: mhtml-viewer-${{ runner.os }}
          path: |
            ${{ matrix.package }}
            target/macos.png
          if-no-files-found: error
