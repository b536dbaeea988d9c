#pragma once

// What `bspc view` tells the viewer, on the viewer's standard input. Each message ends with a NUL:
//
//     activity "TEXT"               what the compiler is doing, or "" once it waits for a change
//     result "FILE.bmap" "HEADLINE" FAULT...
//
// A FAULT is `IS_ERROR "TEXT" "FILE.lin" HAS_POSITION X Y Z`. Strings are quoted as by std::quoted.

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bspview {

struct Fault {
    bool is_error = false;
    std::string text;
    /// Empty if it has none.
    std::filesystem::path pointfile;
    std::optional<std::array<double, 3>> position;

    bool operator==(const Fault&) const = default;
};

struct News {
    std::string activity = "starting";
    /// What there is to show. Empty while there is nothing.
    std::filesystem::path map;
    /// Empty after a compile with no faults.
    std::string headline;
    /// Errors come first.
    std::vector<Fault> faults;
    /// How many results have come.
    std::size_t results = 0;
    /// The start of a message whose end has not come.
    std::string unfinished;

    /// Takes the next bytes, in pieces of any size. Throws std::runtime_error for a message that is malformed or longer
    /// than 16 MiB.
    void take(std::string_view bytes);
};

/// Gives the news what has come on standard input, after waiting that long for it. Returns false once it is closed.
bool listen(int milliseconds, News& news);

}  // namespace bspview
