name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUST: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - run: cargo test --locked

  archives:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - run: rustup target add x86_64-pc-windows-gnu aarch64-apple-darwin x86_64-apple-darwin
      - run: python3 -m venv "$RUNNER_TEMP/zig" && "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.24.1 ziglang==0.15.2
      - run: cargo install cargo-about --locked --features cli
      - run: PATH="$RUNNER_TEMP/zig/bin:$PATH" packaging/archives
      - uses: actions/upload-artifact@v6
        with:
          name: archives
          path: target/archives/

  start:
    needs: archives
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, unpack: tar -xzf }
          - { os: windows-latest, target: x86_64-pc-windows-gnu, unpack: 7z x }
          - { os: macos-latest, target: aarch64-apple-darwin, unpack: tar -xzf }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: archives
      - name: Score a game with the download
        shell: bash
        run: |
          ${{ matrix.unpack }} bowling-*-${{ matrix.target }}.*
          cd bowling-*-${{ matrix.target }}
          test "$(./bowling --format total XXXXXXXXXXXX)" = 300

  publish:
    needs: [test, start]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: archives
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes bowling-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
