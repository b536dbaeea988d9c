// TrenchBroom reads Quake 3 shaders, but no materials. Each stand-in shows the image by which the compiler counts the
// material's texels, so a texture lies in the map as it did in the editor.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "decl/image_files.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/image.hpp"
#include "input/quake/editor_images.hpp"
#include "project/init/setup.hpp"

namespace bspc {
namespace {

/// A builder needs these, and the compiler knows them in every game.
constexpr std::array<std::string_view, 5> kToolMaterials{"textures/common/caulk", "textures/common/clip",
                                                         "textures/common/nodraw", "textures/common/trigger",
                                                         "textures/editor/visportal"};

/// How a material with no image is shown.
struct PlainLook {
    std::string_view name;
    formats::Rgba color;
    bool (*fits)(const decl::Material&);
};

/// The first that fits applies.
constexpr std::array kPlainLooks{
    PlainLook{"drawn", {128, 128, 128, 255}, [](const decl::Material& each) { return each.drawn(); }},
    PlainLook{"portal", {60, 170, 220, 255}, [](const decl::Material& each) { return each.areaportal(); }},
    PlainLook{"caulk", {220, 130, 170, 255}, [](const decl::Material& each) { return each.seals(); }},
    PlainLook{"trigger",
              {230, 150, 40, 255},
              [](const decl::Material& each) { return each.contents.has(decl::Content::trigger); }},
    PlainLook{"clip",
              {200, 50, 50, 255},
              [](const decl::Material& each) { return each.contents.has(decl::Content::player_clip); }},
    PlainLook{"hidden", {210, 200, 60, 255}, [](const decl::Material&) { return true; }},
};

/// A square of the size that the compiler assumes, with a dark edge.
std::string plain_picture(const formats::Rgba& color) {
    constexpr std::uint32_t kSide = 64;
    formats::Image image{kSide, kSide, std::vector(std::size_t{kSide} * kSide, color)};
    for (std::size_t i = 0; i < kSide; ++i) {
        image.at(i, 0) = image.at(0, i) = {40, 40, 40, 255};
    }
    return formats::write_png(image);
}

/// A shader has no quotes, and these start other tokens.
bool is_shader_word(std::string_view word) {
    return word == one_line(word) && word.find(' ') == std::string_view::npos && word.find_first_of("{}$/") != 0;
}

class StandIns {
public:
    explicit StandIns(const DeclaredGame& game)
        : game_(game), conventions_(choose_conventions(empty_map(), game.library, nullptr)) {}

    void add(const decl::Material& material) {
        // The game configuration draws these surfaces translucent.
        const bool is_see_through = !material.drawn() && !material.seals();
        shaders_ += fmt::format("\n{}\n{{\n    qer_editorimage {}\n{}}}\n", material.name, picture_of(material),
                                is_see_through ? "    surfaceparm trans\n" : "");
    }

    void finish(const std::filesystem::path& assets, Setup& setup) {
        setup.files.push_back({assets / "scripts/bspc_stand_ins.shader", std::move(shaders_)});
        for (auto& [name, bytes] : pictures_) {
            setup.files.push_back({assets / name, std::move(bytes)});
        }
    }

private:
    static formats::Map empty_map() { return {.source = {"", ""}}; }

    std::string picture_of(const decl::Material& material) {
        for (const std::string_view path : editor_images_of(material, conventions_)) {
            const auto found = path.empty()
                                   ? std::nullopt
                                   : decl::find_image_file(game_.files.finder(), game_.library.dialect(), path);
            if (found) {
                return is_shader_word(found->spelling) ? std::string(found->spelling) : copy_of(found->wanted);
            }
        }
        const PlainLook& look = *std::ranges::find_if(kPlainLooks, [&](const auto& row) { return row.fits(material); });
        std::string name = fmt::format("textures/bspc/{}_stand_in.png", look.name);
        if (!pictures_.contains(name)) {
            pictures_.emplace(name, plain_picture(look.color));
        }
        return name;
    }

    /// Under a name that a shader can hold, and that stays the same when the stand-ins are made again.
    std::string copy_of(std::string_view image) {
        const std::string bytes = game_.files.read(*game_.files.find(image));
        std::string extension = decl::to_lower(std::filesystem::path(image).extension().string());
        std::string name = fmt::format("textures/bspc/{:x}_stand_in{}", std::hash<std::string>()(bytes),
                                       is_shader_word(extension) ? extension : "");
        pictures_.emplace(name, bytes);
        return name;
    }

    const DeclaredGame& game_;
    const Conventions& conventions_;
    std::string shaders_ = "// Made by 'bspc init' from the game's materials. Only the editor reads these.\n";
    std::map<std::string, std::string> pictures_;
};

}  // namespace

void add_stand_ins(const DeclaredGame& game, const std::filesystem::path& assets, Setup& setup) {
    std::set<std::string_view> names(kToolMaterials.begin(), kToolMaterials.end());
    for (const decl::Declaration& material : game.all(decl::DeclType::material)) {
        if (decl::to_lower(material.source->name()).ends_with(".shader")) {
            names.erase(material.name);
        } else if (material.name.starts_with("textures/")) {
            names.insert(material.name);
        }
    }
    StandIns stand_ins(game);
    std::vector<std::string> left_out;
    for (const std::string_view name : names) {
        if (is_shader_word(name)) {
            stand_ins.add(game.library.material(name).value);
        } else {
            left_out.emplace_back(name);
        }
    }
    stand_ins.finish(assets, setup);
    if (!left_out.empty()) {
        setup.steps.push_back(
            fmt::format("TrenchBroom cannot list the material {}. Give such a material a name in "
                        "UTF-8, with no space.",
                        first_and_count(left_out)));
    }
}

}  // namespace bspc
