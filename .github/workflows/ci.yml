name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run lint assets test features

  firmware:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt, rust-src
          targets: riscv32imc-unknown-none-elf
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run firmware

  cyd:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: esp-rs/xtensa-toolchain@v1.6
        with:
          buildtargets: esp32
          ldproxy: false
          default: false
          override: false
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - run: cargo xtask firmware cyd
      - run: cargo xtask firmware cyd-st7789
