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
          # The package is built on Debian 12, so that it needs no newer C library.
          - { system: ubuntu-24.04, container: "rust:1.95-bookworm", package: release/bundle/deb/*.deb }
          - { system: macos-26, container: "", package: universal-apple-darwin/release/bundle/dmg/*.dmg }
          - { system: windows-2025, container: "", package: release/bundle/nsis/*.exe }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Install the toolchain and the packager
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
          .ci/packages build
          npm ci --prefix tests

      - name: Test the library
        id: library
        run: cargo test --locked -p mhtml

      # On Linux these need namespaces, which a container does not give. `make test` runs them there.
      - name: Test the command and the real app
        if: ${{ !cancelled() && steps.library.outcome != 'skipped' && runner.os != 'Linux' }}
        run: |
          cargo build --locked --workspace --features smoke
          cargo test --locked --workspace --features smoke --test cli --test smoke

      # A test that fails still fails the job, and there is a package to try all the same.
      - name: Build the package
        id: package
        if: ${{ !cancelled() && steps.library.outcome != 'skipped' }}
        run: src-tauri/packaging/bundle

      - name: Check the signatures, opening from the Finder, a preview, a thumbnail and an import
        if: ${{ !cancelled() && steps.package.outcome == 'success' && runner.os == 'macOS' }}
        run: src-tauri/packaging/check-mac-app

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.package.outcome == 'success' }}
        with:
          name: mhtml-viewer-${{ runner.os }}
          path: target/${{ matrix.package }}
          if-no-files-found: error

  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { system: macos-15, target: universal2-apple-darwin }
          - { system: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      # On Linux this builds in a container with an old C library, so that the wheel runs on most systems.
      - name: Build the wheel
        id: wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          rust-toolchain: "1.95"
          args: --release --out wheels --manifest-path src-tauri/crates/mhtml-python/Cargo.toml

      - name: Install and test it
        run: |
          python -m pip install -r src-tauri/crates/mhtml-python/tests/requirements.txt wheels/*.whl
          python -m pytest src-tauri/crates/mhtml-python/tests

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.wheel.outcome == 'success' }}
        with:
          name: wheel-${{ runner.os }}
          path: wheels/*.whl
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: mhtml-viewer-*
          merge-multiple: true
      - name: Publish the packages with their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # GitHub would change the spaces in a name, and the checksums would no longer match.
          for name in *' '*; do mv "$name" "${name// /-}"; done
          sha256sum -- *.deb *.dmg *.exe >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes -- *.deb *.dmg *.exe SHA256SUMS
