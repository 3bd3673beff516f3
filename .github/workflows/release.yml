# Builds the binaries and the wheels of a tagged version, and publishes them with both crates.
# PyPI and crates.io must each name this workflow and the environment `release` as a trusted publisher.
# A run by hand only builds.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --out wheels
      - name: Check that the wheel finds a truncated axis
        run: |
          python -m pip install wheels/*.whl
          chartlint check --exit-zero fixtures/charts/truncated-axis.bars.png | grep truncated-axis
      - name: Take the binary out of the wheel
        run: |
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir chartlint binaries
          cp unpacked/*.data/scripts/chartlint* README.md chartlint/
          cp LICENSE assets/LiberationSans-LICENSE.txt models/LICENSE-APACHE chartlint/
          chmod +x chartlint/chartlint*
          tar -czf "binaries/chartlint-${{ matrix.target }}.tar.gz" chartlint
      - uses: actions/upload-artifact@v4
        with:
          name: chartlint-${{ matrix.target }}
          path: |
            wheels/
            binaries/
          if-no-files-found: error

  verify:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out source/wheels
      - uses: actions/upload-artifact@v4
        with:
          name: chartlint-source
          path: source/
          if-no-files-found: error

  wheels:
    needs: [build, verify]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels/

  crates:
    needs: [build, verify]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: rust-lang/crates-io-auth-action@v1
        id: auth
      - run: cargo publish --workspace --locked
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.auth.outputs.token }}

  binaries:
    needs: [wheels, crates]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" binaries/* --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
