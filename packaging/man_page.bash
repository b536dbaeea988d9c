#!/usr/bin/env bash
# Writes a program's man page, from its help and that of each command that the help lists.
# usage: man_page.bash PROGRAM PAGE
set -euo pipefail
program=$1
page=$2
name=${program##*/}

to_roff() {
    awk -v command="$1" -f "$(dirname "$0")/help_to_roff.awk"
}

{
    printf '.TH %s 1 "" "%s" "User Commands"\n.nr HY 0\n.nh\n.ad l\n' "${name^^}" "$("$program" --version)"
    "$program" --help | to_roff ""
    for command in $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'); do
        "$program" "$command" --help | to_roff "$command"
    done
    printf '.SH SEE ALSO\n.BR %s (1),\n' "$([[ $name == bspc ]] && echo bspview || echo bspc)"
    printf 'and the manual, which is installed in\n.IR share/doc/bspc .\n'
} >"$page.part"
mv "$page.part" "$page"
