#include "input/quake/wal_images.hpp"

#include <map>
#include <mutex>

#include "decl/image_files.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/wad.hpp"

namespace bspc {
namespace {

class WalImages {
public:
    WalImages(formats::GameFiles game, const decl::Dialect& dialect, const formats::GameFile& colormap)
        : game_(std::move(game)), dialect_(dialect), colormap_(colormap) {}

    const formats::GameFile* find(std::string_view name) {
        const std::string lower = decl::to_lower(name);
        const std::string stem = decl::canonical_name(name);
        const formats::GameFile* wal = lower.ends_with(".tga") ? game_.find(stem + ".wal") : nullptr;
        if (wal == nullptr || decl::find_image_file(game_.finder(), dialect_, stem)) {
            return nullptr;
        }
        const std::scoped_lock lock(mutex_);
        const formats::GameFile file{.name = lower, .location = wal->location, .made_from = wal};
        return &made_.try_emplace(lower, file).first->second;
    }

    [[nodiscard]] std::string read(const formats::GameFile& file) const {
        const std::string wal = game_.read(file.source());
        const std::string colormap = game_.read(colormap_);
        const std::optional<formats::WadTexture> texture = formats::read_wal(wal, colormap);
        if (!texture) {
            throw formats::FileError(file.location, "it comes from '" + file.source().name + "' and '" +
                                                        colormap_.name + "', one of which is damaged");
        }
        return formats::to_tga(*texture, "", formats::WadColors::all);
    }

private:
    formats::GameFiles game_;
    const decl::Dialect& dialect_;
    const formats::GameFile& colormap_;
    std::mutex mutex_;
    std::map<std::string, formats::GameFile> made_;
};

}  // namespace

std::optional<formats::GameFiles> with_wal_images(const formats::GameFiles& files, const decl::Dialect& dialect) {
    const formats::GameFile* colormap = files.find("pics/colormap.pcx");
    if (colormap == nullptr) {
        return std::nullopt;
    }
    const auto images = std::make_shared<WalImages>(files, dialect, *colormap);
    return files.with_maker({[images](std::string_view name) { return images->find(name); },
                             [images](const formats::GameFile& file) { return images->read(file); }});
}

}  // namespace bspc
