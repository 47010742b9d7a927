# shellcheck shell=bash disable=SC2154 # $scratch comes from common.sh.
# The note flow, against the page in scripts/notes. Needs make_scratch.

# Waits up to ten seconds for a line of the page server's log.
server_logged() {
  local _
  for _ in $(seq 100); do
    grep -m1 "$1" "$scratch/requests" && return
    sleep 0.1
  done
  return 1
}

# by_run URL COMMAND...: pipes the flow into `COMMAND... run`.
by_run() {
  cat >flow <<FLOW
browser_navigate $1
browser_interact fill label="Note" value="Buy more RAM"
browser_interact press label="Note" value="Enter"
browser_snapshot
FLOW
  shift
  say "Running these calls with 'tabwarden run'"
  sed 's/^/    /' flow >&2
  "$@" run <flow
}

# by_call URL COMMAND...: runs the flow as one `COMMAND... call` for each step, then stops their server.
by_call() {
  local url=$1 status=0
  shift
  say "Running the flow with 'tabwarden call'"
  "$@" call browser_navigate "$url" &&
    "$@" call browser_interact fill label=Note "value=Buy more RAM" &&
    "$@" call browser_interact press label=Note value=Enter &&
    "$@" call browser_snapshot || status=$?
  "$@" stop >&2 && return "$status"
}

# note_flow by_run|by_call COMMAND...: runs the flow, and checks it at the page's server.
note_flow() {
  local driver=$1 port server
  shift
  [ -x "$scratch/serve" ] || rustc --edition 2024 -o "$scratch/serve" scripts/notes/serve.rs
  : >"$scratch/requests"
  "$scratch/serve" >>"$scratch/requests" &
  server=$!
  port=$(server_logged '^[0-9]') || die "The notes page could not be served on loopback."

  (cd "$scratch" && "$driver" "http://localhost:$port" "$@") | tee "$scratch/transcript"

  server_logged '^POST /notes?text=Buy+more+RAM ' >/dev/null || die "The page's server never got the note."
  grep -q 'listitem: Buy more RAM' "$scratch/transcript" || die "The note is not in the page state."
  grep . "$scratch/transcript" | tail -n 1 | grep -qx 'Console: clean' || die "The page's console is not clean."
  kill "$server"
  wait "$server" 2>/dev/null || true
  say "The note is in the list, and the page's server got it"
}
