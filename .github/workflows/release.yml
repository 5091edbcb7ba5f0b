# Tests and builds gridsprite on each system. For a tag, the programs and their wheels go into a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With musl it is static, and runs on any distribution.
          - { os: ubuntu-latest, targets: x86_64-unknown-linux-musl }
          - { os: macos-latest, targets: "aarch64-apple-darwin,x86_64-apple-darwin" }
          - { os: windows-latest, targets: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      INSTA_UPDATE: "no"
      TARGETS: ${{ matrix.targets }}
      # Otherwise it would need Visual C++'s runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          targets: ${{ matrix.targets }}
      - run: cargo test --locked --workspace
      - name: Build and pack
        run: |
          mkdir dist
          for target in ${TARGETS//,/ }; do
            name=gridsprite-$target
            cargo install --locked --path xtask --target "$target" --no-track --root "$name"
            mv "$name"/bin/* "$name"
            rmdir "$name/bin"
            cp LICENSE-APACHE LICENSE-MIT "$name"
            if [ "$RUNNER_OS" = Windows ]; then
              7z a "dist/$name.zip" "$name"
            else
              tar -czf "dist/$name.tar.gz" "$name"
            fi
          done
      - name: Try the program that was packed
        run: |
          program=$PWD/gridsprite-${TARGETS%%,*}/gridsprite
          "$program" init "$RUNNER_TEMP/game"
          "$program" gen --manifest "$RUNNER_TEMP/game"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the wheels
        run: |
          pip install 'maturin~=1.9'
          for target in ${TARGETS//,/ }; do
            # A static program needs no C library, so one Linux wheel serves glibc and musl.
            tags=()
            if [ "$RUNNER_OS" = Linux ]; then tags=(--compatibility manylinux2014 musllinux_1_1); fi
            maturin build --release --locked --manifest-path xtask/Cargo.toml --target "$target" --out dist "${tags[@]}"
          done
      - name: Try the wheel
        run: |
          pip install --no-index --find-links dist gridsprite
          gridsprite init "$RUNNER_TEMP/from-wheel"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum gridsprite-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes gridsprite-* SHA256SUMS
