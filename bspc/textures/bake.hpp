#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "decl/dialect.hpp"
#include "formats/game_files.hpp"
#include "textures/texture.hpp"

namespace bspc {

class Cache;

struct BakeOptions {
    bool compress = true;  ///< Otherwise every texture is RGBA8.
    /// About how many bytes of decoded pixels may be held at once. A texture that needs more is baked alone.
    std::size_t working_memory = std::size_t{512} << 20;
    Cache* cache = nullptr;
};

struct BakedTextures {
    struct Answer {
        std::size_t texture = 0;                      ///< Indexes `textures`.
        std::vector<TextureFault> faults;             ///< Empty unless the texture is a placeholder.
        std::vector<const formats::GameFile*> files;  ///< Those that its images were found in.
    };

    /// In the order of first request. Equal ones are stored once, but each image at fault has its own placeholder.
    std::vector<BakedTexture> textures;
    std::vector<Answer> answers;  ///< One for each request.
};

/// Reads, runs, filters and compresses the images, in parallel. The result is the same on any CPU and for any number of
/// threads. Faults in the files are returned, never thrown.
BakedTextures bake_textures(std::span<const TextureRequest> requests, const formats::GameFiles& game,
                            const decl::Dialect& dialect, const BakeOptions& options = {});

}  // namespace bspc
