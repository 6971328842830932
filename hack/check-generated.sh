#!/usr/bin/env bash
# Fails when `make generate` would change or add a file. It generates in a copy, so uncommitted work is neither in the way nor touched.
set -euo pipefail
cd "$(dirname "$0")/.."

modules=$PWD/apps/web/node_modules
work=$PWD/.tools/drift # a fixed path keeps Go's build cache valid
trap 'rm -rf "$work"' EXIT
rm -rf "$work"
mkdir -p "$work/current"

git ls-files -z --cached --others --exclude-standard |
  while IFS= read -rd '' file; do [[ ! -e $file ]] || printf '%s\0' "$file"; done |
  tar -c --null -T - -f - | tar -xf - -C "$work/current"

cd "$work"
cp -R current generated
go -C generated generate work
ln -sfn "$modules" generated/apps/web/node_modules
npm --prefix generated/apps/web run generate
diff -ruN -x go.work.sum -x node_modules current generated || { echo "Generated files are out of date: run make generate." >&2 && exit 1; }
