#include "surfaces/deforms.hpp"

#include <algorithm>
#include <cmath>

#include "formats/map.hpp"
#include "input/quake/conversions.hpp"
#include "surfaces/triangle_sheets.hpp"

namespace bspc {
namespace {

/// In units, or 0 for a material that is not cut.
double wave_grid_of(const MaterialTraits& material) {
    if (!material.deformed || quad_use_of(material) != QuadUse::none) {
        return 0;
    }
    for (const char* keyword : {"tessSize", "q3map_tessSize"}) {
        const std::vector<double> size = formats::parse_numbers(directive(*material.declaration, keyword).value_or(""));
        if (!size.empty() && size[0] >= 1) {
            return size[0];
        }
    }
    return 0;
}

std::vector<Polygon> cut_into_strips(std::vector<Polygon> pieces, int axis, double size) {
    // In units. q3map2 leaves no narrower strip.
    constexpr double kNarrowestStrip = 0.25;
    std::vector<Polygon> strips;
    for (Polygon& rest : pieces) {
        const Box box = bounds_of(rest);
        const auto first = static_cast<int>(std::floor((box.min()[axis] + kNarrowestStrip) / size)) + 1;
        for (int line = first; line * size < box.max()[axis] - kNarrowestStrip; ++line) {
            PolygonHalves halves = split(rest, {Vec3::Unit(axis), -line * size}, kRounding);
            strips.push_back(std::move(halves.back));
            rest = std::move(halves.front);
        }
        strips.push_back(std::move(rest));
    }
    return strips;
}

double size_of_argument(const decl::Property& deform, std::size_t index) {
    const float* number = index < deform.arguments.size() ? std::get_if<float>(&deform.arguments[index]) : nullptr;
    return number != nullptr ? std::abs(*number) : 0;
}

double reach_of(const decl::Property& deform) {
    const auto size = [&](std::size_t index) { return size_of_argument(deform, index); };
    if (deform.keyword == "wave") {
        return size(2) + size(3);
    }
    if (deform.keyword == "move" && deform.arguments.size() > 1) {
        return Vec3(size(0), size(1), size(2)).norm() * (size(4) + size(5));
    }
    if (deform.keyword == "bulge") {
        return size(1);
    }
    return deform.keyword == "move" || deform.keyword == "expand" ? bmap::Material::kFurthestSlide : 0;
}

}  // namespace

std::vector<Sheet> cut_for_waves(std::vector<Sheet> sheets, const Materials& materials) {
    // A larger face gets a grid that is twice as coarse, or more.
    constexpr double kMostCellsAcross = 128;
    std::vector<Sheet> cells;
    std::erase_if(sheets, [&](const Sheet& sheet) {
        double size = wave_grid_of(materials[sheet.surface.material]);
        if (size == 0) {
            return false;
        }
        for (const Polygon& piece : sheet.pieces) {
            while (bounds_of(piece).sizes().maxCoeff() > kMostCellsAcross * size) {
                size *= 2;
            }
        }
        Sheet empty = sheet;
        std::vector<Polygon> pieces = std::exchange(empty.pieces, {});
        for (int axis = 0; axis < 3; ++axis) {
            pieces = cut_into_strips(std::move(pieces), axis, size);
        }
        for (Polygon& piece : pieces) {
            cells.emplace_back(empty).pieces.push_back(std::move(piece));
        }
        return true;
    });
    std::ranges::move(cells, std::back_inserter(sheets));
    return sheets;
}

double deform_reach(const MaterialTraits& material, double longest_edge) {
    double reach = quad_use_of(material) != QuadUse::none ? longest_edge / 2 : 0;
    for (const decl::Property& deform : material.declaration->deforms) {
        reach += reach_of(deform);
    }
    return reach < kWorldExtent ? reach : kWorldExtent;
}

}  // namespace bspc
