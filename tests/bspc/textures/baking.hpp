#pragma once

#include <cstdint>
#include <string>

#include "formats/images/dds_file.hpp"
#include "support/game_folder.hpp"
#include "textures/bake.hpp"
#include "textures/texels.hpp"
#include "textures/texture.hpp"

namespace bspc::testing {

using formats::Image;
using formats::Rgba;

inline std::string plain_png(const Rgba& color, std::uint32_t size = 1) {
    return formats::write_png({size, size, std::vector(std::size_t{size} * size, color)});
}

/// A game folder with the material `m`, whose body is given.
struct TestGame {
    support::GameFolder folder;
    std::string text;
    const decl::Dialect& dialect = decl::dialect(decl::DialectId::native);

    TestGame(const std::string& body, const support::Files& files) : folder(files), text("m {\n" + body + "\n}") {}

    [[nodiscard]] MaterialRequests requests(MaterialRole role = MaterialRole::surface) const {
        decl::Library library(dialect);
        library.add(decl::Source("m.mtr", text));
        return texture_requests(library.material("m").value, role);
    }

    [[nodiscard]] formats::GameFiles files() const {
        decl::Diagnostics diagnostics;
        return {std::span(&folder.path(), 1), diagnostics};
    }

    /// Every stage must have a request.
    [[nodiscard]] BakedTextures bake(const BakeOptions& options = {}) const {
        std::vector<TextureRequest> all;
        for (const auto& request : requests().stages) {
            all.push_back(request.value());
        }
        return bake_textures(all, files(), dialect, options);
    }
};

/// The first stage's texture, uncompressed.
inline BakedTexture bake_plain(const std::string& body, const support::Files& files = {}) {
    return TestGame(body, files).bake({.compress = false}).textures.at(0);
}

/// Read back by the DDS reader, which shares no code with the encoder.
inline std::vector<Image> decoded(const BakedTexture& texture, std::size_t level = 0) {
    constexpr std::array kCodes{"", "DXT1", "DXT5", "ATI2"};
    const support::DdsFile file{.width = std::max(1U, texture.width >> level),
                                .height = std::max(1U, texture.height >> level),
                                .code = kCodes[static_cast<std::size_t>(texture.format)],
                                .is_cube = texture.faces == 6};
    const std::vector<std::uint8_t>& bytes = texture.levels.at(level);
    return formats::read_image("", file.with({bytes.begin(), bytes.end()})).faces;
}

inline Rgba first_texel(const BakedTexture& texture, std::size_t level = 0) {
    return decoded(texture, level).at(0).at(0, 0);
}

}  // namespace bspc::testing
