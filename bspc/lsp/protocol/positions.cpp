#include "lsp/protocol/positions.hpp"

#include <algorithm>

#include "decl/text.hpp"

namespace bspc::lsp {
namespace {

std::size_t units_of(char32_t character, Encoding encoding) {
    const std::size_t beyond_first_plane = character > 0xffff ? 1 : 0;
    switch (encoding) {
        case Encoding::utf8:
            return 1 + (character > 0x7f ? 1 : 0) + (character > 0x7ff ? 1 : 0) + beyond_first_plane;
        case Encoding::utf16:
            return 1 + beyond_first_plane;
        default:
            return 1;
    }
}

Json to_json(Position position) {
    Json json;
    json["line"] = position.line;
    json["character"] = position.character;
    return json;
}

}  // namespace

Position position_from(const Json& json) {
    const Json& line = json.at("line");
    const Json& character = json.at("character");
    if (!line.is_number_unsigned() || !character.is_number_unsigned()) {
        throw ProtocolError(ErrorCode::invalid_params, "a line and a character must be whole numbers from 0 up");
    }
    return {line.get<std::size_t>(), character.get<std::size_t>()};
}

std::size_t bytes_in_units(std::string_view line, std::size_t units, Encoding encoding) {
    std::string_view rest = line;
    for (std::size_t counted = 0; counted < units && !rest.empty();) {
        counted += units_of(decl::take_character(rest), encoding);
    }
    return line.size() - rest.size();
}

decl::Span Ruler::line(std::size_t index) const {
    std::size_t low = 0;
    std::size_t high = source_->text().size();
    while (low < high) {
        const decl::Span middle = source_->line_at((low + high) / 2);
        if (static_cast<std::size_t>(source_->locate(middle.offset).line) <= index) {
            low = middle.end() + 1;
        } else {
            high = middle.offset;
        }
    }
    return low > source_->text().size() ? decl::Span{static_cast<std::uint32_t>(source_->text().size()), 0}
                                        : source_->line_at(low);
}

std::size_t Ruler::offset_of(Position position) const {
    const decl::Span span = line(position.line);
    return span.offset + bytes_in_units(source_->text(span), position.character, encoding_);
}

Position Ruler::position_of(decl::Location location) const {
    Position position{static_cast<std::size_t>(std::max(location.line, 1) - 1)};
    std::string_view rest = source_->text(line(position.line));
    for (int column = 1; column < location.column && !rest.empty(); ++column) {
        position.character += units_of(decl::take_character(rest), encoding_);
    }
    return position;
}

Json Ruler::range(decl::Location start, decl::Location end) const {
    Json json;
    json["start"] = to_json(position_of(start));
    json["end"] = to_json(position_of(end));
    return json;
}

Json Ruler::range(decl::Span span) const {
    return range(source_->locate(span.offset), source_->locate(span.end()));
}

}  // namespace bspc::lsp
