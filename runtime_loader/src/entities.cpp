#include "loader/entities.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>
#include <map>
#include <sstream>

#include "decl/text.hpp"

namespace loader {
namespace {

struct LessIgnoringCase {
    bool operator()(std::string_view a, std::string_view b) const {
        const auto lower = [](char c) { return decl::to_lower(c); };
        return std::ranges::lexicographical_compare(a, b, {}, lower, lower);
    }
};

std::optional<std::string_view> value_among(const bmap::Map& map, bmap::Range keys, std::string_view key) {
    for (const bmap::KeyValue& pair : keys.of(map.key_values)) {
        if (decl::equals_ignoring_case(map.text(pair.key), key)) {
            return map.text(pair.value);
        }
    }
    return std::nullopt;
}

/// Removes the number that the text starts with.
std::optional<double> take_number(std::string_view& text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t+")));
    double number = 0;
#ifdef __cpp_lib_to_chars
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    return error == std::errc{} && std::isfinite(number) ? std::optional(number) : std::nullopt;
#else
    // libc++, which Emscripten and Apple use, has no std::from_chars for a double before version 20.
    const std::string_view word = text.substr(0, text.find_first_not_of("0123456789.eE+-"));
    text.remove_prefix(word.size());
    std::istringstream stream{std::string(word)};
    stream.imbue(std::locale::classic());
    return stream >> number ? std::optional(number) : std::nullopt;
#endif
}

bool is_target_key(std::string_view key) {
    constexpr std::string_view kTarget = "target";
    return decl::starts_with_ignoring_case(key, kTarget) &&
           key.find_first_not_of("0123456789", kTarget.size()) == std::string_view::npos;
}

}  // namespace

std::string_view Entity::classname() const {
    return value_among(*map_, record().keys, "classname").value_or("");
}

std::string_view Entity::name() const {
    const std::string_view name = value_among(*map_, record().keys, "name").value_or("");
    return name.empty() ? value_among(*map_, record().keys, "targetname").value_or("") : name;
}

std::optional<std::string_view> Entity::text(std::string_view key) const {
    const std::optional<std::string_view> own = value_among(*map_, record().keys, key);
    return own ? own : value_among(*map_, class_keys_, key);
}

std::optional<double> Entity::number(std::string_view key) const {
    std::string_view value = text(key).value_or("");
    return take_number(value);
}

std::optional<bmap::Point> Entity::vector(std::string_view key) const {
    std::string_view value = text(key).value_or("");
    bmap::Point point{};
    for (double& coordinate : point) {
        const std::optional<double> next = take_number(value);
        if (!next) {
            return std::nullopt;
        }
        coordinate = *next;
    }
    return point;
}

std::vector<std::string_view> Entity::targets() const {
    std::vector<std::string_view> names;
    for (const bmap::KeyValue& pair : record().keys.of(map_->key_values)) {
        if (is_target_key(map_->text(pair.key)) && pair.value.count > 0) {
            names.push_back(map_->text(pair.value));
        }
    }
    return names;
}

Entities::Index::Index(std::vector<Row> rows) {
    std::ranges::stable_sort(rows, LessIgnoringCase{}, &Row::first);
    for (const auto& [text, entity] : rows) {
        const bool is_repeat =
            !texts_.empty() && entities_.back() == entity && decl::equals_ignoring_case(texts_.back(), text);
        if (!text.empty() && !is_repeat) {
            texts_.push_back(text);
            entities_.push_back(entity);
        }
    }
}

std::span<const Entity> Entities::Index::find(std::string_view text) const {
    const auto found = std::ranges::equal_range(texts_, text, LessIgnoringCase{});
    return std::span(entities_).subspan(found.begin() - texts_.begin(), found.size());
}

Entities::Entities(const bmap::Map& map) {
    std::map<std::string_view, bmap::Range, LessIgnoringCase> class_keys;
    for (const bmap::EntityClass& entity_class : map.entity_classes) {
        class_keys.emplace(map.text(entity_class.name), entity_class.keys);
    }
    std::vector<Index::Row> classes;
    std::vector<Index::Row> names;
    std::vector<Index::Row> targets;
    for (std::uint32_t index = 0; index < map.entities.size(); ++index) {
        Entity entity(map, index);
        if (const auto keys = class_keys.find(entity.classname()); keys != class_keys.end()) {
            entity.class_keys_ = keys->second;
        }
        all_.push_back(entity);
        classes.emplace_back(entity.classname(), entity);
        for (const std::string_view key : {"name", "targetname"}) {
            names.emplace_back(value_among(map, entity.record().keys, key).value_or(""), entity);
        }
        for (const std::string_view target : entity.targets()) {
            targets.emplace_back(target, entity);
        }
    }
    by_class_ = Index(std::move(classes));
    by_name_ = Index(std::move(names));
    by_target_ = Index(std::move(targets));
}

std::span<const Entity> Entities::of_class(std::string_view classname) const {
    return by_class_.find(classname);
}

std::span<const Entity> Entities::named(std::string_view name) const {
    return by_name_.find(name);
}

std::optional<Entity> Entities::find(std::string_view name) const {
    const std::span<const Entity> found = named(name);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<Entity> Entities::numbered(std::uint32_t number) const {
    const auto number_of = [](const Entity& entity) { return entity.record().number; };
    const auto found = std::ranges::find(all_, number, number_of);
    return found == all_.end() ? std::nullopt : std::optional(*found);
}

std::vector<Entity> Entities::targets_of(const Entity& entity) const {
    std::vector<Entity> found;
    for (const std::string_view target : entity.targets()) {
        std::ranges::copy(named(target), std::back_inserter(found));
    }
    std::ranges::sort(found, {}, &Entity::index);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

std::span<const Entity> Entities::targeting(std::string_view name) const {
    return by_target_.find(name);
}

}  // namespace loader
