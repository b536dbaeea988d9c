#include "write/bmap_textures.hpp"

#include <set>
#include <utility>

#include "base/parallel.hpp"
#include "decl/rules.hpp"
#include "decl/text.hpp"
#include "formats/bmap_textures.hpp"
#include "textures/bake.hpp"
#include "textures/table/table.hpp"
#include "textures/texture.hpp"
#include "write/bmap_builder.hpp"

namespace bspc {
namespace {

/// Levels no longer than this on either side are always resident.
constexpr std::uint32_t kResidentSide = 64;

struct Orders {
    struct Origin {
        /// The field of a stage or a material that is to name the texture.
        std::int32_t* field;
        const MaterialTraits* material;
        bool is_for_light;
    };

    std::vector<TextureRequest> requests;
    /// One for each request.
    std::vector<Origin> origins;
};

Orders gather_orders(bmap::Map& map, const Materials& materials) {
    std::vector<bool> is_light(map.materials.size());
    for (const bmap::Light& light : map.lights) {
        is_light[light.material] = true;
    }
    Orders orders;
    for (std::size_t index = 0; index < map.materials.size(); ++index) {
        bmap::Material& material = map.materials[index];
        const MaterialTraits& traits = materials[materials.id_of(map.text(material.name))];
        const auto add = [&](std::optional<TextureRequest>& request, std::int32_t& field) {
            if (request) {
                orders.requests.push_back(std::move(*request));
                orders.origins.push_back({&field, &traits, is_light[index]});
            }
        };
        MaterialRequests requests =
            texture_requests(*traits.declaration, is_light[index] ? MaterialRole::light : MaterialRole::surface);
        for (std::size_t stage = 0; stage < requests.stages.size(); ++stage) {
            add(requests.stages[stage], map.stages[material.stages.first + stage].texture);
        }
        add(requests.light_falloff, material.falloff_texture);
    }
    return orders;
}

void report(const TextureFault& fault, const MaterialTraits& material, const decl::Library& library,
            decl::Diagnostics& diagnostics) {
    const decl::Rule& rule = fault.kind == TextureFault::Kind::missing ? decl::rules::kMissingImage : rules::kBadImage;
    std::string message = fault.message + "; a placeholder takes its place";
    if (material.first_use) {
        decl::Diagnostic& diagnostic = diagnostics.add(*material.first_use);
        diagnostic.rule = rule.name;
        diagnostic.message = std::move(message);
    } else if (const auto declaration = library.find(decl::DeclType::material, material.name)) {
        diagnostics.add(rule, *declaration->source, fault.span, std::move(message)).decl = material.name;
    } else {
        diagnostics.add(rule, "", std::move(message)).decl = material.name;
    }
}

bmap::Texture::Format stored_format(TextureFormat format) {
    using enum bmap::Texture::Format;
    constexpr std::array kFormats{rgba8, bc1, bc3, bc5};
    return kFormats.at(static_cast<std::size_t>(format));
}

/// Frees each level as it is copied, since together they are most of a compile's memory.
void store(bmap::Map& map, std::span<BakedTexture> textures, bmap::Compression compression) {
    std::vector<std::vector<std::string>> stored = map_parallel(textures, [&](BakedTexture& texture) {
        std::vector<std::string> levels;
        for (const std::vector<std::uint8_t>& level : std::exchange(texture.levels, {})) {
            levels.push_back(
                bmap::store_level({reinterpret_cast<const char*>(level.data()), level.size()}, compression));
        }
        return levels;
    });
    std::size_t bytes = 0;
    for (const std::string& level : stored | std::views::join) {
        bytes += level.size();
    }
    map.texels.reserve(bytes);
    for (std::size_t index = 0; index < textures.size(); ++index) {
        const BakedTexture& baked = textures[index];
        bmap::Texture texture{
            .name = {BmapBuilder::appended_to(map.strings, [&] { map.strings += baked.name; })},
            .format = stored_format(baked.format),
            .flags = (baked.srgb ? bmap::Texture::kSrgb : 0) | (baked.placeholder ? bmap::Texture::kPlaceholder : 0),
            .width = baked.width,
            .height = baked.height,
            .faces = baked.faces,
        };
        texture.levels = BmapBuilder::appended_to(map.texture_levels, [&] {
            for (const std::string& level : std::exchange(stored[index], {})) {
                bmap::append_level(map, level);
            }
        });
        while (std::max(texture.width, texture.height) >> texture.streamed_levels > kResidentSide) {
            ++texture.streamed_levels;
        }
        map.textures.push_back(texture);
    }
}

}  // namespace

std::vector<std::set<std::string>> add_textures(bmap::Map& map, const Materials& materials,
                                                const decl::Library& library, const CompileOptions& options,
                                                decl::Diagnostics& diagnostics, StageLog& log) {
    log.start("textures");
    const Orders orders = gather_orders(map, materials);
    BakedTextures baked =
        bake_textures(orders.requests, options.files != nullptr ? *options.files : formats::GameFiles({}, diagnostics),
                      library.dialect(), {.compress = options.compress_textures, .cache = options.cache});
    store(map, baked.textures, options.compress ? bmap::Compression::zlib : bmap::Compression::none);
    std::set<std::string> reported;
    std::vector<std::set<std::string>> sources(map.textures.size());
    for (std::size_t index = 0; index < orders.origins.size(); ++index) {
        const auto& [field, material, is_for_light] = orders.origins[index];
        const auto& [texture, faults, files] = baked.answers[index];
        for (const formats::GameFile* file : files) {
            sources[texture].insert(file->name);
        }
        *field = static_cast<std::int32_t>(texture);
        if (is_for_light) {
            // A game may move or resize a light, and a coarser picture would change where the light ends.
            map.textures[texture].streamed_levels = 0;
        }
        for (const TextureFault& fault : faults) {
            if (reported.insert(decl::to_lower(fault.message)).second) {
                report(fault, *material, library, diagnostics);
            }
        }
    }
    log.count("textures", map.textures.size());
    log.count("bytes", map.texels.size());

    log.start("texture_table");
    add_texture_table(map, {options.screen_height, options.field_of_view});
    log.count("entries", map.texture_needs.size());
    return sources;
}

}  // namespace bspc
