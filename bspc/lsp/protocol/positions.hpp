#pragma once

// Between the protocol's positions and libdecl's. The protocol counts lines from 0, and along a line it counts the
// code units of an encoding that client and server agree on.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "decl/source.hpp"
#include "lsp/protocol/messages.hpp"

namespace bspc::lsp {

enum class Encoding : std::uint8_t { utf8, utf16, utf32 };

struct Position {
    std::size_t line = 0;
    std::size_t character = 0;

    auto operator<=>(const Position&) const = default;
};

/// Throws ProtocolError or Json::exception if it is no position.
Position position_from(const Json& json);

/// The bytes at the start of a line that make this many code units, or all of them. It splits no character.
std::size_t bytes_in_units(std::string_view line, std::size_t units, Encoding encoding);

/// Converts the places in one source. A byte that is not UTF-8 counts as the Latin-1 character that an editor shows.
class Ruler {
public:
    Ruler(const decl::Source& source, Encoding encoding) : source_(&source), encoding_(encoding) {}

    /// A position beyond the end of its line, or of the text, stands for that end.
    [[nodiscard]] std::size_t offset_of(Position position) const;
    [[nodiscard]] Position position_of(decl::Location location) const;

    [[nodiscard]] Json range(decl::Location start, decl::Location end) const;
    [[nodiscard]] Json range(decl::Span span) const;

private:
    [[nodiscard]] decl::Span line(std::size_t index) const;

    const decl::Source* source_;
    Encoding encoding_;
};

}  // namespace bspc::lsp
