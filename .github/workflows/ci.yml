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
  # With the job `firmware`, these are all the stages that need no outside samples.
  check:
    strategy:
      fail-fast: false
      matrix:
        include:
          - stages: lint assets test cpp sanitizers sizes features
          - stages: builds lvgl micropython avr readers templates
          - stages: install browser consoles
          - stages: studio
          - stages: chess
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
          targets: wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ strategy.job-index }}
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run ${{ matrix.stages }}

  # Runs whether or not the checks pass, since a failing palette is the one most worth seeing.
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: Swatinem/rust-cache@v2
      - name: Post what has changed
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          # A first push, or a forced one, has no base in this clone.
          git cat-file -e "$BASE^{commit}" 2>/dev/null || BASE=$(git rev-list --max-count=2 HEAD | tail -n 1)
          cargo xtask diff "$BASE" -o review >/dev/null
          cargo xtask report review/gallery.html
          # A job summary cannot show files, so its pictures give way to their names.
          sed -E 's/!\[([^]]*)\]\([^)]*\)/\1/g' review/summary.md >>"$GITHUB_STEP_SUMMARY"
      - name: Upload the pictures
        id: pictures
        uses: actions/upload-artifact@v4
        with:
          name: review
          path: review
      - name: Link to the pictures
        env:
          URL: ${{ steps.pictures.outputs.artifact-url }}
        run: printf '\n[Download the pictures and the gallery](%s)\n' "$URL" >>"$GITHUB_STEP_SUMMARY"
      - name: Annotate the lines at fault
        if: ${{ !cancelled() }}
        run: |
          cargo xtask check --deny-warnings --message-format github
          cargo xtask gen --check --message-format github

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
