#include "input/entity_keys.hpp"

#include <fmt/format.h>

#include "decl/text.hpp"

namespace bspc {

std::string_view EntityKeys::text(std::string_view key) const {
    if (const auto* property = source_.find(key)) {
        return property->value;
    }
    return defaults_ != nullptr ? defaults_->find(key).value_or("") : "";
}

bool EntityKeys::is_a(std::string_view classname) const {
    return decl::equals_ignoring_case(text("classname"), classname);
}

bool EntityKeys::flag(std::string_view key) const {
    const std::vector<double> values = formats::parse_numbers(text(key));
    return !values.empty() && values[0] != 0;
}

std::optional<std::vector<double>> EntityKeys::numbers(std::string_view key, std::size_t count) const {
    const std::string_view value = text(key);
    if (value.empty()) {
        return std::nullopt;
    }
    std::vector<double> values = formats::parse_numbers(value);
    if (values.size() < count && faults_ != nullptr) {
        faults_->report(rules::kInvalidKey, entity_, key,
                        fmt::format("'{}' needs {} but has {}; what is missing is taken as 0", key,
                                    count == 1 ? "a number" : fmt::format("{} numbers", count),
                                    values.empty() ? "none" : fmt::format("only {}", values.size())));
    }
    values.resize(count);
    return values;
}

std::optional<double> EntityKeys::number(std::string_view key) const {
    const auto values = numbers(key, 1);
    return values ? std::optional(values->front()) : std::nullopt;
}

std::optional<Vec3> EntityKeys::vector(std::string_view key) const {
    const auto values = numbers(key, 3);
    return values ? std::optional(Vec3(values->data())) : std::nullopt;
}

}  // namespace bspc
