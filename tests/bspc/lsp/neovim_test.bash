#!/usr/bin/env bash
# Neovim, set up with the lines in docs/lsp.md and no others, edits a game. The argument is the folder that has bspc.
set -euo pipefail

here=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH="$1:$PATH" XDG_CACHE_HOME=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work XDG_STATE_HOME=$work

awk '/^```/ { inside = /lua/; next } inside' "$here/../../../docs/lsp.md" >"$work/init.lua"

mkdir -p "$work/a gamé/materials"
cd "$work/a gamé"
echo 'dialect = doom3' >bspc.cfg
printf 'table flicker { { 0, 1 } }\n' >materials/tables.mtr
printf 'lamp\r\n{\r\n\t{\r\n\t\tmap _white\r\n\t\t/* é😀 */ rgb flicker[time]\r\n\t}\r\n}\r\n' >materials/lamps.mtr

timeout 120 nvim --headless -n -i NONE -u "$work/init.lua" materials/lamps.mtr -S "$here/neovim_test.lua" </dev/null
