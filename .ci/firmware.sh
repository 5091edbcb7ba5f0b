# shellcheck shell=bash
# The checks that need a cross toolchain, esptool or QEMU.

RISCV=riscv32imc-unknown-none-elf

# Building `core` takes unstable flags. Only the programs that cargo runs are allowed those, since
# allowing cargo itself would rebuild all that the other stages have built.
allow_cross_builds() {
    need_rust_src
    HOST=$(rustc --print host-tuple)
    local name=${HOST//-/_}
    export "CARGO_TARGET_${name^^}_RUNNER=env RUSTC_BOOTSTRAP=1"
}

stage_firmware() {
    need_debian qemu-system-misc
    need_esptool
    allow_cross_builds

    CARGO_TARGET_DIR=$PWD/target/cross RUSTC_BOOTSTRAP=1 lint_firmware
    run cargo xtask firmware c3 --no-opponent --no-sound --no-particles --no-shake --swap-red-blue --invert --mirror
    link_c3 208 --no-opponent
    link_c3 256
    # This one runs `cargo xtask`, and so must not be allowed them itself.
    CARGO_CONFIG="target.$HOST.runner='env'" ignored_tests game emulator --show-output
    ignored_tests cli linked_rust --show-output
}

# Counts instructions, so it needs no quiet machine. It fails if a library draws the wrong picture.
# The programs that it counts are optimised whatever its own profile, and `dev` is built already.
stage_drawing() {
    need_debian qemu-system-misc gcc-riscv64-unknown-elf fonts-droid-fallback gifsicle
    allow_cross_builds
    run cargo bench --locked --profile dev --workspace --bench drawing -- "$(realpath "${SAMPLES:-../shared/samples}")"
}

lint_firmware() {
    local crate board
    local clippy=(clippy --locked --release -Zbuild-std=core)
    for crate in esp32 emulator benchmark; do
        run cargo fmt --manifest-path "firmware/$crate/Cargo.toml" --check
    done
    run cargo "${clippy[@]}" --manifest-path firmware/emulator/Cargo.toml --target $RISCV -- -D warnings
    clippy+=(--manifest-path firmware/esp32/Cargo.toml)
    run cargo "${clippy[@]}" --target $RISCV --features c3 -- -D warnings

    # Upstream Rust cannot compile for Xtensa. Another 32-bit target's description, under
    # Xtensa's name, is enough to type-check against the real esp-hal. It gives no binary.
    local spec=$CARGO_TARGET_DIR/xtensa-esp32-none-elf.json
    [ -s "$spec" ] || rustc -Zunstable-options --print target-spec-json --target mipsel-unknown-none >"$spec"
    for board in "cyd" "cyd-st7789" "cyd --no-default-features"; do
        # shellcheck disable=SC2086 # The board's words are separate arguments.
        RUSTFLAGS='-Aexplicit_builtin_cfgs_in_flags --cfg target_arch="xtensa"' \
            run cargo "${clippy[@]}" -Zjson-target-spec --target "$spec" --features $board -- -D warnings
    done
}

# Takes the budget for flash in KiB, and then flags for the build.
link_c3() {
    local budget=$(($1 * 1024))
    shift
    local elf=${CARGO_TARGET_DIR:-target}/$RISCV/firmware/chess-esp32 sizes image
    sizes=$(run cargo xtask firmware c3 --theme Slate "$@")
    echo "$sizes"
    run test "$(awk '$1 == "flash" { print $2 }' <<<"$sizes")" -le $budget

    run "$ESPTOOL" --chip esp32c3 elf2image --flash-size 4MB --output "$elf.bin" "$elf"
    image=$(run "$ESPTOOL" image-info "$elf.bin")
    run grep -E '^Checksum: .*\(valid\)' <<<"$image"
    run grep -E '^Validation hash: .*\(valid\)' <<<"$image"
    # The bootloader refuses an image without this descriptor.
    run grep '^Project name: chess-esp32' <<<"$image"
}
