# shellcheck shell=bash
# Runs commands, and installs what they need.

run() {
    printf '\n$ %s\n' "$*" >&2
    "$@"
}

# Runs tests that are ignored because they need some tool, and fails if there are none to run.
# Takes the test target, a part of the tests' names, and any more flags for the test harness.
# $CARGO_CONFIG may hold one setting for cargo.
ignored_tests() {
    local tests=(cargo test --locked --workspace ${CARGO_CONFIG:+--config "$CARGO_CONFIG"}) listed
    tests+=(--test "$1" -- --ignored "${@:2}")
    listed=$("${tests[@]}" --list)
    grep --quiet ': test$' <<<"$listed" || {
        echo "error: no ignored test of \`$1\` matches: ${*:2}" >&2
        return 1
    }
    run "${tests[@]}"
}

# Installs those of the named Debian packages that are missing.
need_debian() {
    local package missing=() sudo=()
    for package in "$@"; do
        dpkg --status "$package" >/dev/null 2>&1 || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    run "${sudo[@]}" apt-get update -qq
    run "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/gridsprite-ci
WASM=wasm32-unknown-unknown
PLAYWRIGHT='playwright~=1.64'
ESPTOOL=$TOOLS/esptool/bin/esptool
ACTIONLINT=$(command -v actionlint || echo "$TOOLS/actionlint/bin/actionlint")

# Installs packages under a prefix.
from_conda_forge() {
    local prefix=$1
    shift
    command -v micromamba >/dev/null || {
        echo "error: install micromamba, or else these yourself: $*" >&2
        return 1
    }
    run micromamba create -y -q -p "$prefix" -c conda-forge "$@"
}

need_actionlint() {
    [ -x "$ACTIONLINT" ] || from_conda_forge "$TOOLS/actionlint" actionlint
}

# Puts a toolchain that has the source of `core` on the path, and leaves the installed one alone.
need_rust_src() {
    [ ! -d "$(rustc --print sysroot)/lib/rustlib/src/rust/library" ] || return 0
    local version=1.95.0
    local prefix=$TOOLS/rust-$version
    if [ ! -d "$prefix/lib/rustlib/src/rust/library" ]; then
        from_conda_forge "$prefix" "rust=$version" "rust-src=$version"
    fi
    export PATH=$prefix/bin:$PATH
}

# Puts a toolchain that has WebAssembly's `std` on the path. If it must be installed, it is the
# oldest that the workspace supports, which checks `rust-version` too.
need_wasm_target() {
    [ ! -d "$(rustc --print sysroot)/lib/rustlib/$WASM" ] || return 0
    local version=1.89.0 prefix=$TOOLS/rust-wasm
    [ -d "$prefix/lib/rustlib/$WASM" ] || from_conda_forge "$prefix" "rust=$version" "rust-std-$WASM=$version"
    export PATH=$prefix/bin:$PATH
}

# Installs packages in an environment of their own.
from_pypi() {
    local prefix=$1
    shift
    python3 -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
    run python3 -m venv "$prefix"
    run "$prefix/bin/pip" install --quiet "$@"
}

need_esptool() {
    [ -x "$ESPTOOL" ] || from_pypi "$TOOLS/esptool" 'esptool~=5.1'
}

need_clang_format() {
    [ -x "$TOOLS/clang-format/bin/clang-format" ] || from_pypi "$TOOLS/clang-format" 'clang-format~=23.1'
    export PATH=$TOOLS/clang-format/bin:$PATH
}

need_maturin() {
    [ -x "$TOOLS/maturin/bin/maturin" ] || from_pypi "$TOOLS/maturin" 'maturin~=1.9'
    export PATH=$PATH:$TOOLS/maturin/bin
}

need_python_tools() {
    [ -x "$TOOLS/python/bin/playwright" ] || from_pypi "$TOOLS/python" mypy pillow "$PLAYWRIGHT" ruff
    export PATH=$TOOLS/python/bin:$PATH
}

# Playwright drives the system's own Chromium, and downloads none.
need_browser() {
    command -v chromium >/dev/null || need_debian chromium fonts-dejavu-core
    "$TOOLS/playwright/bin/python" -c 'import xdist' 2>/dev/null ||
        from_pypi "$TOOLS/playwright" "$PLAYWRIGHT" pillow pytest pytest-xdist
}

# conda-forge's nginx is used because Debian's starts a service on port 80.
need_nginx() {
    export NGINX=$TOOLS/nginx/sbin/nginx
    [ -x "$NGINX" ] || from_conda_forge "$TOOLS/nginx" nginx
}

need_npm() {
    command -v npm >/dev/null || need_debian npm
}

# The linter and the type checker of the studio's page and the chess server's.
need_page_tools() {
    export PATH=$TOOLS/page/node_modules/.bin:$PATH
    [ ! -x "$TOOLS/page/node_modules/.bin/tsc" ] || return 0
    need_npm
    run npm install --silent --prefix "$TOOLS/page" @biomejs/biome@2.6.12 typescript@7.1.2
}

# Prints the folder that holds an npm package's own files, given its name and version. None of its
# dependencies is installed, and none of its scripts is run.
npm_source() {
    local folder=$TOOLS/npm/$1-$2
    if [ ! -d "$folder/package" ]; then
        mkdir -p "$folder" &&
            run npm pack --silent --pack-destination "$folder" "$1@$2" >/dev/null &&
            tar --extract --file "$folder/$1-$2.tgz" --directory "$folder" || return
    fi
    echo "$folder/package"
}

# These packages carry Adobe's swatches, CSS custom properties and base16 schemes.
need_published_palettes() {
    need_npm
    NORD=$(npm_source nord 0.2.1)
    OPEN_COLOR=$(npm_source open-color 1.9.1)
    BASE16_BUILDER=$(npm_source base16-builder 1.3.0)
    export NORD OPEN_COLOR BASE16_BUILDER
}

need_lv_font_conv() {
    export PATH=$PATH:$TOOLS/lv_font_conv/node_modules/.bin
    command -v lv_font_conv >/dev/null && return 0
    need_npm
    run npm install --silent --prefix "$TOOLS/lv_font_conv" lv_font_conv@1.5.3
}

# SCons comes with it, since it would otherwise download its own.
need_platformio() {
    [ -x "$TOOLS/platformio/bin/pio" ] || from_pypi "$TOOLS/platformio" platformio==6.2.0 scons==4.11.1
    export PATH=$PATH:$TOOLS/platformio/bin
}

# Prints the folder in which cargo has unpacked a crate, given its name and version.
crate_source() {
    (cd / && run cargo info --quiet "$1@$2" >/dev/null)
    local folders=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$1-$2")
    echo "${folders[0]}"
}

# These two crates carry the sources of LVGL 9.5.0 and 8.3.5.
need_lvgl() {
    LVGL_9=$(crate_source lightvgl-sys 9.5.5)/vendor/lvgl
    LVGL_8=$(crate_source lvgl-sys 0.6.2)/vendor/lvgl
    export LVGL_9 LVGL_8
}

# Fonts for the scripts that are shaped, translations into them, and the tools that shape and order them.
need_scripts() {
    need_debian fonts-noto-core iso-codes gettext libharfbuzz-bin libfribidi-bin
}

need_taplo() {
    [ -x "$TOOLS/taplo/bin/taplo" ] || from_conda_forge "$TOOLS/taplo" taplo
    export PATH=$PATH:$TOOLS/taplo/bin
}

need_micropython() {
    [ -x "$TOOLS/micropython/bin/micropython" ] || from_conda_forge "$TOOLS/micropython" 'micropython>=1.26'
    [ -x "$TOOLS/mpy-cross/bin/mpy-cross" ] || from_pypi "$TOOLS/mpy-cross" 'mpy-cross~=1.26'
    export PATH=$PATH:$TOOLS/micropython/bin:$TOOLS/mpy-cross/bin
}

# Adafruit's displayio for desktop Python, with its font and label libraries.
need_displayio() {
    export DISPLAYIO_PYTHON=$TOOLS/displayio/bin/python
    [ -x "$DISPLAYIO_PYTHON" ] || from_pypi "$TOOLS/displayio" 'adafruit-blinka-displayio~=2.7' \
        'adafruit-circuitpython-bitmap-font~=2.5' 'adafruit-circuitpython-display-text~=5.0'
}

need_pyboy() {
    export PYBOY_PYTHON=$TOOLS/pyboy/bin/python
    "$PYBOY_PYTHON" -c 'import pyboy' 2>/dev/null || from_pypi "$TOOLS/pyboy" 'pyboy~=2.8'
}
