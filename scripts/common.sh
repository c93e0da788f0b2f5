# Set-up shared by the scripts in this folder. Sourcing it changes to the repository's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"

fail() {
    echo "error: $*" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

has_chromium() {
    [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome
}

# Installs those of the given Debian packages that are missing. Other systems get a list.
install_packages() {
    if ! has apt-get; then
        echo "note: this needs your system's equivalent of these Debian packages: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null | grep --quiet 'ok installed' ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# The `kineo` command of this checkout, less its editor. Unlike `cargo kineo`, it shows the first build's progress.
kineo() {
    cargo run --package kineo-cli --no-default-features -- "$@"
}

has cargo || fail "Kineo needs Rust 1.100 or later: https://rust-lang.org/tools/install"
has cc || install_packages build-essential
