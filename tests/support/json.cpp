#include "support/json.hpp"

#include <nlohmann/json.hpp>

namespace support {
namespace {

using Json = nlohmann::json;

std::string text_of(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

std::string json_at(const std::string& document, const std::string& pointer) {
    return text_of(Json::parse(document).at(Json::json_pointer(pointer)));
}

std::vector<std::string> json_column(const std::string& document, const std::string& array, const std::string& member) {
    const Json json = Json::parse(document);
    std::vector<std::string> column;
    for (const Json& element : json.at(Json::json_pointer(array))) {
        column.push_back(text_of(element.at(member)));
    }
    return column;
}

}  // namespace support
