#include "quake_skies.hpp"

#include <charconv>

namespace renderer {

bool is_quake_sky(const bmap::Map& map, const bmap::Material& material) {
    return bmap::has_flag(material.flags, decl::MaterialFlag::sky) ||
           has_property(map, material.properties, "skyParms");
}

bool is_missing_sky_box(const bmap::Map& map, const bmap::Stage& stage) {
    return stage.tex_gen == decl::TexGen::skybox && bmap::has_flag(stage.flags, decl::StageFlag::implicit) &&
           (map.textures[stage.texture].flags & bmap::Texture::kPlaceholder) != 0;
}

void map_as_sky(UnlitStage& stage, const bmap::Map& map, const bmap::Material& material) {
    if (stage.mapping != Mapping::own_coordinates || !is_quake_sky(map, material)) {
        return;
    }
    const bmap::Property* parameters = find_property(map, material.properties, "skyParms");
    const bmap::Texture& texture = map.textures[stage.value.image.texture];
    if (parameters != nullptr) {
        stage.mapping = Mapping::clouds;
        const std::string_view word = word_of(map, parameters, 1);
        int height = 0;
        std::from_chars(word.data(), word.data() + word.size(), height);
        stage.cloud_height = height > 0 ? static_cast<float>(height) : stage.cloud_height;
    } else if (material.stages.count == 1 && texture.width == 2 * texture.height) {
        stage.mapping = Mapping::two_layer_sky;
    }
}

}  // namespace renderer
