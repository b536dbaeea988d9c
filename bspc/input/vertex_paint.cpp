#include "input/vertex_paint.hpp"

#include <algorithm>
#include <cmath>

#include "decl/text.hpp"
#include "formats/map.hpp"

namespace bspc {
namespace {

/// From what follows the keyword, such as `dotproduct2 ( 0 0 0.9 )`.
std::optional<AlphaMod> read_alpha_mod(std::string line) {
    std::ranges::replace_if(line, [](char c) { return c == '(' || c == ')' || c == '\t'; }, ' ');
    const std::string kind = decl::to_lower(line.substr(0, line.find(' ')));
    const std::vector<double> numbers = formats::parse_numbers(line.substr(kind.size()));
    if (kind.starts_with("dotproduct") && numbers.size() >= 3) {
        AlphaMod mod{.direction = Vec3(numbers.data()), .power = kind.starts_with("dotproduct2") ? 2 : 1};
        if (kind.ends_with("scale") && numbers.size() >= 5 && numbers[3] != numbers[4]) {
            mod.range = {numbers[3], numbers[4]};
        }
        return mod;
    }
    if (numbers.empty()) {
        return std::nullopt;
    }
    if (kind == "set" || kind == "const") {
        return AlphaMod{.kept = 0, .given = numbers[0]};
    }
    return kind == "scale" ? std::optional(AlphaMod{.kept = numbers[0]}) : std::nullopt;
}

}  // namespace

int LayerMap::layer_at(const Vec3& point) const {
    // A corner on the border of two cells is in the same one before it is welded and after.
    static constexpr double kSteps = 16;
    const auto rounded = [](const Vec3& place) -> Vec3 { return (place * kSteps).array().round() / kSteps; };
    const Box box(rounded(bounds.min()), rounded(bounds.max()));
    Vec3 offset = rounded(point) - box.min();
    offset.y() = box.sizes().y() - offset.y();
    std::size_t index = 0;
    for (int axis = 2; axis >= 0; --axis) {
        const auto count = static_cast<double>(size[axis]);
        const double cell = offset[axis] * count / std::max(box.sizes()[axis], 1 / kSteps);
        index = index * size[axis] + static_cast<std::size_t>(cell > 0 ? std::min(cell, count - 1) : 0);
    }
    return layers[index];
}

double AlphaMod::apply(double alpha, const Vec3& normal) const {
    double facing = 1;
    for (int i = 0; i < power; ++i) {
        facing *= direction.dot(normal);
    }
    const double result = kept * alpha * (facing - range[0]) / (range[1] - range[0]) + given;
    return result > 0 ? std::min(result, 1.0) : 0;
}

std::vector<AlphaMod> alpha_mods_of(const decl::Material& material) {
    std::vector<AlphaMod> mods;
    for (const auto& [keyword, arguments] : material.properties) {
        const auto* line = arguments.empty() ? nullptr : std::get_if<std::string>(arguments.data());
        if (line != nullptr && (keyword == "q3map_alphamod" || keyword == "q3map_alphagen")) {
            if (const std::optional<AlphaMod> mod = read_alpha_mod(*line)) {
                mods.push_back(*mod);
            }
        }
    }
    return mods;
}

bool blends_by_vertex_alpha(const decl::Material& material) {
    return std::ranges::any_of(material.stages, [](const decl::Stage& stage) {
        return stage.vertex_color != decl::VertexColor::ignore &&
               std::ranges::count(stage.properties, "alphaGen", &decl::Property::keyword) > 0;
    });
}

}  // namespace bspc
