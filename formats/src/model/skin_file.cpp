#include "model/skin_file.hpp"

#include <algorithm>
#include <sstream>

#include "decl/source.hpp"
#include "decl/text.hpp"
#include "formats/model.hpp"

namespace formats {

SkinFile::SkinFile(std::string_view text) {
    std::string plain(decl::Source("", std::string(text)).text());
    std::erase(plain, '"');
    std::istringstream lines(plain);
    for (std::string line; std::getline(lines, line);) {
        line.resize(std::min(line.find("//"), line.size()));
        std::string from;
        std::string to;
        if (const std::size_t comma = line.find(','); comma != std::string::npos) {
            from = decl::to_lower(decl::trimmed(std::string_view(line).substr(0, comma)));
            to = decl::trimmed(std::string_view(line).substr(comma + 1));
        } else if (std::string word; std::istringstream(line) >> word >> from >> to) {
            from = decl::equals_ignoring_case(word, "replace") ? decl::canonical_name(from) : "";
        }
        // A tag's line has no shader.
        if (!from.empty() && !to.empty()) {
            shaders_.emplace(std::move(from), decl::canonical_name(to));
        }
    }
}

std::optional<std::string> SkinFile::shader_for(std::string_view surface, std::string_view shader) const {
    if (shaders_.empty()) {
        return std::string(shader);
    }
    // The engines go by the surface, less the `_1` or `_2` of a level of detail, and q3map2 goes by the shader.
    const std::string name = decl::to_lower(surface);
    const bool has_level = name.size() > 2 && name[name.size() - 2] == '_';
    for (const std::string& key : {name, name.substr(0, name.size() - (has_level ? 2 : 0)), decl::to_lower(shader),
                                   decl::canonical_name(shader)}) {
        if (const auto found = shaders_.find(key); found != shaders_.end()) {
            return found->second.ends_with("common/nodraw") ? std::nullopt : std::optional(found->second);
        }
    }
    return std::nullopt;
}

Model with_skin_file(const Model& model, std::string_view skin) {
    const SkinFile file(skin);
    Model skinned;
    std::map<std::string, std::size_t> parts;
    for (const ModelPart& part : model.parts) {
        const std::optional<std::string> shader = file.shader_for("", part.material);
        if (!shader) {
            continue;
        }
        const auto [place, is_new] = parts.try_emplace(*shader, skinned.parts.size());
        ModelPart& into = is_new ? skinned.parts.emplace_back(ModelPart{*shader}) : skinned.parts[place->second];
        const auto first = static_cast<std::uint32_t>(into.vertices.size());
        into.vertices.insert(into.vertices.end(), part.vertices.begin(), part.vertices.end());
        std::ranges::transform(part.indices, std::back_inserter(into.indices),
                               [&](std::uint32_t index) { return first + index; });
    }
    return skinned;
}

}  // namespace formats
