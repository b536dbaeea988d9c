#include "write/bmap_builder.hpp"

namespace bspc {
namespace {

/// A stage's own properties, then its custom program as the keywords that declared it.
std::vector<decl::Property> properties_of(const decl::Stage& stage) {
    std::vector<decl::Property> properties = stage.properties;
    if (stage.program) {
        properties.push_back({"vertexProgram", {stage.program->vertex}});
        properties.push_back({"fragmentProgram", {stage.program->fragment}});
        for (const auto& [index, value] : stage.program->parameters) {
            properties.push_back({"vertexParm", {static_cast<float>(index), value[0], value[1], value[2], value[3]}});
        }
        for (const auto& [index, texture] : stage.program->maps) {
            properties.push_back({"fragmentMap", {static_cast<float>(index), texture.image}});
        }
    }
    return properties;
}

}  // namespace

std::uint32_t MaterialStore::index_of(MaterialId id, MaterialRole role) {
    const auto [entry, is_new] = material_indices_.try_emplace({id, role}, out_.map.materials.size());
    if (is_new) {
        out_.map.materials.push_back(convert(materials_[id]));
    }
    return entry->second;
}

bmap::Program MaterialStore::add(const decl::Expression& expression) {
    return {append(out_.map.instructions, expression.program(), [&](decl::Instruction instruction) {
        if (instruction.opcode == decl::Opcode::table) {
            const auto [entry, is_new] = table_indices_.try_emplace(instruction.operand, out_.map.tables.size());
            if (is_new) {
                std::vector<float>& values = out_.map.tables.emplace_back(tables_[instruction.operand]).values;
                std::ranges::transform(values, values.begin(), to_finite_float);
            }
            instruction.operand = entry->second;
        } else if (instruction.opcode == decl::Opcode::variable && instruction.operand >= decl::kBuiltInVariableCount) {
            // A variable that the host defined means nothing to a reader of the file.
            instruction = decl::Instruction::constant(0);
        }
        return instruction;
    })};
}

bmap::Range MaterialStore::add(std::span<const decl::Property> properties) {
    const auto convert_argument = [&](const decl::Property::Argument& argument) -> bmap::Argument {
        if (const auto* word = std::get_if<std::string>(&argument)) {
            return {.text = out_.add_text(*word)};
        }
        if (const auto* image = std::get_if<decl::Image>(&argument)) {
            return {.text = out_.add_text(decl::to_string(*image))};
        }
        const auto* number = std::get_if<float>(&argument);
        return {.expression =
                    add(number != nullptr ? decl::Expression(*number) : std::get<decl::Expression>(argument))};
    };
    return append(out_.map.properties, properties, [&](const decl::Property& property) {
        return bmap::Property{out_.add_text(property.keyword),
                              append(out_.map.arguments, property.arguments, convert_argument)};
    });
}

bmap::Stage MaterialStore::convert(const decl::Stage& stage) {
    const auto convert_transform = [&](const decl::TextureTransform& transform) {
        return bmap::TextureTransform{transform.kind, add(transform.s), add(transform.t)};
    };
    return {
        .kind = stage.kind,
        .flags = stage.flags.bits(),
        .source_factor = stage.blend.source,
        .destination_factor = stage.blend.destination,
        .vertex_color = stage.vertex_color,
        .tex_gen = stage.tex_gen,
        .image = out_.add_text(decl::to_string(stage.texture.image)),
        .layout = stage.texture.layout,
        .wrap = stage.texture.wrap,
        .filter = stage.texture.filter,
        .condition = add(stage.condition),
        .color = {add(stage.color[0]), add(stage.color[1]), add(stage.color[2]), add(stage.color[3])},
        .alpha_test = stage.alpha_test ? add(*stage.alpha_test) : bmap::Program{},
        .transforms = append(out_.map.transforms, stage.transforms, convert_transform),
        .polygon_offset = to_finite_float(stage.polygon_offset),
        .properties = add(properties_of(stage)),
    };
}

bmap::Material MaterialStore::convert(const MaterialTraits& traits) {
    const decl::Material& material = *traits.declaration;
    return {
        .name = out_.add_text(traits.name),
        .coverage = material.coverage,
        .cull = material.cull,
        .sort = to_finite_float(material.sort),
        .polygon_offset = to_finite_float(material.polygon_offset.value_or(0)),
        .contents = material.contents.bits(),
        .flags = material.flags.bits(),
        .spectrum = material.spectrum,
        .surface_type = out_.add_text(material.surface_type),
        .gui = out_.add_text(material.gui.value_or("")),
        .light_falloff = out_.add_text(material.light_falloff ? decl::to_string(*material.light_falloff) : ""),
        .stages = append(out_.map.stages, material.stages, [&](const decl::Stage& stage) { return convert(stage); }),
        .deforms = add(material.deforms),
        .properties = add(material.properties),
    };
}

}  // namespace bspc
