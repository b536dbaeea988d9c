#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "decl/maths.hpp"
#include "decl/source.hpp"
#include "decl/text.hpp"
#include "model/ase_scene.hpp"
#include "model/readers.hpp"

namespace formats {
namespace {

using ase::Floats;

/// What follows the folder `base`, or nothing.
std::string after_base(const std::string& path) {
    constexpr std::string_view kBase = "/base/";
    const std::size_t base = path.find(kBase);
    return base == std::string::npos ? "" : path.substr(base + kBase.size());
}

/// The names that a material may stand for, best first. The first is the one to use if the game has none of them.
std::vector<std::string> candidate_names(const ase::Material& material, const decl::Dialect& dialect) {
    const std::string path = as_rooted_path(material.bitmap);
    const std::string relative_name = after_base(as_rooted_path(material.name));
    const bool is_absolute = material.name.starts_with("//") || material.name.find(':') != std::string::npos;
    const std::string& own = is_absolute && !relative_name.empty() ? relative_name : material.name;
    std::vector<std::string> names{std::string(game_path_in(path)), own};
    // A name that is a path was chosen by the artist; `Material #1` was not.
    if (own.find_first_of("/\\") != std::string::npos) {
        std::swap(names[0], names[1]);
    }
    names.insert(dialect.syntax == decl::Syntax::id_tech3 ? names.end() : names.begin(), after_base(path));
    // q3map2 ends the name of a sub-material at its first space.
    names.push_back(own.substr(0, own.find(' ')));
    // A mod's folder may have any name, so any tail of the path may be the material.
    constexpr std::size_t kMostFolders = 32;
    for (std::size_t slash = 0; slash != std::string::npos && names.size() < kMostFolders;
         slash = path.find('/', slash + 1)) {
        names.push_back(path.substr(slash + 1));
    }
    std::erase(names, "");
    return names;
}

const Floats& corner_value(const std::vector<Floats>& list, const ase::Corners& corners, std::size_t corner,
                           std::string_view keyword) {
    if (corners.indices[corner] >= list.size()) {
        throw ModelError(corners.line, fmt::format("{} {} is used, but only {} are defined", keyword,
                                                   corners.indices[corner], list.size()));
    }
    return list[corners.indices[corner]];
}

std::array<float, 2> map_texture(const Floats& uv, const ase::Material& material, int line) {
    const float u = uv[0] * material.tiling[0] - material.offset[0];
    const float v = (1 - uv[1]) * material.tiling[1] + material.offset[1];
    const float cosine = maths::cos(material.angle);
    const float sine = maths::sin(material.angle);
    const std::array texture{u * cosine + v * sine, v * cosine - u * sine};
    if (!std::isfinite(texture[0]) || !std::isfinite(texture[1])) {
        throw ModelError(line, "the material's tiling makes this face's texture coordinates too large");
    }
    return texture;
}

ModelVertex vertex_of(const ase::Object& object, std::size_t index, std::size_t corner, const ase::Material& material) {
    const ase::Face& face = object.faces[index];
    // Positions are written in the scene's space, but normals in the object's.
    ModelVertex vertex{.position = corner_value(object.positions, face, corner, "*MESH_VERTEX")};
    const Floats& normal = face.normals[corner];
    for (std::size_t i = 0; i < 3; ++i) {
        vertex.normal[i] =
            normal[0] * object.axes[0][i] + normal[1] * object.axes[1][i] + normal[2] * object.axes[2][i];
    }
    if (object.texture_faces.size() == object.faces.size() && !object.textures.empty()) {
        const ase::Corners& corners = object.texture_faces[index];
        vertex.texture =
            map_texture(corner_value(object.textures, corners, corner, "*MESH_TVERT"), material, face.line);
    }
    // The engines do not check this index, so exporters that get it wrong have gone unnoticed.
    if (object.color_faces.size() == object.faces.size() &&
        object.color_faces[index].indices[corner] < object.colors.size()) {
        std::ranges::transform(object.colors[object.color_faces[index].indices[corner]], vertex.color.begin(),
                               to_color_byte);
    }
    return vertex;
}

class Converter {
public:
    Converter(const ase::Scene& scene, ModelReading& reading) : scene_(scene), reading_(reading) {
        for (const ase::Material& material : scene.materials) {
            by_number_.try_emplace(material.number, &material);
        }
    }

    void add(const ase::Object& object) {
        const ase::Material& whole = material_of(object);
        std::vector<ModelTriangle> triangles;
        for (std::size_t i = 0; i < object.faces.size(); ++i) {
            const ase::Face& face = object.faces[i];
            if (const auto excess = reading_.count_polygon(3)) {
                throw ModelError(face.line, *excess);
            }
            const ase::Material* material = &whole;
            while (!material->submaterials.empty()) {
                // As in 3ds Max, the numbers wrap around.
                material = &material->submaterials[face.submaterial % material->submaterials.size()];
            }
            if (material != &whole && material->bitmap != whole.submaterials.back().bitmap) {
                note_once(fmt::format("gives all of '{}' its last sub-material; make one object of each",
                                      decl::to_utf8(whole.name)));
            }
            const auto at = [&](std::size_t corner) { return vertex_of(object, i, corner, *material); };
            // Id Tech 4 ignores smoothing groups, and so its models' authors do.
            const std::uint32_t smoothing = reading_.is_for_id_tech4() ? 1 : face.smoothing.value_or(1);
            triangles.push_back({{at(0), at(1), at(2)}, number_of(*material), smoothing});
        }
        smooth_missing_normals(triangles, SmoothingGroups::bits);
        reading_.triangles.add(triangles);
    }

private:
    [[nodiscard]] const ase::Material& material_of(const ase::Object& object) const {
        if (scene_.materials.empty()) {
            return none_;
        }
        const std::uint32_t index = object.material.value_or(0);
        if (const auto numbered = by_number_.find(index);
            numbered != by_number_.end() && (!reading_.is_for_id_tech4() || index >= scene_.materials.size())) {
            return *numbered->second;
        }
        if (index >= scene_.materials.size()) {
            throw ModelError(object.material_line, fmt::format("*MATERIAL {} is used, but only {} are defined", index,
                                                               scene_.materials.size()));
        }
        return scene_.materials[index];
    }

    std::uint32_t number_of(const ase::Material& material) {
        const auto [place, is_new] = numbers_.try_emplace(&material);
        if (is_new) {
            place->second = reading_.triangles.material(choose_name(material));
        }
        return place->second;
    }

    std::string choose_name(const ase::Material& material) {
        const std::vector<std::string> names = candidate_names(material, reading_.dialect);
        if (names.empty()) {
            return {};
        }
        const auto& has_material = reading_.options.has_material;
        const auto found = std::ranges::find_if(
            names, [&](const std::string& name) { return has_material && has_material(decl::canonical_name(name)); });
        const std::string& chosen = found == names.end() ? names.front() : *found;
        // RBDOOM-3-BFG falls back on the name where there is no bitmap.
        const bool takes_name = reading_.dialect.id == decl::DialectId::bfg &&
                                (material.bitmap.empty() || decl::equals_ignoring_case(material.bitmap, "None"));
        if (!takes_name && !decl::canonical_name(material.bitmap).ends_with(decl::canonical_name(chosen))) {
            note_once(fmt::format("takes a material's name from its *BITMAP path alone; set that to '//base/{}'",
                                  decl::to_utf8(chosen)));
        }
        return chosen;
    }

    void note_once(const std::string& does) {
        if (noted_.insert(does).second) {
            reading_.note(does);
        }
    }

    const ase::Scene& scene_;
    ModelReading& reading_;
    const ase::Material none_{};
    std::map<std::uint32_t, const ase::Material*> by_number_;
    std::map<const ase::Material*, std::uint32_t> numbers_;
    std::set<std::string> noted_;
};

}  // namespace

void read_ase(std::string_view bytes, ModelReading& reading) {
    const ase::Scene scene = ase::parse_scene(decl::Source("", std::string(bytes)).text(),
                                              reading.is_for_id_tech4() ? ase::Rules::id_tech4 : ase::Rules::max);
    if (scene.has_decimal_commas) {
        reading.note("drops all that follows a decimal comma; export it again with a point as the decimal mark");
    }
    Converter converter(scene, reading);
    for (const ase::Object& object : scene.objects) {
        converter.add(object);
    }
}

}  // namespace formats
