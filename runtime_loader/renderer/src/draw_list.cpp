#include "draw_list.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "formats/bmap_light.hpp"
#include "formats/bmap_pose.hpp"

namespace renderer {
namespace {

constexpr bmap::Parameters kWorldParameters{1, 1, 1, 1};

template <class Array>
std::uint32_t size_of(const Array& array) {
    return static_cast<std::uint32_t>(array.size());
}

bool has_relief(const Look& look) {
    return std::ranges::any_of(look.layers, [](const Layer& layer) {
        return layer.bump.image.texture >= 0 || layer.parallax.heights.image.texture >= 0;
    });
}

}  // namespace

bool casts_shadows(const bmap::Map& map, const bmap::Material& material) {
    return bmap::has_flag(material.flags, decl::MaterialFlag::force_shadows) ||
           (!bmap::has_flag(material.flags, decl::MaterialFlag::no_shadows) &&
            !bmap::is_sky(material.flags, material.sort, material.stages.of(map.stages)));
}

DrawList::DrawList(const loader::World& world, Purpose purpose, Poses& poses)
    : world_(world),
      map_(world.map()),
      purpose_(purpose),
      poses_(poses),
      probes_(world),
      area_of_(map_.surfaces.size()) {
    for (std::size_t area = 0; area < map_.areas.size(); ++area) {
        std::ranges::fill(map_.areas[area].surfaces.of(std::span(area_of_)), area);
    }
}

void DrawList::build(const loader::Visible& visible, const bmap::Point& cull_eye, const bmap::Point& eye,
                     Materials& materials) {
    draws.clear();
    runs.clear();
    instances.clear();
    coats.clear();
    evaluations.clear();
    parameters.clear();
    row_count = 0;
    bones.clear();
    first_bones_.clear();
    is_area_drawn.assign(std::max<std::size_t>(map_.areas.size(), 1), false);
    triangles = 0;
    add_clusters(visible.clusters, eye, materials);
    for (const loader::Batch& batch : visible.batches) {
        add_batch(batch, batch.instances.of(visible.instances), from_eye(cull_eye, eye), materials);
    }
    std::ranges::stable_sort(draws, {}, [&](const Draw& draw) {
        const std::uint32_t material = map_.surfaces[draw.surface].material;
        const bool is_cut_out = !draw.look->cut_outs.empty();
        // Lava is translucent only in that it does not seal.
        const bool is_see_through =
            draw.is_translucent() &&
            (draw.look->unlit.empty() || !bmap::has_flag(draw.look->unlit[0].flags, decl::StageFlag::depth_write));
        return std::tuple{draw.material->sort, draw.is_translucent(), is_see_through,
                          is_cut_out,          draw.has_normal_map,   materials.main_texture(material),
                          draw.surface};
    });
}

void DrawList::add_clusters(std::span<const std::uint32_t> visible, const bmap::Point& eye, Materials& materials) {
    clusters_.assign(visible.begin(), visible.end());
    std::ranges::sort(clusters_, {}, [&](std::uint32_t index) {
        return std::pair{map_.clusters[index].surface, map_.clusters[index].indices.first};
    });
    for (auto next = clusters_.begin(); next != clusters_.end();) {
        const std::uint32_t surface = map_.clusters[*next].surface;
        const std::uint32_t first_run = size_of(runs);
        for (; next != clusters_.end() && map_.clusters[*next].surface == surface; ++next) {
            const bmap::Range indices = map_.clusters[*next].indices;
            if (runs.size() > first_run && runs.back().end() == indices.first) {
                runs.back().count += indices.count;
            } else {
                runs.push_back(indices);
            }
        }
        instances.push_back({.position = from_eye(map_.surfaces[surface].origin, eye),
                             .area = area_of_[surface],
                             .light = purpose_ == Purpose::picture ? probes_.at_world_surface(surface) : PackedCube{}});
        is_area_drawn[area_of_[surface]] = true;
        const bool is_added = add({.surface = surface,
                                   .runs = {first_run, size_of(runs) - first_run},
                                   .instances = {size_of(instances) - 1, 1}},
                                  materials.look_of(map_.surfaces[surface].material, kWorldParameters));
        if (const std::int32_t tile = map_.surfaces[surface].tile;
            is_added && tile >= 0 && purpose_ == Purpose::picture) {
            add_terrain_coats(map_.terrain_tiles[tile], materials);
        }
    }
}

void DrawList::add_batch(const loader::Batch& batch, std::span<const loader::DrawnInstance> visible,
                         const bmap::Vector& shift, Materials& materials) {
    const bmap::Surface& surface = map_.surfaces[batch.surface];
    order_.resize(visible.size());
    std::ranges::transform(visible, order_.begin(), [](const loader::DrawnInstance& drawn) { return &drawn; });
    if (purpose_ == Purpose::shadow) {
        std::erase_if(order_, [&](const loader::DrawnInstance* drawn) {
            return (map_.objects[world_.object_of(drawn->id)].flags & bmap::Object::kNoShadows) != 0;
        });
    }
    if (map_.materials[surface.material].coverage == decl::Coverage::translucent) {
        std::ranges::stable_sort(order_, std::greater{},
                                 [](const auto* drawn) { return dot(drawn->position, drawn->position); });
    }
    ParameterUse& use = materials.parameter_use();
    for (const loader::DrawnInstance* drawn : order_) {
        use.note_instance(surface.material, *drawn->parameters);
    }
    const ParameterSet splitting = use.splitting(surface.material);
    const auto group_of = [&](const loader::DrawnInstance* drawn) { return bits_of(splitting, *drawn->parameters); };
    if (splitting.any()) {
        std::ranges::stable_sort(order_, {}, group_of);
    }
    runs.push_back(surface.indices);
    for (auto next = order_.begin(); next != order_.end();) {
        const auto end = splitting.any() ? std::ranges::upper_bound(next, order_.end(), group_of(*next), {}, group_of)
                                         : order_.end();
        const std::span group(std::exchange(next, end), end);
        for (const loader::DrawnInstance* drawn : group) {
            add_instance(*drawn, batch.surface, shift);
        }
        if (add({.surface = batch.surface,
                 .runs = {size_of(runs) - 1, 1},
                 .instances = {size_of(instances) - size_of(group), size_of(group)},
                 .is_mirrored = batch.is_mirrored,
                 .has_normal_map = batch.has_normal_map},
                materials.look_of(surface.material, *group.front()->parameters, use.on_gpu(surface.material)))) {
            add_poses(draws.back(), group);
            add_evaluations(draws.back(), group);
        }
    }
}

void DrawList::add_instance(const loader::DrawnInstance& drawn, std::uint32_t surface, const bmap::Vector& shift) {
    Instance& instance = instances.emplace_back(Instance{.axes = drawn.axes});
    for (std::size_t i = 0; i < 3; ++i) {
        const bmap::Vector row{drawn.axes[0][i], drawn.axes[1][i], drawn.axes[2][i]};
        instance.position[i] =
            drawn.position[i] + shift[i] + static_cast<float>(dot(row, map_.surfaces[surface].origin));
    }
    if (purpose_ == Purpose::shadow) {
        return;
    }
    instance.light = probes_.at_instance(drawn.id);
    const std::span<const std::uint32_t> chunks = world_.chunks_of(drawn.id);
    for (const std::uint32_t chunk : chunks) {
        const std::uint32_t area = map_.chunks[chunk].area;
        instance.area = static_cast<std::int32_t>(area);
        instance.spans_areas |= area != map_.chunks[chunks.front()].area ? 1 : 0;
        is_area_drawn[area] = true;
    }
    const auto lods = map_.objects[world_.object_of(drawn.id)].lods.of(map_.lods);
    const auto lod = std::ranges::find_if(lods, [&](const bmap::Lod& candidate) {
        const bmap::Range surfaces = map_.meshes[candidate.mesh].surfaces;
        return surface >= surfaces.first && surface < surfaces.end();
    });
    instance.lod = static_cast<std::int32_t>(lod - lods.begin());
}

bool DrawList::add(Draw draw, const Look& look) {
    draw.material = &map_.materials[map_.surfaces[draw.surface].material];
    draw.look = &look;
    draw.bounds = map_.surfaces[draw.surface].bounds;
    if (purpose_ == Purpose::shadow ? !casts_shadows(map_, *draw.material) : draw.look->is_empty()) {
        return false;
    }
    draw.has_normal_map = draw.has_normal_map && has_relief(look);
    draw.coats = {size_of(coats), 1};
    coats.push_back({&look, draw.has_normal_map});
    for (const bmap::Range run : draw.runs.of(runs)) {
        triangles += std::size_t{run.count} / 3 * draw.instances.count;
    }
    draws.push_back(draw);
    return true;
}

void DrawList::add_terrain_coats(const bmap::TerrainTile& tile, Materials& materials) {
    coats.pop_back();
    draws.back().coats.count = tile.shares.count;
    for (const std::uint32_t share : tile.shares.indices()) {
        const Look& look =
            materials.look_of(map_.terrain_layers[map_.layer_shares[share].layer].material, kWorldParameters);
        coats.push_back({&look, has_relief(look), share});
    }
}

void DrawList::add_poses(Draw& draw, std::span<const loader::DrawnInstance* const> drawn) {
    const std::span weights = bmap::weights_of(map_, draw.surface);
    if (weights.empty()) {
        return;
    }
    const auto weight_shift = static_cast<std::int32_t>(weights.data() - map_.animation.weights.data()) -
                              static_cast<std::int32_t>(map_.surfaces[draw.surface].vertices.first);
    for (std::size_t index = 0; index < drawn.size(); ++index) {
        const loader::InstanceId id = drawn[index]->id;
        if (!world_.is_animated(id)) {
            continue;
        }
        const Poses::Bones& pose = poses_.bones_of(id);
        const auto [first, is_new] = first_bones_.try_emplace(&pose, static_cast<std::int32_t>(bones.size()));
        if (is_new) {
            bones.insert(bones.end(), pose.begin(), pose.end());
        }
        Instance& instance = instances[draw.instances.first + index];
        instance.first_bone = first->second;
        instance.weight_shift = weight_shift;
        const auto& [low, high] = map_.objects[world_.object_of(id)].bounds;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            draw.bounds[0][axis] = std::min(draw.bounds[0][axis], low[axis]);
            draw.bounds[1][axis] = std::max(draw.bounds[1][axis], high[axis]);
        }
    }
}

void DrawList::add_evaluations(const Draw& draw, std::span<const loader::DrawnInstance* const> drawn) {
    const bmap::Range range{size_of(parameters), size_of(drawn)};
    const std::size_t count_before = evaluations.size();
    for (const StageValue& stage : purpose_ == Purpose::shadow ? draw.look->shadow_cut_outs : draw.look->coded_stages) {
        if (stage.code != nullptr) {
            evaluations.push_back({&stage, range, row_count + stage.slot * range.count});
        }
    }
    if (evaluations.size() == count_before) {
        return;
    }
    for (std::uint32_t index = 0; index < range.count; ++index) {
        parameters.push_back(*drawn[index]->parameters);
        instances[draw.instances.first + index].rows = {static_cast<std::int32_t>(row_count + index),
                                                        static_cast<std::int32_t>(range.count)};
    }
    row_count += size_of(draw.look->coded_stages) * range.count;
}

}  // namespace renderer
