#include "input/quake/looks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "decl/frames.hpp"
#include "decl/image_files.hpp"
#include "decl/rules.hpp"
#include "decl/text.hpp"
#include "formats/game_files.hpp"
#include "input/entity_keys.hpp"

namespace bspc {
namespace {

constexpr float kQuakeFramesASecond = 5;
constexpr char kMostQuakeFrames = 10;

/// The engines drop the underscore, which only keeps the game's code from seeing a key.
std::string key_as_written(const EntityKeys& world, std::string_view key) {
    return world.has(key) ? std::string(key) : fmt::format("_{}", key);
}

class Animator {
public:
    Animator(const formats::Map& map, const Conventions& conventions, const decl::Library& library,
             const formats::GameFiles* files, Faults& faults)
        : world_(map, 0), conventions_(conventions), library_(library), files_(files), faults_(faults) {}

    /// Returns whether it changed the material.
    bool animate(decl::Material& material) {
        using enum decl::Content;
        if (material.flags.has(decl::MaterialFlag::sky)) {
            return show_box(material);
        }
        if (material.contents.has(water) || material.contents.has(slime) || material.contents.has(lava)) {
            ripple(material);
            return true;
        }
        return add_frames(material);
    }

private:
    [[nodiscard]] bool has_image(std::string_view path, std::string_view face = {}) const {
        return files_ != nullptr && decl::find_image_file(files_->finder(), library_.dialect(), path, face);
    }

    /// Where Quake's engines, Quake 2 and DarkPlaces look for it. Empty if there is none.
    std::string find_box() {
        for (const std::string_view each : {"sky", "skyname", "qlsky"}) {
            const std::string key = key_as_written(world_, each);
            const std::string_view name = world_.text(key);
            if (name.empty()) {
                continue;
            }
            for (const std::string_view folder : {"gfx/env/", "env/", ""}) {
                if (std::string path = fmt::format("{}{}", folder, name); has_image(path, "_ft")) {
                    return path;
                }
            }
            faults_.report(decl::rules::kMissingImage, 0, key,
                           fmt::format("the sky box '{0}' is not in the game folders, so the sky shows its own "
                                       "texture; add gfx/env/{0}ft.tga and its other five sides",
                                       name));
            break;
        }
        return {};
    }

    bool show_box(decl::Material& sky) {
        if (!box_) {
            box_ = find_box();
        }
        if (box_->empty()) {
            return false;
        }
        decl::Stage stage;
        stage.texture = {.image = {.function = decl::ImageFunction::file, .path = *box_},
                         .layout = decl::ImageLayout::quake_cube,
                         .wrap = decl::Wrap::clamp};
        stage.tex_gen = decl::TexGen::skybox;
        stage.flags.set(decl::StageFlag::implicit);
        sky.stages = {std::move(stage)};
        return true;
    }

    /// As in Quakespasm, a liquid with no key of its own takes the water's.
    [[nodiscard]] float opacity_of(const decl::Material& liquid) const {
        const auto value = [&](std::string_view key) { return world_.number(key_as_written(world_, key)).value_or(0); };
        double own = liquid.name.starts_with("textures/*tele") ? value("telealpha") : 0;
        own = liquid.contents.has(decl::Content::lava) ? value("lavaalpha") : own;
        own = liquid.contents.has(decl::Content::slime) ? value("slimealpha") : own;
        own = own > 0 ? own : value("wateralpha");
        return own > 0 && own < 1 ? static_cast<float>(own) : 1;
    }

    void ripple(decl::Material& liquid) const {
        for (decl::Stage& stage : liquid.stages) {
            stage.properties.push_back({"warp", {}});
            // Quake 2 has flags for that.
            if (conventions_.face_flags != FaceFlagsAre::quake2) {
                const float opacity = opacity_of(liquid);
                stage.color[3] = decl::Expression(opacity);
                stage.blend =
                    opacity < 1 || stage.blend.destination == decl::BlendFactor::one ? stage.blend : decl::Blend{};
            }
        }
    }

    /// The materials of the frames that are there, from the one whose name has that sign after its `+`.
    [[nodiscard]] std::vector<decl::Material> frames_from(char first, std::string name, std::size_t sign) const {
        std::vector<decl::Material> frames;
        for (name[sign] = first; name[sign] < first + kMostQuakeFrames && has_image(name); ++name[sign]) {
            frames.push_back(library_.material(name).value);
        }
        return frames;
    }

    /// `+0` to `+9` are one series, and `+a` to `+j` another. A button shows its other series while it is pressed,
    /// which here is while its parm7 is not 0.
    bool add_frames(decl::Material& material) const {
        const std::size_t sign = material.name.rfind("/+") + 2;
        if (sign < 2 || sign >= material.name.size() || !has_image(material.name)) {
            return false;
        }
        const bool is_digit = material.name[sign] <= '9';
        const std::vector<decl::Material> own = frames_from(is_digit ? '0' : 'a', material.name, sign);
        const std::vector<decl::Material> other = frames_from(is_digit ? 'a' : '0', material.name, sign);
        if (own.size() + other.size() < 2 || std::ranges::count(own, material.name, &decl::Material::name) == 0) {
            return false;
        }
        const decl::Instruction mode{decl::Opcode::variable, static_cast<std::uint32_t>(decl::Variable::parm0) + 7};
        const auto add = [&](std::span<const decl::Material> frames, const decl::Expression& condition) {
            for (std::size_t frame = 0; frame < frames.size(); ++frame) {
                for (const decl::Stage& stage : frames[frame].stages) {
                    material.stages.emplace_back(stage).condition =
                        decl::frame_condition(condition, frame, frames.size(), kQuakeFramesASecond);
                }
            }
        };
        material.stages.clear();
        add(own, other.empty() ? decl::Expression(1)
                               : decl::Expression(std::array{mode, decl::Instruction{decl::Opcode::logical_not}}));
        add(other, decl::Expression(std::array{mode}));
        return true;
    }

    EntityKeys world_;
    const Conventions& conventions_;
    const decl::Library& library_;
    const formats::GameFiles* files_;
    Faults& faults_;
    /// Sought when a sky first needs it.
    std::optional<std::string> box_;
};

}  // namespace

void animate_quake_materials(ImpliedMaterials& implied, const formats::Map& map, const Conventions& conventions,
                             const decl::Library& library, const formats::GameFiles* files, Faults& faults) {
    Animator animator(map, conventions, library, files, faults);
    for (auto& [name, material] : implied) {
        animator.animate(material);
    }
    for (const std::string& written : map.materials) {
        std::string name = decl::canonical_name(written);
        if (implied.contains(name) || !library.dialect().undeclared_material_is_opaque ||
            library.find(decl::DeclType::material, name)) {
            continue;
        }
        if (decl::Material material = library.material(name).value; material.drawn() && animator.animate(material)) {
            implied.emplace(std::move(name), std::move(material));
        }
    }
}

}  // namespace bspc
