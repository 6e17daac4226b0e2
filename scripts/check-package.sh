#!/usr/bin/env bash
# Installs Pagekin in an empty folder, and uses it there. It packs a tarball, unless it is given one.
#   bash scripts/check-package.sh [git|TARBALL]
set -euo pipefail
source "$(dirname "$0")/checking.sh"

if [ "${1:-}" = git ]; then
  package="git+file://$root"
elif [ $# -gt 0 ]; then
  package=$1
else
  package=$(pack)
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

# The library alone, in a folder of its own.
mkdir "$work/core"
(
  cd "$work/core"
  echo '{ "private": true }' >package.json
  npm install --engine-strict --prefer-offline --no-audit --no-fund --loglevel=error "$(node "$root/scripts/pack-core.mjs" "$work")"
  megabytes=$(du -sm node_modules | cut -f 1)
  test "$megabytes" -lt 25
  cp ../app/page.html .
  cat >core.mts <<'TS'
import { extractHtml } from 'pagekin-core';

export async function productOf(html: Uint8Array): Promise<[string, number | null | undefined]> {
  const page = await extractHtml(html, { url: 'https://shop.example/board' });
  return [page.pageType.name, page.product?.price];
}
TS
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 core.mts
  node "$permission" --allow-fs-read="$work/core/*" --no-warnings --input-type=module <<'JS'
import { deepEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { productOf } from './core.mjs';
// Bytes that name no encoding make it load its one dependency.
const html = readFileSync('page.html', 'utf8').replace(/<meta charset[^>]*>/, '').replaceAll('€', '£');
deepEqual(await productOf(Buffer.from(html, 'latin1')), ['product', 58]);
JS
  echo "pagekin-core works, and takes $megabytes MB."
)

# use NAME [COMMAND…] runs Pagekin with a new home folder, through the command given.
use() {
  local name=$1 home="$work/$1"
  shift
  mkdir -m 777 "$home"
  local pagekin=("$@" env HOME="$home" "$work/app/node_modules/.bin/pagekin")
  "$@" env HOME="$home" npx --no-install pagekin predict page.html --json | grep '"category":"product"' >/dev/null

  try_server "${pagekin[@]}" serve
  test -d "$home/.local/share/pagekin/database"
  echo "The installed package works on Node $(node --version) as $name."
}

as_each_user use
