# shellcheck shell=bash
# What every script starts with. Works with macOS's bash 3.2.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cd "$root"

# Tools that are installed for development live outside the checkout, so clones share them.
tools=${TABWARDEN_DEV_DIR:-$HOME/.cache/tabwarden-dev}
target=${CARGO_TARGET_DIR:-$root/target}
export root tools target
export PATH="$tools/node/bin:$tools/actionlint/bin:$PATH"

# The end-to-end tests that scripts/test-slow runs, and scripts/test only when they are named.
# shellcheck disable=SC2034 # For those scripts.
slow_tests=(
  tests/apps/miniwob.test.js tests/grid/grid.test.js tests/pitfalls/floods.test.js
  tests/load/soak.test.js tests/server/{clients,fifty-sessions}.test.js
  tests/plugins/{checkout-guard,cookie-banners,python-hooks,python-released}.test.js
  tests/plugins/{django-admin,gitea,login,markdown,page-changes}-example.test.js
  tests/plugins/{run-tests,rust,rust-mistakes,sharing,tutorial}.test.js
  tests/policy/{django,export-assertions}.test.js
)

# Those that scripts/test runs on the headless shell, and scripts/test-slow on the full browser.
# shellcheck disable=SC2034 # For those scripts.
slow_on_full_browser=(
  tests/develop/emulate.test.js tests/guarantees/{clipboard,enforced,every-tool}.test.js
  tests/pitfalls/{crashes,pdf,processes,prompts}.test.js tests/writes/{held,sockets,workers}.test.js
)

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }
has_headless_shell() { have chromium-headless-shell || have chrome-headless-shell; }

# Prints the calling script's opening comment when its first argument asks for help.
help_if_asked() {
  case ${1:-} in -h | --help)
    sed -n '2,/^$/s/^# \{0,1\}//p' "$root/scripts/$(basename "$0")"
    exit 0
    ;;
  esac
}

# Makes $scratch, a folder outside the checkout. It goes when the script ends, as do its jobs.
make_scratch() {
  scratch=$(mktemp -d "${TMPDIR:-/tmp}/tabwarden.XXXXXX")
  trap 'jobs -p | xargs kill 2>/dev/null || true; rm -rf "$scratch"' EXIT
}

# Prints "-p NAME" for the SDK and each bundled plugin. They get cargo runs of their own, because
# resolving their features together with the host's would compile wasmtime a second time.
plugin_packages() {
  local manifest
  for manifest in plugins/*/Cargo.toml; do
    awk -F'"' '/^name = / { print "-p", $2; exit }' "$manifest"
  done
}

# Installs the locked Node packages of a folder, unless they are there already.
node_packages() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
  say "Installing the Node packages of $1/package.json"
  (cd "$1" && npm ci --ignore-scripts --loglevel=error >&2)
  cp "$1/package-lock.json" "$1/node_modules/.installed"
}

# node_tools NAME FOLDER: installs the Node packages that FOLDER locks in $tools/NAME.
node_tools() {
  mkdir -p "$tools/$1"
  cp .npmrc "$2/package.json" "$2/package-lock.json" "$tools/$1"
  node_packages "$tools/$1"
}

# Builds for release and names that binary in TABWARDEN_BIN, unless it names one already.
use_release_build() {
  [ -z "${TABWARDEN_BIN:-}" ] || return 0
  scripts/setup rust
  say "Building for release"
  cargo build --locked --release
  export TABWARDEN_BIN=$target/release/tabwarden
}

# The project's version, which is written nowhere but in Cargo.toml.
project_version() { awk -F'"' '/^version = / { print $2; exit }' Cargo.toml; }

# step TITLE COMMAND...: runs one check. A failure is kept for `finish`, so one run shows them all.
failed=
step() {
  local title=$1 began=$SECONDS
  shift
  say "$title"
  "$@" || failed+=$'\n  '$title
  say "$title took $((SECONDS - began)) s"
}

finish() {
  [ -z "$failed" ] || die "These failed:$failed"
  say "All passed"
}
