#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace bspc {

using Json = nlohmann::ordered_json;

/// On one line and in ASCII, so that no control code reaches a terminal. Pass users' text through decl::to_utf8()
/// first.
inline std::string to_text(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace bspc
