# What the install checks share: a scratch folder, a server to try, and an ordinary user. They source this file.
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
chmod 755 "$work"
server=
trap '[ -z "$server" ] || kill "$server" 2>/dev/null || true; wait; rm -rf "$work"' EXIT
unset DATABASE_URL PAGEKIN_DATA XDG_DATA_HOME

pack() {
  echo "$work/$(cd "$root" && npm pack --silent --pack-destination "$work" | tail -n 1)"
}

# try_server COMMAND… starts a server by that command, uses it, and stops it.
try_server() {
  rm -f "$work/serve.log"
  "$@" --port 0 --json >"$work/serve.log" &
  server=$!
  until [ -s "$work/serve.log" ]; do kill -0 "$server" && sleep 0.2 || exit 1; done
  node "$root/scripts/use-server.mjs" "$(cut -d '"' -f 4 "$work/serve.log")"
  kill "$server"
  wait "$server"
  server=
}

# as_each_user CHECK calls `CHECK NAME [COMMAND…]` for this user and, under root, for nobody with the command to become it.
as_each_user() {
  "$1" "$(id -un)"
  [ "$(id -u)" = 0 ] || return 0
  local as_nobody=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
  # Containers often forbid the user namespaces that Chromium's sandbox needs.
  "${as_nobody[@]}" unshare --user true 2>/dev/null || as_nobody+=(env PAGEKIN_NO_SANDBOX=true)
  "$1" nobody "${as_nobody[@]}"
}
