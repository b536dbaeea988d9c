#include "input/quake/wads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "decl/image_files.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/wad.hpp"
#include "input/entity_keys.hpp"
#include "input/quake/wad_search.hpp"
#include "input/quake/wal_images.hpp"

namespace bspc {
namespace {

constexpr std::size_t kMostWads = 256;

// The folders in which a wad's textures appear, each as NAME.tga.
constexpr std::string_view kImageFolder = "textures/";
/// Even those that the game has an image for.
constexpr std::string_view kOriginalFolder = "original/";
/// Only those that have fullbright texels, with the rest clear.
constexpr std::string_view kFullbrightFolder = "fullbright/";
constexpr std::string_view kMadeExtension = ".tga";

/// A file's name cannot hold a star, so the image of `*water` is `#water`.
std::string wad_key(std::string_view name) {
    std::string key = decl::canonical_name(name);
    return key.starts_with('*') ? key.replace(0, 1, "#") : key;
}

/// The name of the material's or the image's texture in one of the folders above.
std::string made_name(std::string_view folder, std::string_view image) {
    return decl::starts_with_ignoring_case(image, kImageFolder)
               ? fmt::format("{}{}{}", folder, decl::canonical_name(image.substr(kImageFolder.size())), kMadeExtension)
               : "";
}

/// The textures of a map's wads, by name.
class WadImages {
public:
    WadImages(formats::GameFiles game, const decl::Dialect& dialect) : game_(std::move(game)), dialect_(dialect) {}

    /// Returns why the wad, or part of it, is left out.
    std::string add(const formats::GameFile& file) {
        if (std::ranges::count(wads_, &file) > 0) {
            return "";
        }
        wads_.push_back(&file);
        try {
            bytes_.push_back(game_.read(file));
        } catch (const formats::FileError& error) {
            return error.what();
        }
        const formats::Wad wad = formats::read_wad(bytes_.back());
        for (const formats::WadTexture& texture : wad.textures) {
            // The last wad wins in Quake's compilers and editors, and the first in Half-Life's.
            const auto [entry, is_new] = textures_.try_emplace(wad_key(texture.name), Held{texture, &file});
            if (!is_new && texture.palette.empty()) {
                entry->second = {texture, &file};
            }
        }
        palette_in_wads_ = wad.palette.empty() ? palette_in_wads_ : wad.palette;
        return wad.error;
    }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> all;
        all.reserve(textures_.size());
        for (const auto& [key, held] : textures_) {
            all.emplace_back(held.texture.name);
        }
        return all;
    }

    /// Whether the image of that name is a texture that has no palette of its own.
    [[nodiscard]] bool needs_palette(std::string_view image) {
        const formats::GameFile* file = find(made_name(kImageFolder, image));
        return file != nullptr && texture_of(file->name)->texture.palette.empty();
    }

    /// Returns why there is none, if any texture needs one.
    std::string load_palette() {
        if (std::ranges::none_of(textures_, [](const auto& each) { return each.second.texture.palette.empty(); })) {
            return "";
        }
        try {
            palette_ = find_palette(wads_, palette_in_wads_, game_);
        } catch (const formats::FileError& error) {
            return fmt::format("the palette of this map's wads, '{}', cannot be used ({})", error.path().string(),
                               error.what());
        }
        return palette_.empty() ? "no palette was found for this map's Quake wads" : "";
    }

    const formats::GameFile* find(std::string_view name) {
        const std::string lower = decl::to_lower(name);
        const Held* held = texture_of(lower);
        if (held == nullptr || (lower.starts_with(kFullbrightFolder) && !held->texture.has_fullbrights())) {
            return nullptr;
        }
        const std::string image = std::string(kImageFolder) + lower.substr(lower.find('/') + 1);
        if (!lower.starts_with(kOriginalFolder) &&
            decl::find_image_file(game_.finder(), dialect_, decl::canonical_name(image))) {
            return nullptr;
        }
        const std::scoped_lock lock(mutex_);
        const formats::GameFile file{.name = lower, .location = held->wad->location / lower, .made_from = held->wad};
        return &made_.try_emplace(lower, file).first->second;
    }

    [[nodiscard]] std::string read(const formats::GameFile& file) const {
        using enum formats::WadColors;
        return formats::to_tga(texture_of(file.name)->texture, palette_,
                               file.name.starts_with(kFullbrightFolder) ? only_fullbright : all);
    }

private:
    struct Held {
        formats::WadTexture texture;
        const formats::GameFile* wad;
    };

    /// The name is in lower case.
    [[nodiscard]] const Held* texture_of(std::string_view name) const {
        for (const std::string_view folder : {kImageFolder, kOriginalFolder, kFullbrightFolder}) {
            if (name.starts_with(folder) && name.ends_with(kMadeExtension)) {
                const auto found = textures_.find(wad_key(name.substr(folder.size())));
                return found != textures_.end() ? &found->second : nullptr;
            }
        }
        return nullptr;
    }

    formats::GameFiles game_;
    const decl::Dialect& dialect_;
    std::vector<const formats::GameFile*> wads_;
    /// The textures point into these.
    std::deque<std::string> bytes_;
    std::map<std::string, Held> textures_;
    std::string_view palette_in_wads_;
    std::string palette_;
    std::mutex mutex_;
    std::map<std::string, formats::GameFile> made_;
};

/// The images that a game has as textures of Quake's kin, whatever the map. No wad is read until one is asked for.
class TexturesOfGame {
public:
    TexturesOfGame(const formats::GameFiles& game, const decl::Dialect& dialect)
        : game_(game), dialect_(dialect), wads_(game, dialect) {}

    /// A wad has no spelling of its own to prefer, so this returns the one that it is given.
    std::optional<std::string_view> find(std::string_view name) {
        std::call_once(loaded_, [this] { load(); });
        if (wads_.find(name) == nullptr && (!with_wals_ || with_wals_->find(name) == nullptr)) {
            return std::nullopt;
        }
        const std::scoped_lock lock(mutex_);
        return *spellings_.emplace(name).first;
    }

private:
    void load() {
        with_wals_ = with_wal_images(game_, dialect_);
        std::size_t count = 0;
        for (const char* folder : {"", "gfx", "wads", "maps", "maps/wads"}) {
            for (const formats::GameFile* file : game_.list(folder)) {
                if (decl::to_lower(file->name).ends_with(".wad") && ++count <= kMostWads) {
                    wads_.add(*file);
                }
            }
        }
    }

    formats::GameFiles game_;
    const decl::Dialect& dialect_;
    WadImages wads_;
    std::optional<formats::GameFiles> with_wals_;
    std::once_flag loaded_;
    std::mutex mutex_;
    std::set<std::string> spellings_;
};

/// The images that the map's materials are drawn with.
std::vector<std::string> images_of_map(const formats::Map& map, const decl::Library& library) {
    std::vector<std::string> images;
    for (const std::string& name : map.materials) {
        for (const decl::Stage& stage : library.material(name).value.stages) {
            if (stage.texture.image.function == decl::ImageFunction::file) {
                images.push_back(stage.texture.image.path);
            }
        }
    }
    return images;
}

bool has_all_images(std::span<const std::string> images, const formats::GameFiles& game, const decl::Library& library) {
    return std::ranges::all_of(images, [&](const std::string& image) {
        return decl::find_image_file(game.finder(), library.dialect(), image).has_value();
    });
}

std::string_view key_of_wads(const EntityKeys& world) {
    return world.text("_wad").empty() ? "wad" : "_wad";
}

}  // namespace

std::optional<formats::GameFiles> open_wads(const formats::Map& map, std::string_view map_name,
                                            const decl::Library& library, const formats::GameFiles* files,
                                            decl::Diagnostics& diagnostics, std::vector<std::string>* missing) {
    const EntityKeys world(map, 0);
    const std::string_view key = key_of_wads(world);
    std::vector<std::string> paths = wad_paths(world.text(key));
    if (files == nullptr || !library.dialect().undeclared_material_is_opaque) {
        return std::nullopt;
    }
    const std::string folder = folder_of_map(map, map_name, *files);
    if (paths.empty() && map.quake_family) {
        if (auto quake2 = with_wal_images(*files, library.dialect())) {
            return quake2;
        }
        // ericw-tools then takes the wad that is named as the map is.
        const std::string own = std::filesystem::path(map_name).stem().string() + ".wad";
        if (!has_all_images(images_of_map(map, library), *files, library) && files->find(folder + own) != nullptr) {
            paths = {own};
        }
    }
    if (paths.empty()) {
        return std::nullopt;
    }
    Faults faults(map, diagnostics);
    if (paths.size() > kMostWads) {
        faults.report(
            rules::kBadWad, 0, key,
            fmt::format("this names {} wads, and those past the limit of {} are left out", paths.size(), kMostWads));
        paths.resize(kMostWads);
    }
    const auto wads = std::make_shared<WadImages>(*files, library.dialect());
    std::vector<std::string> absent;
    for (const std::string& path : paths) {
        const formats::GameFile* file = find_wad(path, folder, *files);
        if (file == nullptr) {
            absent.push_back(path);
        } else if (const std::string error = wads->add(*file); !error.empty()) {
            faults.report(rules::kBadWad, 0, key,
                          fmt::format("the wad '{}' is left out, in whole or in part: {}", file->name, error));
        }
    }
    formats::GameFiles game = files->with_maker({[wads](std::string_view name) { return wads->find(name); },
                                                 [wads](const formats::GameFile& file) { return wads->read(file); }});
    const std::vector<std::string> images = images_of_map(map, library);
    if (const std::string lack = wads->load_palette();
        !lack.empty() && std::ranges::any_of(images, [&](const auto& image) { return wads->needs_palette(image); })) {
        faults.report(rules::kMissingPalette, 0, key,
                      lack +
                          ", so their textures are grey; put gfx/palette.lmp or Quake's pak0.pak in the game "
                          "folder, or name Quake's id1 folder with --game");
    }
    // Editors list every wad that is open, whether the map uses it or not.
    if (!absent.empty() && !has_all_images(images, game, library)) {
        for (const std::string& path : absent) {
            faults.report(rules::kMissingWad, 0, key,
                          fmt::format("the wad '{}' was not found, and some of the map's textures are missing; put "
                                      "it in the game folder or beside the map",
                                      path));
        }
        if (missing != nullptr) {
            *missing = std::move(absent);
        }
    }
    return game;
}

decl::FindFile finder_with_wads(const formats::GameFiles& files, const decl::Dialect& dialect) {
    if (!dialect.undeclared_material_is_opaque) {
        return files.finder();
    }
    return [find_file = files.finder(),
            textures = std::make_shared<TexturesOfGame>(files, dialect)](std::string_view name) {
        const std::optional<std::string_view> file = find_file(name);
        const bool may_be_made = decl::starts_with_ignoring_case(name, kImageFolder) && name.ends_with(kMadeExtension);
        return file || !may_be_made ? file : textures->find(name);
    };
}

std::vector<std::string> textures_in_wads(const formats::Map& map, std::string_view map_name,
                                          const decl::Library& library, const formats::GameFiles& files) {
    const EntityKeys world(map, 0);
    std::vector<std::string> paths = wad_paths(world.text(key_of_wads(world)));
    paths.resize(library.dialect().undeclared_material_is_opaque ? std::min(paths.size(), kMostWads) : 0);
    WadImages wads(files, library.dialect());
    for (const std::string& path : paths) {
        if (const formats::GameFile* file = find_wad(path, folder_of_map(map, map_name, files), files)) {
            wads.add(*file);
        }
    }
    return wads.names();
}

std::optional<formats::ImageSize> size_in_wads(std::string_view material, const formats::GameFiles& files) {
    const formats::GameFile* file = files.find_made(made_name(kOriginalFolder, material));
    return file != nullptr ? formats::read_image_size(file->name, files.read(*file)) : std::nullopt;
}

void add_fullbright_stages(decl::Material& material, const formats::GameFiles& files) {
    std::vector<decl::Stage> added;
    for (const decl::Stage& stage : material.stages) {
        const std::string name = made_name(kFullbrightFolder, stage.texture.image.path);
        if (stage.kind == decl::StageKind::diffuse && files.find_made(name) != nullptr) {
            // It covers the lit texels rather than adding to them, so it is no brighter in light, and is no lamp.
            decl::Stage& unlit = added.emplace_back(stage);
            unlit.kind = decl::StageKind::unlit;
            unlit.blend = {decl::BlendFactor::source_alpha, decl::BlendFactor::one_minus_source_alpha};
            unlit.alpha_test.reset();
            unlit.texture.image.path = decl::canonical_name(name);
        }
    }
    std::ranges::move(added, std::back_inserter(material.stages));
}

}  // namespace bspc
