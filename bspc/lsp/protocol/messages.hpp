#pragma once

// JSON-RPC messages, as the Language Server Protocol frames them in a stream.

#include <cstddef>
#include <iosfwd>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>

namespace bspc::lsp {

/// Not the ordered kind, which copies a value, by recursion, as its object grows. A message may nest to any depth.
using Json = nlohmann::json;

// docs/limits.md lists these for users.
inline constexpr std::size_t kLongestMessage = std::size_t{256} << 20;
inline constexpr std::size_t kLongestHeaderLine = 4096;

enum class ErrorCode {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    internal_error = -32603,
    server_not_initialized = -32002,
};

/// Why a message was not acted on.
struct ProtocolError : std::runtime_error {
    ProtocolError(ErrorCode error_code, const std::string& message) : std::runtime_error(message), code(error_code) {}

    ErrorCode code;
};

struct Message {
    Json id;  ///< A number or a string. Null in a notification.
    /// Empty in the client's answer to a request of ours.
    std::string method;
    Json params;
    std::optional<ProtocolError> error;  ///< Set if the message is malformed.
};

/// Returns nothing at the end of the stream. After a malformed message, reading goes on at the next Content-Length.
std::optional<Message> read_message(std::istream& in);

/// Adds the `jsonrpc` member. Bytes that are not UTF-8 are replaced, so pass users' text through decl::to_utf8().
void write_message(std::ostream& out, Json message);

}  // namespace bspc::lsp
