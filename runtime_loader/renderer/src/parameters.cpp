#include "parameters.hpp"

#include <algorithm>
#include <bit>

#include "properties.hpp"
#include "quake_shaders.hpp"

namespace renderer {
namespace {

/// Of one material, and not counting lone constants and variables. More would keep the driver's compiler for seconds.
constexpr std::size_t kMostGpuInstructions = 1024;
/// GL promises a buffer texture twice as long.
constexpr std::size_t kMostGpuTableValues = 32768;

/// Adds up what some programs read.
struct Reading {
    const bmap::Map& map;
    ParameterSet parameters;
    std::size_t instructions = 0;
    std::size_t table_values = 0;

    void add(bmap::Program program) {
        parameters |= parameters_read_by(map, program);
        instructions += program.count > 1 ? program.count : 0;
        for (const auto& [opcode, operand] : program.of(map.instructions)) {
            table_values += opcode == decl::Opcode::table ? map.tables[operand].values.size() : 0;
        }
    }

    void add_arguments(bmap::Range properties) {
        for (const bmap::Property& property : properties.of(map.properties)) {
            for (const bmap::Argument& argument : property.arguments.of(map.arguments)) {
                add(argument.expression);
            }
        }
    }

    void add_transforms(const bmap::Stage& stage) {
        for (const bmap::TextureTransform& transform : stage.transforms.of(map.transforms)) {
            add(transform.s);
            add(transform.t);
        }
    }
};

bool is_colour_of_layer(const bmap::Stage& stage) {
    return stage.kind == decl::StageKind::diffuse || stage.kind == decl::StageKind::specular;
}

/// Whether a diffuse or specular stage that is off is the same as one that is black. It is not where it matters which
/// stages share a layer.
bool has_plain_layers(const bmap::Map& map, const bmap::Material& material) {
    return std::ranges::none_of(material.stages.of(map.stages), [&](const bmap::Stage& stage) {
        const bool is_tested_when_lit = stage.alpha_test.count > 0 && material.coverage == decl::Coverage::translucent;
        return stage.kind == decl::StageKind::parallax ||
               (is_colour_of_layer(stage) && (blends_by_alpha(stage) || is_tested_when_lit));
    });
}

/// Those that the material reads, and those of them that decide something other than a stage's row.
std::pair<ParameterSet, ParameterSet> parameters_of(const bmap::Map& map, const bmap::Material& material,
                                                    bool is_of_a_quake_game) {
    Reading on_cpu{map};
    Reading anywhere{map};
    on_cpu.add_arguments(material.deforms);
    const bool are_layers_plain = has_plain_layers(map, material);
    for (const bmap::Stage& stage : material.stages.of(map.stages)) {
        // In Quake 3, what a stage means depends on which others are on.
        const bool changes_others = is_of_a_quake_game || stage.kind == decl::StageKind::bump ||
                                    stage.kind == decl::StageKind::parallax ||
                                    (is_colour_of_layer(stage) && !are_layers_plain);
        (changes_others ? on_cpu : anywhere).add(stage.condition);
        (has_property(map, stage.properties, "turb") ? on_cpu : anywhere).add_transforms(stage);
        on_cpu.add_arguments(stage.properties);
        anywhere.add(stage.alpha_test);
        std::ranges::for_each(stage.color, [&](bmap::Program program) { anywhere.add(program); });
    }
    const ParameterSet all = on_cpu.parameters | anywhere.parameters;
    const bool fits = anywhere.instructions <= kMostGpuInstructions && anywhere.table_values <= kMostGpuTableValues;
    return {all, fits ? on_cpu.parameters : all};
}

}  // namespace

ParameterSet parameters_read_by(const bmap::Map& map, bmap::Program program) {
    ParameterSet read;
    for (const auto& [opcode, operand] : program.of(map.instructions)) {
        const std::uint32_t parameter = operand - static_cast<std::uint32_t>(decl::Variable::parm0);
        if (opcode == decl::Opcode::variable && parameter < read.size()) {
            read.set(parameter);
        }
    }
    return read;
}

ParameterBits bits_of(ParameterSet kept, bmap::Parameters parameters) {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        parameters[index] = kept[index] ? parameters[index] : 0;
    }
    return std::bit_cast<ParameterBits>(parameters);
}

ParameterUse::ParameterUse(const bmap::Map& map, bool is_of_a_quake_game) {
    uses_.reserve(map.materials.size());
    for (const bmap::Material& material : map.materials) {
        const auto [read, needed_on_cpu] = parameters_of(map, material, is_of_a_quake_game);
        uses_.push_back({read, needed_on_cpu});
    }
    for (const bmap::Variant& variant : map.variants) {
        for (const bmap::Lod& lod : map.objects[variant.object].lods.of(map.lods)) {
            for (const bmap::Surface& surface : map.meshes[lod.mesh].surfaces.of(map.surfaces)) {
                note_instance(surface.material, variant.parameters);
            }
        }
    }
}

void ParameterUse::note_instance(std::uint32_t material, const bmap::Parameters& parameters) {
    Use& use = uses_[material];
    if (use.differing == use.read) {
        return;
    }
    if (!use.first) {
        use.first = parameters;
    }
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        if (use.read[index] && parameters[index] != (*use.first)[index]) {
            use.differing.set(index);
        }
    }
}

ParameterSet ParameterUse::on_gpu(std::uint32_t material) const {
    return uses_[material].differing & ~uses_[material].needed_on_cpu;
}

ParameterSet ParameterUse::splitting(std::uint32_t material) const {
    return uses_[material].differing & uses_[material].needed_on_cpu;
}

}  // namespace renderer
