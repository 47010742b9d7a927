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

# note_flow COMMAND...: pipes the flow into `COMMAND... run`, and checks it at the page's server.
note_flow() {
  local port server
  [ -x "$scratch/serve" ] || rustc --edition 2024 -o "$scratch/serve" scripts/notes/serve.rs
  : >"$scratch/requests"
  "$scratch/serve" >>"$scratch/requests" &
  server=$!
  port=$(server_logged '^[0-9]') || die "The notes page could not be served on loopback."

  cat >"$scratch/flow" <<FLOW
browser_navigate http://localhost:$port
browser_interact fill label="Note" value="Buy more RAM"
browser_interact press label="Note" value="Enter"
browser_snapshot
FLOW
  say "Running these calls with 'tabwarden run'"
  sed 's/^/    /' "$scratch/flow" >&2
  (cd "$scratch" && "$@" run <flow) | tee "$scratch/transcript"

  server_logged '^POST /notes?text=Buy+more+RAM ' >/dev/null || die "The page's server never got the note."
  grep -q 'listitem: Buy more RAM' "$scratch/transcript" || die "The note is not in the page state."
  grep . "$scratch/transcript" | tail -n 1 | grep -qx 'Console: clean' || die "The page's console is not clean."
  kill "$server"
  wait "$server" 2>/dev/null || true
  say "The note is in the list, and the page's server got it"
}
