#include "lsp/protocol/text.hpp"

#include <algorithm>

namespace bspc::lsp {

Text::Text(std::string_view text) {
    replace(0, 0, text);
}

std::size_t Text::offset_of(Position position, Encoding encoding) const {
    if (position.line >= line_starts_.size()) {
        return bytes_.size();
    }
    const std::size_t start = line_starts_[position.line];
    const std::string_view rest = std::string_view(bytes_).substr(start);
    return start + bytes_in_units(rest.substr(0, rest.find_first_of("\r\n")), position.character, encoding);
}

void Text::apply(const Json& change, Encoding encoding) {
    const auto& text = change.at("text").get_ref<const std::string&>();
    std::size_t from = 0;
    std::size_t to = bytes_.size();
    if (const auto range = change.find("range"); range != change.end() && !range->is_null()) {
        from = offset_of(position_from(range->at("start")), encoding);
        to = offset_of(position_from(range->at("end")), encoding);
    }
    if (to < from) {
        throw ProtocolError(ErrorCode::invalid_params, "a change's range ends before it starts");
    }
    if (bytes_.size() - (to - from) + text.size() > kLongestMessage) {
        throw ProtocolError(ErrorCode::invalid_params,
                            "a document may have at most " + std::to_string(kLongestMessage) + " bytes");
    }
    replace(from, to, text);
}

void Text::replace(std::size_t from, std::size_t to, std::string_view text) {
    bytes_.replace(from, to - from, text);
    // The bytes on either side are looked at again too, since the edit may have made or parted a CRLF.
    const std::size_t before = from == 0 ? 0 : from - 1;
    std::vector<std::size_t> starts;
    for (std::size_t i = before; i < std::min(from + text.size() + 1, bytes_.size()); ++i) {
        if (bytes_[i] == '\n' || (bytes_[i] == '\r' && bytes_[i + 1] != '\n')) {
            starts.push_back(i + 1);
        }
    }
    const auto first = std::ranges::upper_bound(line_starts_, before);
    const auto last = std::ranges::upper_bound(line_starts_, to + 1);
    std::for_each(last, line_starts_.end(), [&](std::size_t& start) { start += text.size() - (to - from); });
    line_starts_.insert(line_starts_.erase(first, last), starts.begin(), starts.end());
}

}  // namespace bspc::lsp
