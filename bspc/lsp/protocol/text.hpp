#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lsp/protocol/positions.hpp"

namespace bspc::lsp {

/// An editor's buffer, byte for byte. A line ends at an LF, a CRLF or a CR.
class Text {
public:
    Text() = default;
    explicit Text(std::string_view text);

    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    [[nodiscard]] std::size_t offset_of(Position position, Encoding encoding) const;

    /// Applies one of the `contentChanges` of a didChange, or throws and changes nothing.
    void apply(const Json& change, Encoding encoding);

private:
    void replace(std::size_t from, std::size_t to, std::string_view text);

    std::string bytes_;
    std::vector<std::size_t> line_starts_{0};
};

}  // namespace bspc::lsp
