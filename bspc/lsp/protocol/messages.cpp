#include "lsp/protocol/messages.hpp"

#include <algorithm>
#include <charconv>
#include <istream>
#include <ostream>

#include "decl/text.hpp"

namespace bspc::lsp {
namespace {

/// Of a longer line only the end is kept: that is where a header is, if a wrong length has left part of a body unread.
std::optional<std::string> read_header_line(std::istream& in) {
    std::string line;
    for (char c = 0; in.get(c);) {
        if (c == '\n') {
            return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
        }
        if (line.size() == kLongestHeaderLine) {
            line.erase(0, kLongestHeaderLine / 2);
        }
        line += decl::to_lower(c);
    }
    return std::nullopt;
}

std::optional<std::size_t> parse_length(std::string_view text) {
    std::size_t length = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), length);
    return error == std::errc{} && stop == text.end() ? std::optional(length) : std::nullopt;
}

/// In steps, so that a length alone reserves no memory.
std::optional<std::string> read_body(std::istream& in, std::size_t length) {
    constexpr std::size_t kStep = std::size_t{1} << 20;
    std::string body;
    while (body.size() < length && in) {
        const std::size_t step = std::min(kStep, length - body.size());
        body.resize(body.size() + step);
        in.read(&body[body.size() - step], static_cast<std::streamsize>(step));
    }
    return in ? std::optional(std::move(body)) : std::nullopt;
}

Message malformed(ErrorCode code, const std::string& reason, Json id = {}) {
    return {.id = std::move(id), .error = ProtocolError(code, reason)};
}

Message parse_message(const std::string& body) {
    // Some editors pass on the bytes of a Latin-1 file as they are.
    Json json =
        decl::is_ascii(body) ? Json::parse(body, nullptr, false) : Json::parse(decl::to_utf8(body), nullptr, false);
    if (json.is_discarded()) {
        return malformed(ErrorCode::parse_error, "the message is not JSON");
    }
    if (!json.is_object()) {
        return malformed(ErrorCode::invalid_request, "a message must be one JSON object");
    }
    Json& id = json["id"];
    if (!id.is_null() && !id.is_number() && !id.is_string()) {
        return malformed(ErrorCode::invalid_request, "an id must be a number or a string");
    }
    if (!json.contains("method") && (json.contains("result") || json.contains("error"))) {
        return {};
    }
    const Json& method = json["method"];
    if (!method.is_string() || method.get_ref<const std::string&>().empty()) {
        return malformed(ErrorCode::invalid_request, "the message names no method", std::move(id));
    }
    return {std::move(id), method.get<std::string>(), std::move(json["params"])};
}

}  // namespace

std::optional<Message> read_message(std::istream& in) {
    constexpr std::string_view kName = "content-length:";
    std::optional<std::size_t> length;
    for (bool has_header = false;;) {
        const std::optional<std::string> line = read_header_line(in);
        if (!line) {
            return std::nullopt;
        }
        if (line->empty() && has_header) {
            break;
        }
        has_header = !line->empty();
        if (const std::size_t at = line->rfind(kName); at != std::string::npos) {
            length = parse_length(decl::trimmed(std::string_view(*line).substr(at + kName.size())));
        }
    }
    if (!length) {
        return malformed(ErrorCode::parse_error, "the message has no Content-Length that is a number");
    }
    if (*length > kLongestMessage) {
        return malformed(ErrorCode::invalid_request, "the message has " + std::to_string(*length) +
                                                         " bytes; the limit is " + std::to_string(kLongestMessage));
    }
    const std::optional<std::string> body = read_body(in, *length);
    return body ? std::optional(parse_message(*body)) : std::nullopt;
}

void write_message(std::ostream& out, Json message) {
    message["jsonrpc"] = "2.0";
    const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    out << "Content-Length: " << body.size() << "\r\n\r\n" << body << std::flush;
}

}  // namespace bspc::lsp
