# shellcheck shell=bash
# Bash completion for bspc and bspview. The commands, options and choices are read from the program's own help.

# Adds those of the lines on standard input that start with the word $1, each after the prefix $2.
_bspc_offer() {
    local line
    while IFS= read -r line; do
        [[ $line != "$1"* ]] || COMPREPLY+=("${2:-}$line")
    done
}

# Adds the folders that start with $1, and the files that do and whose names match the regular expression $2.
_bspc_offer_paths() {
    local path
    compopt -o filenames 2>/dev/null
    while IFS= read -r path; do
        if [[ -d ${path/#\~/$HOME} || ${path,,} =~ $2 ]]; then
            COMPREPLY+=("$path")
        fi
    done < <(compgen -f -- "$1")
}

# Adds what may stand for a name in the help, such as FILE.bmap or none|fast|full.
_bspc_offer_value() {
    local program=$1 name=$2 word=$3
    case $name in
        *'|'*) _bspc_offer "$word" <<<"${name//|/$'\n'}" ;;
        *,*) _bspc_offer "${word##*,}" "${word%"${word##*,}"}" <<<"${name//,/$'\n'}" ;;
        RULE=*) _bspc_offer "$word" < <("$program" check --list-rules | cut -d ' ' -f 1) ;;
        DIR | FOLDER | '[FOLDER]') _bspc_offer_paths "$word" '\.(pk[34]|zip)$' ;;
        FILE.*) _bspc_offer_paths "$word" "\\.${name#FILE.}\$" ;;
        MAP* | '[MAP]'* | '[WORD]'*) _bspc_offer_paths "$word" '\.map$' ;;
        ASSET | FILE | PATH*) _bspc_offer_paths "$word" . ;;
    esac
}

_bspc() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 commands help line operands
    COMPREPLY=()
    # Bash parts --name=value at the equals sign.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word != = ]] || word=
    if [[ " ${COMP_WORDS[*]:0:COMP_CWORD+1}" =~ \ --rule\ (=\ )?[a-z0-9-]+\ =(\ [a-z]+)?$ ]]; then
        _bspc_offer_value "$program" 'off|note|warning|error' "$word"
        return 0
    fi

    help=$("$program" --help 2>/dev/null) || return 0
    commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxF -e "${COMP_WORDS[1]}" <<<"${commands:-}"; then
        help=$("$program" "${COMP_WORDS[1]}" --help)
    elif [[ $previous == help && $COMP_CWORD == 2 ]]; then
        _bspc_offer "$word" <<<"$commands"
        return 0
    elif [[ -n $commands ]]; then
        help=$("$program" compile --help)
        ((COMP_CWORD > 1)) || _bspc_offer "$word" <<<"$commands"
    fi

    # An option's line starts as `-o [ --output ] FILE` or `--emit bmap,proc`.
    local options=() pattern='^  ((-[a-z]) \[ )?(--[a-z-]+)( \])?( ([^ ]+))?'
    while IFS= read -r line; do
        [[ $line =~ $pattern ]] || continue
        options+=("${BASH_REMATCH[3]}")
        if [[ -n ${BASH_REMATCH[6]} && ($previous == "${BASH_REMATCH[2]}" || $previous == "${BASH_REMATCH[3]}") ]]; then
            _bspc_offer_value "$program" "${BASH_REMATCH[6]}" "$word"
            return 0
        fi
    done <<<"$help"

    if [[ $word == -* ]]; then
        _bspc_offer "$word" < <(printf '%s\n' "${options[@]}")
        return 0
    fi
    operands=$(sed -n '1{s/ \[OPTION\]\.\.\.//; s/^usage: [a-z]* \([a-z]* \)\?//; p}' <<<"$help")
    # A verb comes first, and only once.
    if [[ ${operands%% *} == *'|'* && " ${COMP_WORDS[*]:0:COMP_CWORD} " =~ \ (${operands%% *})\  ]]; then
        operands=${operands#* }
    fi
    _bspc_offer_value "$program" "${operands%% *}" "$word"
}

complete -F _bspc bspc bspview
