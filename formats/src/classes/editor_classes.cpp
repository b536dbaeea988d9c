#include "formats/editor_classes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "decl/text.hpp"
#include "readers.hpp"

namespace formats {

std::vector<std::string> EditorClasses::add(const decl::Source& file, decl::Diagnostics& diagnostics) {
    std::size_t faults = 0;
    const auto report = [&](decl::Span span, std::string message) {
        const bool is_last = ++faults == kMostClassFileFaults;
        message += is_last ? fmt::format("; after {} faults, the rest of this file is not read", faults) : "";
        diagnostics.add(rules::kBadClassFile, file, span, std::move(message));
        return !is_last;
    };
    const auto keep = [&](EditorClass found, decl::Span name) {
        key_count_ += found.keys.size() + found.bases.size();
        if (classes_.size() >= kMostEditorClasses || key_count_ > kMostEditorKeys) {
            report(name, fmt::format("the game has more than {} classes or {} keys, so the rest are not read",
                                     kMostEditorClasses, kMostEditorKeys));
            return false;
        }
        found.file = file.name();
        found.place = file.locate(name.offset);
        if (const auto old = classes_.find(decl::to_lower(found.name)); old != classes_.end()) {
            old->second.is_base = old->second.is_base && found.is_base;
            std::ranges::move(found.bases, std::back_inserter(old->second.bases));
            std::ranges::move(found.keys, std::back_inserter(old->second.keys));
        } else {
            classes_.emplace(decl::to_lower(found.name), std::move(found));
        }
        return true;
    };
    if (file.saved_form().unmarked) {
        report({}, std::string(decl::kUnmarkedText));
    } else if (decl::to_lower(file.name()).ends_with(".fgd")) {
        return read_fgd(file, {keep, report});
    } else {
        read_quaked(file, {keep, report});
    }
    return {};
}

const EditorClass* EditorClasses::find(std::string_view name) const {
    const auto found = classes_.find(decl::to_lower(name));
    return found != classes_.end() ? &found->second : nullptr;
}

std::map<std::string, const EditorKey*> EditorClasses::keys_of(const EditorClass& editor_class) const {
    std::map<std::string, const EditorKey*> keys;
    std::set<const EditorClass*> seen{&editor_class};
    for (std::vector waiting{&editor_class}; !waiting.empty();) {
        const EditorClass& next = *waiting.back();
        waiting.pop_back();
        for (const EditorKey& key : next.keys) {
            keys.try_emplace(decl::to_lower(key.name), &key);
        }
        for (const std::string& name : next.bases) {
            if (const EditorClass* base = find(name);
                base != nullptr && seen.size() <= kMostEditorBases && seen.insert(base).second) {
                waiting.push_back(base);
            }
        }
    }
    return keys;
}

}  // namespace formats
