// Quake 3's stage keywords, put into id Tech 4's terms wherever it has them.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "expression/variables.hpp"
#include "material/image_reader.hpp"
#include "material/property_reader.hpp"
#include "material/stage_reader.hpp"

namespace decl {
namespace {

enum class Generator : std::uint8_t {
    identity,
    wave,
    constant,
    entity,
    one_minus_entity,
    vertex,
    one_minus_vertex,
    other
};

const KeywordTable<Generator>& generators() {
    using enum Generator;
    static const KeywordTable<Generator> table{
        {"identity", kEvery, identity},
        {"identityLighting", kEvery, identity},
        {"wave", kEvery, wave},
        {"const", kEvery, constant},
        {"entity", kEvery, entity},
        {"oneMinusEntity", kEvery, one_minus_entity},
        {"vertex", kEvery, vertex},
        {"exactVertex", kEvery, vertex},
        {"vertexLit", kQuake3, vertex},
        {"exactVertexLit", kQuake3, vertex},
        {"oneMinusVertex", kEvery, one_minus_vertex},
        {"lightingDiffuse", kEvery, other},
        {"lightingSpecular", kEvery, other},
        {"portal", kEvery, other},
        {"normalZFade", kQuake3, other},
    };
    return table;
}

void read_generator(StageDraft& draft, std::string_view keyword, std::uint32_t first, std::uint32_t count) {
    Parser& parser = draft.parser;
    const auto* row = parser.choice(generators(), keyword);
    if (row == nullptr) {
        return;
    }
    const std::span channels = std::span(draft.stage.color).subspan(first, count);
    switch (row->value) {
        case Generator::identity:
            std::ranges::fill(channels, Expression(1));
            break;
        case Generator::wave:
            std::ranges::fill(channels, read_wave(parser));
            break;
        case Generator::constant: {
            const std::array<float, 3> color = read_color(parser);
            for (std::uint32_t i = 0; i < count; ++i) {
                channels[i] = Expression(color[i]);
            }
            break;
        }
        case Generator::entity:
        case Generator::one_minus_entity:
            for (std::uint32_t i = 0; i < count; ++i) {
                const std::array inverse{Instruction::constant(1), load(Variable::parm0, first + i),
                                         Instruction{Opcode::subtract}};
                channels[i] = Expression(row->value == Generator::entity ? std::span(inverse).subspan(1, 1) : inverse);
            }
            break;
        case Generator::vertex:
        case Generator::one_minus_vertex:
            draft.stage.vertex_color =
                row->value == Generator::vertex ? VertexColor::modulate : VertexColor::inverse_modulate;
            // That stands for all four channels, so this says which are meant.
            draft.stage.properties.push_back(
                {std::string(keyword), {std::string(row->value == Generator::vertex ? "vertex" : "oneMinusVertex")}});
            break;
        case Generator::other: {
            const std::string_view unless_portal = row->name == "normalZFade" ? "?n?nn" : "";
            Property property = read_property(parser, keyword, row->name == "portal" ? "?n" : unless_portal);
            property.arguments.emplace(property.arguments.begin(), std::string(row->name));
            draft.stage.properties.push_back(std::move(property));
        }
    }
}

void scroll(StageDraft& draft) {
    const float s = draft.parser.number();
    const float t = draft.parser.number();
    draft.stage.transforms.insert(
        draft.stage.transforms.begin(),
        {TextureTransform::Kind::translate, scaled(load(Variable::time), s), scaled(load(Variable::time), t)});
}

void scale(StageDraft& draft) {
    const float s = draft.parser.number();
    const float t = draft.parser.number();
    draft.stage.transforms.insert(draft.stage.transforms.begin(),
                                  {TextureTransform::Kind::scale, Expression(s), Expression(t)});
}

void rotate_with_time(StageDraft& draft) {
    const float turns_per_second = draft.parser.number() / -360;
    draft.stage.transforms.insert(
        draft.stage.transforms.begin(),
        {TextureTransform::Kind::rotate, scaled(load(Variable::time), turns_per_second), Expression()});
}

void stretch(StageDraft& draft) {
    const Expression wave = read_wave(draft.parser);
    std::vector<Instruction> program{Instruction::constant(1)};
    std::ranges::copy(wave.program(), std::back_inserter(program));
    program.push_back({Opcode::divide_or_keep});
    draft.stage.transforms.insert(draft.stage.transforms.begin(),
                                  {TextureTransform::Kind::center_scale, Expression(program), Expression(program)});
}

/// Its last argument says how many of the stage's transforms act before it.
void turbulence(StageDraft& draft) {
    Property& turb = draft.stage.properties.emplace_back(read_property(draft.parser, "turb", "nnnn"));
    turb.arguments.emplace_back(static_cast<float>(draft.stage.transforms.size()));
}

/// Any affine map is a quarter turn or none, then a shear, a scale and a translation.
void affine_transform(StageDraft& draft) {
    using enum TextureTransform::Kind;
    std::array<float, 6> numbers{};
    std::ranges::generate(numbers, [&] { return draft.parser.number(); });
    const auto add = [&](TextureTransform::Kind kind, float s, float t) {
        draft.stage.transforms.insert(draft.stage.transforms.begin(), {kind, Expression(s), Expression(t)});
    };
    // It takes (s, t) to (a s + c t + x, b s + d t + y).
    auto [a, b, c, d, x, y] = numbers;
    x += (a + c - 1) / 2;
    y += (b + d - 1) / 2;
    if (std::abs(a * d) < std::abs(b * c)) {
        add(rotate, 0.25F, 0);
        std::tie(a, b, c, d) = std::tuple{-c, -d, a, b};
    }
    add(shear, a != 0 ? c / a : 0, d != 0 ? b / d : 0);
    add(center_scale, a, d);
    add(translate, x, y);
}

}  // namespace

void read_rgb_gen(StageDraft& draft) {
    read_generator(draft, "rgbGen", 0, 3);
}

void read_alpha_gen(StageDraft& draft) {
    read_generator(draft, "alphaGen", 3, 1);
}

void read_alpha_func(StageDraft& draft) {
    static const KeywordTable<float> thresholds{{"GT0", kEvery, 0},
                                                {"GE128", kEvery, 0.5F},
                                                {"LT128", kEvery, 0.5F},
                                                {"GTENT", kQuake3, 0.5F},
                                                {"LTENT", kQuake3, 0.5F}};
    if (const auto* row = draft.parser.choice(thresholds, "alphaFunc")) {
        draft.stage.alpha_test = Expression(row->value);
        if (row->name.starts_with("LT")) {
            draft.stage.flags.set(StageFlag::inverse_alpha_test);
        }
    }
}

void read_depth_func(StageDraft& draft) {
    static const KeywordTable<bool> functions{{"lequal", kEvery, true}, {"equal", kEvery, true}};
    if (const auto* row = draft.parser.choice(functions, "depthFunc")) {
        draft.stage.properties.push_back({"depthFunc", {std::string(row->name)}});
    }
}

/// Each goes to the front of the stage's transforms, because in Quake 3 the first one written acts first.
void read_tc_mod(StageDraft& draft) {
    static const KeywordTable<Action<StageDraft>> modifiers{
        {"scroll", kEvery, scroll},      {"scale", kEvery, scale},     {"rotate", kEvery, rotate_with_time},
        {"stretch", kEvery, stretch},    {"turb", kEvery, turbulence}, {"transform", kEvery, affine_transform},
        {"entityTranslate", kEvery, ""}, {"swap", kQuake3, ""},        {"page", kQuake3, "nnn"},
    };
    const auto* row = draft.parser.choice(modifiers, "tcMod");
    if (row != nullptr && row->value.read != nullptr) {
        row->value.read(draft);
    } else if (row != nullptr) {
        draft.stage.properties.push_back(read_property(draft.parser, row->name, row->value.signature));
    }
    if (draft.parser.reads_shader() && draft.parser.line_continues()) {
        draft.parser.engine_misreads(draft.parser.lexer().peek().span, "ignores the rest of a tcMod's line",
                                     "remove it");
        draft.parser.skip_statement();
    }
    draft.parser.end_tech3_line();
}

void read_layer(StageDraft& draft) {
    const bool is_own = draft.keyword.is("diffuseMap");
    Stage& stage = is_own ? draft.stage : draft.companions.emplace_back();
    if (is_own) {
        stage.kind = StageKind::diffuse;
        draft.has_image = true;
    } else if (draft.keyword.is("glowMap")) {
        stage.kind = StageKind::glow;
        stage.blend = {BlendFactor::one, BlendFactor::one};
    } else {
        stage.kind = draft.keyword.is("specularMap") ? StageKind::specular : StageKind::bump;
    }
    stage.texture.image = read_image(draft.parser);
    draft.parser.end_tech3_line();
}

}  // namespace decl
