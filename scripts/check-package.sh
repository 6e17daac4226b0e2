#!/usr/bin/env bash
# Installs Pagekin in an empty folder, and uses it there. It packs a tarball, unless it is given one.
#   bash scripts/check-package.sh [git|TARBALL]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
chmod 755 "$work"
server=
trap '[ -z "$server" ] || kill "$server" 2>/dev/null || true; wait; rm -rf "$work"' EXIT
unset DATABASE_URL PAGEKIN_DATA XDG_DATA_HOME

if [ "${1:-}" = git ]; then
  package="git+file://$root"
elif [ $# -gt 0 ]; then
  package=$1
else
  package="$work/$(cd "$root" && npm pack --silent --pack-destination "$work" | tail -n 1)"
fi
mkdir "$work/app"
cd "$work/app"
echo '{ "private": true }' >package.json
npm install --engine-strict --prefer-offline --no-audit --no-fund --loglevel=error "$package"
cp "$root/samples/try/product.html" page.html
cp "$root/test/upgrade/model-format-1.json" model.json

cat >library.mts <<'TS'
import { classifyHtml, loadModel } from 'pagekin';

export async function categoriesOf(html: string): Promise<string[]> {
  const [plain, own] = [await classifyHtml(html), await classifyHtml(html, { model: await loadModel('model.json') })];
  // @ts-expect-error This is no page type.
  void (plain.pageType.name === 'shop');
  return [plain.pageType.name, own.category];
}
TS
"$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 library.mts
# Node's permission model refuses any process, thread, native addon or written file.
permission=$(node -p 'process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission"')
node "$permission" --allow-fs-read='*' --no-warnings --input-type=module <<'JS'
import { deepEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { categoriesOf } from './library.mjs';
deepEqual(await categoriesOf(readFileSync('page.html', 'utf8')), ['product', 'product']);
JS
echo 'The installed library works.'

# use NAME [COMMAND…] runs Pagekin with a new home folder, through the command given.
use() {
  local name=$1 home="$work/$1"
  shift
  mkdir -m 777 "$home"
  local pagekin=("$@" env HOME="$home" "$work/app/node_modules/.bin/pagekin")
  "$@" env HOME="$home" npx --no-install pagekin predict page.html --json | grep '"category":"product"' >/dev/null

  "${pagekin[@]}" serve --port 0 --json >"$home/serve.log" &
  server=$!
  until [ -s "$home/serve.log" ]; do kill -0 "$server" && sleep 0.2 || exit 1; done
  node "$root/scripts/use-server.mjs" "$(cut -d '"' -f 4 "$home/serve.log")"
  kill "$server"
  wait "$server"
  server=
  test -d "$home/.local/share/pagekin/database"
  echo "The installed package works on Node $(node --version) as $name."
}

use "$(id -un)"
if [ "$(id -u)" = 0 ]; then
  # Containers often forbid the user namespaces that Chromium's sandbox needs.
  as_nobody=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
  "${as_nobody[@]}" unshare --user true 2>/dev/null || export PAGEKIN_NO_SANDBOX=true
  use nobody "${as_nobody[@]}"
fi
