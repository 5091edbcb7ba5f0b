# shellcheck shell=bash
# Runs commands, and installs what they need.

run() {
    printf '\n$ %s\n' "$*" >&2
    "$@"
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
