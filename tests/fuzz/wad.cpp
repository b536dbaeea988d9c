#include "formats/wad.hpp"

#include "formats/image.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

constexpr std::array<char, formats::kPaletteBytes> kColormap{};

bool run(std::string_view input) {
    // Entries may share their texels, and later ones take no other path.
    constexpr std::size_t kMostDecoded = 8;
    formats::Wad wad = formats::read_wad(input);
    require(wad.palette.empty() || wad.palette.size() == formats::kPaletteBytes, "a palette is whole");
    wad.textures.resize(std::min(wad.textures.size(), kMostDecoded));
    const auto wal = formats::read_wal(input, std::string_view(kColormap.data(), kColormap.size()));
    if (wal) {
        wad.textures.push_back(*wal);
    }
    for (const formats::WadTexture& texture : wad.textures) {
        const auto colors = texture.has_fullbrights() ? formats::WadColors::only_fullbright : formats::WadColors::all;
        const formats::ImageResult image = formats::read_image("a.tga", formats::to_tga(texture, wad.palette, colors));
        require(
            image.faces.size() == 1 && image.faces[0].width == texture.width && image.faces[0].height == texture.height,
            "a texture that is listed can be decoded, and has its size");
    }
    return wad.error.empty() || wal;
}

}  // namespace

const Target kWad{"wad", run, mutate_bytes};

}  // namespace fuzz
