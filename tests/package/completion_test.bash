#!/usr/bin/env bash
# Completion offers the commands, options, choices and files that the programs take.
# shellcheck source=tests/package/support.bash
source "$(dirname "$0")/support.bash"

unset -f bspc bspview
# shellcheck source=packaging/completion.bash
source "$prefix/share/bash-completion/completions/bspc"

# Prints what is offered for the last of these words.
offers() {
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _bspc "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    echo "${COMPREPLY[*]}"
}

expect_equal "$(offers bspc c)" "compile check"
expect_equal "$(offers bspc ma)" "$(compgen -d ma | xargs)"
expect_equal "$(offers bspc maps/)" "maps/start.map"
expect_equal "$(offers bspc maps/start.map --wat)" "--watch"
expect_equal "$(offers bspc check --w)" "--write-baseline --werror"
expect_equal "$(offers bspc info maps/)" "maps/start.bmap"
expect_equal "$(offers bspc compile -o maps/)" "maps/start.bmap"
expect_equal "$(offers bspc compile --compress maps/)" "maps/start.map"
expect_equal "$(offers bspc compile --emit bmap,p)" "bmap,proc"
expect_equal "$(offers bspc compile --threads '')" ""
expect_equal "$(offers bspc check --dialect = d)" "doom3 darkmod"
expect_equal "$(offers bspc check --rule unknown-keyw)" "unknown-keyword"
expect_equal "$(offers bspc check --rule syntax = w)" "warning"
expect_equal "$(offers bspc check --rule syntax = off mat)" "materials"
expect_equal "$(offers bspc help v)" "view verify"
expect_equal "$(offers bspc view maps/)" "maps/start.map"
expect_equal "$(offers bspc init mat)" "materials"
expect_equal "$(offers bspc assets '')" "list orphans pack"
expect_equal "$(offers bspc assets pack maps/)" "maps/start.map"

for name in $(commands); do
    expect_equal "$(offers bspc "$name" -- | wc -w)" "$(bspc "$name" --help | grep -c '^  -')"
done

# The choices in the help are those that a wrong one is answered with.
for option in --dialect --format; do
    expect_within "$(bspc check . "$option" 0 2>&1 | tr -d ,)" "choose from $(offers bspc check "$option" '')"$'\n'
done
expect_within "$(bspc check . --rule syntax=0 2>&1)" "choose from note, warning, error, off"$'\n'
for option in --emit --vis; do
    expect_within "$(bspc maps/start.map "$option" 0 2>&1 | sed -E 's/,| and| or//g')" " $(offers bspc "$option" '') not"
done

if [[ -e $prefix/bin/bspview ]]; then
    cmp "$prefix"/share/bash-completion/completions/{bspc,bspview}
    expect_equal "$(offers bspview maps/)" "maps/start.bmap"
    expect_equal "$(offers bspview maps/start.bmap --scr)" "--screenshot"
    expect_within "$(bspview --view 0 2>&1 | sed -E 's/,| or//g')" "takes $(offers bspview --view '') not"
fi
