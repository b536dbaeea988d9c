# Turns the text of --help into sections of a man page. With `command` set, it makes one section for that command.
#
# Help is a usage line, a sentence that sums it up, and then paragraphs, and lists under headings that end in a colon.
# An item starts in column 3 with a word, or an option and its value. Its text follows, and may go on below.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    sub(/^ +/, "", text)
    sub(/ +$/, "", text)
    return "\\&" text
}

function item(line,    term) {
    if (sub(/ \[ --/, ",--", line)) {
        sub(/ \]/, "", line)
    }
    # An option that fills its column has only one space after it.
    match(line, /^-[^ ]+ "[^"]*"/) || match(line, /^-[^ ]+ [^ ]+/) || match(line, /^[^ ]+/)
    term = substr(line, 1, RLENGTH)
    line = substr(line, RLENGTH + 1)
    sub(/,--/, ", --", term)
    print ".TP\n\\fB" escaped(term) "\\fR"
    if (line ~ /[^ ]/) {
        print escaped(line)
    }
}

/^$/ { heading = ""; is_new_paragraph = 1; next }

NR == 1 { program = $2; usage = substr($0, length("usage: ") + 1); next }

NR == 3 && command == "" {
    print ".SH NAME\n" program " \\- " tolower(substr($0, 1, 1)) substr($0, 2, length($0) - 2)
    print ".SH SYNOPSIS\n\\fB" escaped(usage) "\\fR\n.SH DESCRIPTION"
}

NR == 3 && command != "" { print ".SH " toupper(program " " command) "\n\\fB" escaped(usage) "\\fR\n.PP" }

NR == 3 { is_new_paragraph = 0 }

is_new_paragraph && /^[A-Z][a-z ]*:$/ {
    heading = substr($0, 1, length($0) - 1)
    is_new_paragraph = 0
    if (command == "") {
        print ".SH " toupper(heading)
    } else if (heading != "Common options") {
        print ".SS " heading
    }
    next
}

heading == "Common options" && command != "" { next }

heading == "Examples" { print ".EX\n" escaped($0) "\n.EE"; next }

heading != "" && /^  [^ ]/ { item(substr($0, 3)); next }

{
    if (is_new_paragraph) {
        print ".PP"
    }
    is_new_paragraph = 0
    print escaped($0)
}
