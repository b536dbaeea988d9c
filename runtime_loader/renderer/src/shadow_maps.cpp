#include "shadow_maps.hpp"

#include <algorithm>
#include <string_view>

namespace renderer {
namespace {

/// shadow.vert's, one for each side of the light's volume.
constexpr GLenum kClipPlanes = 6;

/// Of arrays that have no padding.
class Digest {
public:
    template <class Array>
    Digest& add(const Array& array) {
        const std::span bytes = std::as_bytes(std::span(array));
        value_ =
            value_ * 31 + std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        return *this;
    }

    [[nodiscard]] std::size_t value() const { return value_; }

private:
    std::size_t value_ = 1;
};

/// Of all that decides what a layer comes to.
std::size_t digest_of(const ShadowLayer& layer, const DrawList& casters, const ShadowMaps::Tools& tools) {
    Digest digest;
    digest.add(layer.clip).add(casters.parameters).add(casters.bones);
    for (const Draw& draw : casters.draws) {
        digest.add(std::array{draw.surface}).add(draw.runs.of(casters.runs)).add(draw.instances.of(casters.instances));
        for (const StageValue& stage : draw.look->shadow_cut_outs) {
            digest.add(std::array{stage.image.texture, tools.textures.finest_level(stage.image.texture)});
            digest.add(stage.transform).add(std::array{stage.color[3], stage.alpha_test[0], stage.alpha_test[1]});
            digest.add(std::array{stage.code})
                .add(std::array{stage.code != nullptr && stage.code->reads_time ? tools.materials.time() : 0});
        }
    }
    return digest.value();
}

void allocate_layers(const gl::Texture& texture, int size, std::size_t layers) {
    gl::bind(gl::Unit::shadow_map, GL_TEXTURE_2D_ARRAY, texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, size, size, static_cast<GLsizei>(layers), 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, nullptr);
    gl::set_clamped_and_linear(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

std::size_t bytes_of_layers(int size, std::size_t layers) {
    return layers * size * size * Shadow::kTexelBytes;
}

}  // namespace

ShadowMaps::ShadowMaps(const loader::World& world, Poses& poses)
    : culler_(world),
      casters_(world, DrawList::Purpose::shadow, poses),
      may_need_plain_layers_(has_casters_that_spare_themselves(world.map())) {}

void ShadowMaps::update(std::span<const Shadow> shadows, std::size_t budget, const Tools& tools) {
    ++frame_;
    const auto has_map = [](const Shadow& shadow) { return shadow.is_drawn && shadow.size > 0; };
    // The maps that this frame keeps are marked first, so that none of them is freed to make room.
    for (const Shadow& shadow : shadows | std::views::filter(has_map)) {
        if (const auto kept = maps_.find(shadow.light); kept != maps_.end() && kept->second.size == shadow.size) {
            kept->second.last_used = frame_;
        }
    }
    shrink_to(budget);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    glDrawBuffer(GL_NONE);
    glDepthFunc(GL_LESS);
    for (GLenum plane = 0; plane < kClipPlanes; ++plane) {
        glEnable(GL_CLIP_DISTANCE0 + plane);
    }
    for (const Shadow& shadow : shadows | std::views::filter(has_map)) {
        update_map(shadow, budget, tools);
    }
    for (GLenum plane = 0; plane < kClipPlanes; ++plane) {
        glDisable(GL_CLIP_DISTANCE0 + plane);
    }
    // A texture that is attached would outlive its map.
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, 0, 0);
}

/// Those in one layer, or in the whole light if that is null.
void ShadowMaps::list_casters(const Shadow& shadow, const ShadowLayer* layer, const Tools& tools) {
    const std::array<bmap::Plane, 6> sides = shadow.volume.sides();
    std::vector<bmap::Plane> planes(sides.begin(), sides.end());
    if (layer != nullptr) {
        const auto& [x, y, z, w] = layer->clip;
        planes.insert(planes.end(), {along(w, x, 1), along(w, x, -1), along(w, y, 1), along(w, y, -1)});
    }
    const bmap::PlacedBox& box = shadow.volume.bounds;
    const loader::Region region{along(box.centre, box.half_size(), -1), along(box.centre, box.half_size(), 1), planes,
                                layer != nullptr ? layer->origin : box.centre};
    casters_.build(culler_.gather(region, tools.eye), region.origin, region.origin, tools.materials);
}

void ShadowMaps::update_map(const Shadow& shadow, std::size_t budget, const Tools& tools) {
    std::size_t count = shadow.layers.size();
    const bool is_point = shadow.kind == bmap::Light::Kind::point;
    if (may_need_plain_layers_ || is_point) {
        list_casters(shadow, nullptr, tools);
        count *= std::ranges::all_of(casters_.draws, [](const Draw& draw) { return shadows_itself(*draw.material); })
                     ? 1
                     : 2;
    }
    if (const auto kept = maps_.find(shadow.light);
        kept == maps_.end() || kept->second.size != shadow.size || kept->second.contents.size() != count) {
        maps_.erase(shadow.light);
        shrink_to(budget - bytes_of_layers(shadow.size, count));
        ShadowMap& fresh = maps_[shadow.light] = {
            .size = shadow.size, .contents = std::vector<std::size_t>(count), .last_used = frame_};
        allocate_layers(fresh.texture, shadow.size, count);
    }
    ShadowMap& map = maps_.at(shadow.light);
    if (is_point) {
        // Most lights are these, and most frames change nothing in them, which one list shows sooner than six.
        const std::size_t digest = digest_of(shadow.layers.front(), casters_, tools);
        if (std::exchange(map.whole, digest) == digest) {
            return;
        }
    }
    glViewport(0, 0, map.size, map.size);
    for (std::size_t index = 0; index < shadow.layers.size(); ++index) {
        list_casters(shadow, &shadow.layers[index], tools);
        const std::size_t digest = digest_of(shadow.layers[index], casters_, tools);
        for (std::size_t layer = index; layer < count; layer += shadow.layers.size()) {
            if (std::exchange(map.contents[layer], digest) != digest) {
                glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, map.texture, 0,
                                          static_cast<GLint>(layer));
                draw_layer(shadow, shadow.layers[index], layer != index, tools);
            }
        }
    }
}

void ShadowMaps::draw_layer(const Shadow& shadow, const ShadowLayer& layer, bool is_plain, const Tools& tools) const {
    constexpr float kFarthest = 1;
    glClearBufferfv(GL_DEPTH, 0, &kFarthest);
    tools.geometry.use_list(casters_, tools.programs, tools.materials.time());
    const bmap::LightVolume& volume = shadow.volume;
    for (const ProgramId id : {ProgramId::shadow, ProgramId::cut_out_shadow}) {
        const Program& program = tools.programs.use(id);
        program.set("to_layer", to_matrix(layer.clip, layer.origin));
        program.set("to_light", to_matrix({volume.s, volume.t, volume.falloff, volume.q}, layer.origin));
    }
    for (const Draw& draw : casters_.draws) {
        if (is_plain && !shadows_itself(*draw.material)) {
            continue;
        }
        if (draw.look->shadow_cut_outs.empty()) {
            tools.programs.use(ProgramId::shadow);
            tools.geometry.draw_caster(draw);
        }
        for (const StageValue& stage : draw.look->shadow_cut_outs) {
            tools.programs.use(ProgramId::cut_out_shadow).set("stage", stage);
            tools.textures.bind(gl::Unit::image, stage.image);
            tools.geometry.draw_caster(draw);
        }
    }
}

void ShadowMaps::shrink_to(std::size_t most_bytes) {
    while (bytes() > most_bytes) {
        maps_.erase(std::ranges::min_element(maps_, {}, [](const auto& entry) { return entry.second.last_used; }));
    }
}

std::size_t ShadowMaps::bytes() const {
    std::size_t sum = 0;
    for (const auto& [light, map] : maps_) {
        sum += bytes_of_layers(map.size, map.contents.size());
    }
    return sum;
}

void ShadowMaps::bind(const Program& program, const Shadow* shadow, const bmap::Point& eye) const {
    const std::size_t count = shadow != nullptr ? shadow->layers.size() : 0;
    program.set("shadow_layers", static_cast<int>(count));
    program.set("is_traced", shadow != nullptr && shadow->kind != bmap::Light::Kind::parallel ? 1 : 0);
    if (count == 0) {
        return;
    }
    program.set("has_cascades", shadow->kind == bmap::Light::Kind::parallel ? 1 : 0);
    std::vector<float> matrices;
    for (const ShadowLayer& layer : shadow->layers) {
        std::ranges::copy(to_matrix(layer.clip, eye), std::back_inserter(matrices));
    }
    const ShadowMap& map = maps_.at(shadow->light);
    program.set("to_shadow[0]", matrices);
    program.set("first_plain_layer", static_cast<int>(map.contents.size() - count));
    gl::bind(gl::Unit::shadow_map, GL_TEXTURE_2D_ARRAY, map.texture);
}

}  // namespace renderer
