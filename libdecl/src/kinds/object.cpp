#include "decl/object.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "kinds/kinds.hpp"
#include "kinds/statements.hpp"
#include "library/references.hpp"

namespace decl {
namespace {

using Size = ObjectSize::Kind;

std::string model_path(Parser& parser) {
    return file_path(parser, "a model", &References::model);
}

void model(Parser& parser, Object& object) {
    object.model = model_path(parser);
}

void skin(Parser& parser, Object& object) {
    object.skin = reference_to(parser, DeclType::skin, "a skin");
}

std::array<float, 3> size_values(Parser& parser, Size kind) {
    std::array<float, 3> values{};
    values.fill(positive_number(parser));
    for (std::size_t axis = 1; kind == Size::box && axis < values.size(); ++axis) {
        parser.accept(',');
        values[axis] = positive_number(parser);
    }
    return values;
}

template <Size Kind>
void size(Parser& parser, Object& object) {
    const std::array<float, 3> from = size_values(parser, Kind);
    object.size = {Kind, from, accept_word(parser, "to") ? size_values(parser, Kind) : from};
}

template <bool Mobile>
void motion(Parser& /*parser*/, Object& object) {
    object.mobile = Mobile;
}

void collision(Parser& parser, Object& object) {
    using Shape = CollisionShape;
    static const KeywordTable<Shape> shapes{
        {"none", kEvery, Shape::none},     {"box", kEvery, Shape::box},   {"cylinder", kEvery, Shape::cylinder},
        {"sphere", kEvery, Shape::sphere}, {"hull", kEvery, Shape::hull}, {"mesh", kEvery, Shape::mesh},
        {"model", kEvery, Shape::model},
    };
    if (!parser.line_continues()) {
        parser.fail_expected("a collision shape", parser.lexer().next());
    }
    if (const auto* row = parser.choice(shapes, "collision shape")) {
        object.collision = row->value;
        object.collision_model = row->value == Shape::model ? model_path(parser) : "";
    }
}

void up_axis(Parser& parser, Object& object) {
    static const KeywordTable<UpAxis> axes{{"y", kEvery, UpAxis::y}, {"z", kEvery, UpAxis::z}};
    if (!parser.line_continues()) {
        parser.fail_expected("'y' or 'z'", parser.lexer().next());
    }
    if (const auto* row = parser.choice(axes, "up axis")) {
        object.up_axis = row->value;
    }
}

void lod(Parser& parser, Object& object) {
    ObjectLod level{.distance = positive_number(parser)};
    if (parser.line_continues() && accept_word(parser, "model")) {
        level.model = model_path(parser);
    } else if (accept_word(parser, "simplify")) {
        const Span span = Lexer(parser.lexer()).next_number().span;
        level.fraction = parser.number();
        if (level.fraction <= 0 || level.fraction >= 1) {
            parser.fail(rules::kOutOfRange, span,
                        fmt::format("the share of triangles to keep must lie between 0 and 1, not {}", level.fraction));
        }
    } else if (!parser.failed()) {
        parser.fail_expected("'model' or 'simplify'", parser.lexer().next_word());
    }
    if (parser.failed()) {
        return;
    }
    const auto place = std::ranges::lower_bound(object.lods, level.distance, {}, &ObjectLod::distance);
    if (place != object.lods.end() && place->distance == level.distance) {
        parser.reject(rules::kInvalidObject, parser.keyword().span,
                      fmt::format("another level of detail starts at {}; change one distance", level.distance));
    }
    object.lods.insert(place, std::move(level));
}

template <std::optional<float> Object::* Field>
void distance(Parser& parser, Object& object) {
    object.*Field = accept_word(parser, "never") ? std::numeric_limits<float>::infinity() : positive_number(parser);
}

constexpr std::string_view kModel = "model";
constexpr std::string_view kCollision = "collision shape";

const KeywordTable<Statement<Object>>& object_keywords() {
    static const KeywordTable<Statement<Object>> table{
        {"model", kEvery, {&model, kModel}},
        {"skin", kEvery, {&skin, "skin"}},
        {"upAxis", kEvery, {&up_axis, "up axis"}},
        {"size", kEvery, {&size<Size::box>, "size"}},
        {"scale", kEvery, {&size<Size::scale>, "size"}},
        {"height", kEvery, {&size<Size::height>, "size"}},
        {"maxHeight", kEvery, {&size<Size::max_height>, "size"}},
        {"static", kEvery, {&motion<false>, "motion"}},
        {"mobile", kEvery, {&motion<true>, "motion"}},
        {"collision", kEvery, {&collision, kCollision}},
        {"lod", kEvery, {&lod, {}}},
        {"cullDistance", kEvery, {&distance<&Object::cull_distance>, "cull distance"}},
        {"normalMapDistance", kEvery, {&distance<&Object::normal_map_distance>, "normal map distance"}},
    };
    return table;
}

}  // namespace

Object parse_object(Parser& parser) {
    Object object{.name = parser.entry().name};
    const Setters setters = read_statements(parser, object_keywords(), "object keyword", rules::kInvalidObject, object);
    if (object.mobile && !setters.contains(kCollision)) {
        object.collision = CollisionShape::hull;
    }
    if (!setters.contains(kModel)) {
        parser.reject(rules::kInvalidObject, parser.entry().name_span,
                      "this object has no model; add a line such as 'model models/crate.lwo'");
    }
    if (parser.accepted() && !object.lods.empty() && object.cull_distance &&
        object.lods.back().distance >= *object.cull_distance) {
        parser.report(rules::kSuspiciousValue, parser.entry().name_span,
                      fmt::format("the level of detail at {} is never drawn, because cullDistance is {}",
                                  object.lods.back().distance, *object.cull_distance));
    }
    return object;
}

std::array<float, 3> ObjectSize::scale_for(const std::array<float, 3>& extents, float draw) const {
    std::array<float, 3> scale{1, 1, 1};
    for (std::size_t axis = 0; kind != Kind::as_modelled && axis < scale.size(); ++axis) {
        const float wanted = std::lerp(from[axis], to[axis], draw);
        const float present = kind == Kind::scale ? 1 : extents[kind == Kind::box ? axis : 2];
        if (present > 0 && std::isfinite(wanted / present) && (kind != Kind::max_height || wanted < present)) {
            scale[axis] = wanted / present;
        }
    }
    return scale;
}

}  // namespace decl
