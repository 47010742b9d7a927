# Builds every platform's packages. For a tag, it attaches them to a draft release, and
# publishing that release starts publish.yml. Started by hand on a branch, it only builds.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # These images have glibc 2.28, so the binary runs wherever Node.js 20 does.
          - target: x86_64-unknown-linux-gnu
            runner: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
          - target: aarch64-unknown-linux-gnu
            runner: ubuntu-24.04-arm
            container: quay.io/pypa/manylinux_2_28_aarch64
          - target: x86_64-apple-darwin
            runner: macos-15-intel
          - target: aarch64-apple-darwin
            runner: macos-15
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
            # So that the binary needs no Visual C++ runtime.
            rustflags: -C target-feature=+crt-static
            exe: .exe
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check the tag against Cargo.toml
        if: github.ref_type == 'tag'
        run: |
          . scripts/lib/common.sh
          [ "$GITHUB_REF_NAME" = "v$(project_version)" ] ||
            die "The tag is $GITHUB_REF_NAME, but Cargo.toml says $(project_version). Change one of them."
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Build
        env:
          RUSTFLAGS: ${{ matrix.rustflags }}
        run: cargo build --locked --release --target ${{ matrix.target }}
      - name: Pack
        env:
          TABWARDEN_BIN: target/${{ matrix.target }}/release/tabwarden${{ matrix.exe }}
        run: scripts/package --repository "$GITHUB_REPOSITORY"
      - name: Install the npm packages, and run the command
        run: |
          npm install --global --offline ./dist/npm/*.tgz
          tabwarden tools
      - name: Keep one copy of what every platform packs alike
        if: matrix.target != 'x86_64-unknown-linux-gnu'
        run: rm dist/npm/tabwarden-[0-9]*.tgz dist/server.json
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Attach the packages and their checksums to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          mv npm/* . && rmdir npm
          sha256sum -- tabwarden-* server.json >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
