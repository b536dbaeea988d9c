#pragma once

#include <string_view>
#include <unordered_map>

#include "decl/library.hpp"

namespace bspc {

/// The entityDef of each class, where there is one.
class EntityClasses {
public:
    explicit EntityClasses(const decl::Library& library) : library_(library) {}

    /// The name must outlive this.
    const decl::EntityDef* find(std::string_view classname) {
        const auto [entry, is_new] = found_.try_emplace(classname);
        if (is_new) {
            entry->second = library_.entity_def(classname).value;
        }
        return entry->second.pairs.empty() ? nullptr : &entry->second;
    }

private:
    const decl::Library& library_;
    std::unordered_map<std::string_view, decl::EntityDef> found_;
};

}  // namespace bspc
