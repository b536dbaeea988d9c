#!/usr/bin/env bash
# Every example in the help runs, and the man pages have every option and example.
# shellcheck source=tests/package/support.bash
source "$(dirname "$0")/support.bash"

# check_help PAGE PROGRAM [COMMAND]
check_help() {
    local page=$1 help line examples
    shift
    help=$(command "$@" --help)
    if grep '.\{81\}' <<<"$help"; then
        fail "'$* --help' is wider than 80 columns"
    fi
    examples=$(sed -n '/^Examples:/,/^$/s/^  //p' <<<"$help")
    [[ -n $examples ]] || fail "'$* --help' has no examples"
    while IFS= read -r line; do
        eval "$line" </dev/null >/dev/null || fail "$line"
    done <<<"$examples"

    page=$(sed 's/\\-/-/g; s/\\(aq/'\''/g' "$prefix/share/man/man1/$page.1")
    while IFS= read -r line; do
        [[ $page == *"$line"* ]] || fail "the man page lacks '$line'"
    done < <(echo "$examples" && grep -oE -e '--[a-z-]+' <<<"$help")
}

version=$(sed -n 's/^project(bspc VERSION \([0-9.]*\).*/\1/p' "$checkout/CMakeLists.txt")
expect_equal "$(bspc --version)" "bspc $version"
expect_within "$(commands)" $'compile\n'
check_help bspc bspc
for name in $(commands); do
    check_help bspc bspc "$name"
    expect_equal "$(bspc help "$name")" "$(bspc "$name" --help)"
done

if [[ -e $prefix/bin/bspview ]]; then
    expect_equal "$(command bspview --version)" "bspview $version"
    check_help bspview bspview
fi
