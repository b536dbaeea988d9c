#!/usr/bin/env bash
# The commands of docs/first-map.md run, and do what it says.
# shellcheck source=tests/package/support.bash
source "$(dirname "$0")/support.bash"

export DEMO=$prefix/share/bspc/demo
# shellcheck disable=SC2016 # The backticks are Markdown's.
eval "$(sed -n '/^```sh$/,/^```$/{/^```/!p}' "$prefix/share/doc/bspc/docs/first-map.md")"

bspc check --werror materials maps/first.map
uses=$(bspc assets list maps/first.map)
expect_within "$uses" textures/first/floor
expect_within "$uses" models/demo/barrel.lwo
[[ -s plan.png && -s maps/leak.lin ]] || fail "the leak was not drawn"
