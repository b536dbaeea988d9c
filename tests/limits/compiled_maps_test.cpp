#include <bit>

#include "bspc/animation/arm_game.hpp"
#include "formats/bmap_provenance.hpp"
#include "formats/bmap_textures.hpp"
#include "limits/limits.hpp"

namespace bspc::testing {
namespace {

/// A room with one more texture, which is black. `change` may alter the stored bytes of its finest level.
std::string error_with_texture(std::uint32_t width, std::uint32_t height, void (*change)(std::string&) = nullptr) {
    bmap::Map map = compile_bmap(one_room());
    const bmap::Texture texture{.format = bmap::Texture::Format::bc1,
                                .width = width,
                                .height = height,
                                .levels = {static_cast<std::uint32_t>(map.texture_levels.size()),
                                           static_cast<std::uint32_t>(std::bit_width(std::max(width, height)))}};
    map.textures.push_back(texture);
    for (std::uint32_t level = 0; level < texture.levels.count; ++level) {
        const std::string bytes(bmap::level_size(texture, level).bytes, '\0');
        std::string stored = bmap::store_level(bytes, bmap::Compression::zlib);
        if (level == 0 && change != nullptr) {
            change(stored);
        }
        bmap::append_level(map, stored);
    }
    return bmap::read(bmap::write(map)).error;
}

TEST(CompiledMapLimits, ATextureIsNoLargerThanAnImage) {
    EXPECT_EQ(error_with_texture(16'384, 1), "");
    EXPECT_EQ(error_with_texture(8192, 8192), "");
    EXPECT_THAT(error_with_texture(16'385, 1), HasSubstr("a texture's size is out of range"));
    EXPECT_THAT(error_with_texture(8192, 8193), HasSubstr("a texture's size is out of range"));
}

TEST(CompiledMapLimits, AMipLevelUnpacksToAtMost1032TimesItsStoredSize) {
    // The finest level has 2 MiB. At the limit, the reader goes on to unpack it, and finds it cut short.
    EXPECT_EQ(error_with_texture(2048, 2048), "");
    EXPECT_THAT(error_with_texture(2048, 2048, [](std::string& stored) { stored.resize(2 * kMebibyte / 1032); }),
                HasSubstr("does not decompress to its stated size"));
    EXPECT_THAT(error_with_texture(2048, 2048, [](std::string& stored) { stored.resize(2 * kMebibyte / 1032 - 1); }),
                HasSubstr("claims more than its compressed bytes can hold"));
}

TEST(CompiledMapLimits, ASkeletonHasAtMost4096JointsAnd4096Bones) {
    const bmap::Map sound = place_monster().map;
    const auto file_with = [&](std::uint32_t joints, std::uint32_t bones) {
        bmap::Map map = sound;
        map.animation.joints.resize(joints);
        map.animation.bones.resize(bones);
        map.animation.skeletons.at(0).joints.count = joints;
        map.animation.skeletons.at(0).bones.count = bones;
        return bmap::write(map);
    };

    EXPECT_EQ(bmap::read(file_with(4096, 4096)).error, "");
    for (const std::string& file : {file_with(4097, 4096), file_with(4096, 4097)}) {
        EXPECT_THAT(printed_lines(GameFolder{{"a.bmap", file}}.run({"info", "a.bmap"})),
                    Contains(is_fault("bad-bmap", "more than the limit of 4096 joints or bones")));
    }
}

TEST(CompiledMapLimits, AFileWithMoreThanFourMillionItemsOfProvenanceHasNone) {
    const bmap::Map map = compile_bmap(one_room());
    const auto file_with = [&](std::size_t items) {
        // The source and the mesh's list are items too.
        bmap::Provenance provenance{.sources = {{"a.map"}}};
        provenance.of_mesh.emplace_back(items - 2);
        return bmap::write(map, bmap::Compression::none, provenance);
    };
    EXPECT_TRUE(bmap::read_provenance(file_with(4'000'000)).has_value());

    const std::string beyond = file_with(4'000'001);
    EXPECT_FALSE(bmap::read_provenance(beyond).has_value());
    EXPECT_EQ(bmap::read(beyond).error, "");
}

}  // namespace
}  // namespace bspc::testing
