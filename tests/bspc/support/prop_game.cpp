#include "bspc/support/prop_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bspc/support/compiled.hpp"

namespace bspc::testing {
namespace {

support::Files files_with(const std::string& declarations, support::Files files) {
    std::string materials;
    for (const char* name : {"wall", "floor", "trim", "crate", "red"}) {
        materials += fmt::format("{} {{ diffusemap _white }}\n", name);
    }
    files.insert(files.end(), {{"crate.obj", box_model({-8, -4, 0}, {8, 4, 32}, "crate")},
                               {"low.obj", "v 0 0 0\nv 8 0 0\nv 0 0 32\nusemtl trim\nf 1 2 3\n"},
                               {"materials/a.mtr", materials},
                               {"skins/a.skin", "skin red { crate red }"},
                               {"def/a.def", declarations}});
    return files;
}

}  // namespace

TestEntity prop(const Vec3& origin, const Keys& keys) {
    TestEntity entity{{{"classname", "func_static"}}, origin};
    if (std::ranges::none_of(keys, [](const auto& pair) { return pair.first == "model" || pair.first == "object"; })) {
        entity.keys.emplace_back("model", "crate.obj");
    }
    entity.keys.insert(entity.keys.end(), keys.begin(), keys.end());
    return entity;
}

std::string box_model(const Vec3& low, const Vec3& high, const std::string& material) {
    std::string text;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = Box(low, high).corner(static_cast<Box::CornerType>(corner));
        text += fmt::format("v {} {} {}\n", point.x(), point.y(), point.z());
    }
    return text + "usemtl " + material + "\nf 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

std::vector<std::string> PropResult::rules() const {
    std::vector<std::string> names(diagnostics.size());
    std::ranges::transform(diagnostics, names.begin(), &decl::Diagnostic::rule);
    return names;
}

const bmap::Instance& PropResult::instance(std::uint32_t entity) const {
    return map.instances.at(std::ranges::find(map.instances, entity, &bmap::Instance::entity_number) -
                            map.instances.begin());
}

const bmap::Object& PropResult::object(std::uint32_t entity) const {
    return map.objects[map.variants[instance(entity).variant].object];
}

std::string PropResult::material(std::uint32_t entity) const {
    const bmap::Mesh& mesh = map.meshes[map.lods[object(entity).lods.first].mesh];
    return std::string(map.text(map.materials[map.surfaces.at(mesh.surfaces.first).material].name));
}

Box PropResult::bounds(std::uint32_t entity) const {
    const auto index = static_cast<std::uint32_t>(&instance(entity) - map.instances.data());
    const auto pool =
        std::ranges::upper_bound(map.pools, index, {}, [](const bmap::Pool& p) { return p.instances.end(); });
    const auto [origin, axes] = pool->placement_of(instance(entity));
    Box box;
    for (const bmap::Surface& surface :
         map.meshes[map.lods[object(entity).lods.first].mesh].surfaces.of(map.surfaces)) {
        for (const bmap::Vertex& vertex : surface.vertices.of(map.vertices)) {
            const Vec3 own = to_vector(surface.origin) + from_floats(vertex.position);
            box.extend(to_vector(origin) + own.x() * from_floats(axes[0]) + own.y() * from_floats(axes[1]) +
                       own.z() * from_floats(axes[2]));
        }
    }
    return box;
}

PropGame::PropGame(const std::string& declarations, const support::Files& more, decl::DialectId dialect)
    : folder_(files_with(declarations, more)),
      files_(std::span(&folder_.path(), 1), ignored_),
      library_(formats::load_declarations(files_, decl::dialect(dialect), ignored_)) {}

CompileResult PropGame::compile(const formats::Map& map, CompileOptions options, decl::Diagnostics& diagnostics) const {
    options.files = &files_;
    return bspc::compile(map, library_, options, diagnostics);
}

PropResult PropGame::compile(const TestMap& map, CompileOptions options) const {
    decl::Diagnostics diagnostics;
    PropResult result{compile(parse(map.text()), std::move(options), diagnostics)};
    if (!result.result.bmap.empty()) {
        result.map = bmap::read(result.result.bmap).map.value();
    }
    result.diagnostics = diagnostics.take();
    return result;
}

}  // namespace bspc::testing
