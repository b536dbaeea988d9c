#include "model/triangles.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <unordered_map>

#include "decl/text.hpp"

namespace formats {
namespace {

using Vector = std::array<double, 3>;
using Floats = std::array<float, 3>;

/// Of a sum of unit normals, along one of them. Below this they have cancelled, as on a sheet with two sides.
constexpr double kLeastAgreement = 1e-3;

double dot(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Vector plus(const Vector& a, const Vector& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}

Vector unit(const Vector& v) {
    const double length = std::sqrt(dot(v, v));
    return length > 0 && std::isfinite(length) ? Vector{v[0] / length, v[1] / length, v[2] / length} : Vector{};
}

Floats to_floats(const Vector& v) {
    return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

Vector face_normal(const ModelTriangle& triangle) {
    const auto edge = [&](std::size_t corner, std::size_t axis) {
        return static_cast<double>(triangle.corners[corner].position[axis]) - triangle.corners[0].position[axis];
    };
    const auto across = [&](std::size_t u, std::size_t v) { return edge(1, u) * edge(2, v) - edge(1, v) * edge(2, u); };
    return unit({across(1, 2), across(2, 0), across(0, 1)});
}

ModelVertex with_unit_normal(ModelVertex vertex, const ModelTriangle& triangle) {
    Vector normal = unit({vertex.normal[0], vertex.normal[1], vertex.normal[2]});
    normal = normal == Vector{} ? face_normal(triangle) : normal;
    vertex.normal = normal == Vector{} ? Floats{0, 0, 1} : to_floats(normal);
    return vertex;
}

/// Each corner at a point reads all the point's groups, so where there are very many, each keeps to itself.
Vector total_for(std::uint32_t own, const std::map<std::uint32_t, Vector>& sums, SmoothingGroups groups) {
    constexpr std::size_t kMostGroups = 256;
    if (groups == SmoothingGroups::numbers || sums.size() > kMostGroups) {
        return sums.at(own);
    }
    Vector total{};
    for (const auto& [group, sum] : sums) {
        total = (group & own) != 0 ? plus(total, sum) : total;
    }
    return total;
}

bool stay_together(const ModelVertex& a, const ModelVertex& b) {
    return a.position == b.position && a.weights == b.weights;
}

struct HashVertex {
    std::size_t operator()(const ModelVertex& vertex) const {
        constexpr std::size_t kPrime = 0x0100'0193;
        std::size_t hash = vertex.weights;
        for (const auto values :
             std::array<std::span<const float>, 3>{vertex.position, vertex.texture, vertex.normal}) {
            for (const float value : values) {
                // Adding 0 turns -0 into the 0 that it equals.
                hash = hash * kPrime + std::bit_cast<std::uint32_t>(value + 0.0F);
            }
        }
        return hash;
    }
};

}  // namespace

void smooth_missing_normals(std::span<ModelTriangle> triangles, SmoothingGroups groups) {
    const auto lacks_normal = [](const ModelVertex& corner) { return corner.normal == Floats{}; };
    if (std::ranges::none_of(triangles,
                             [&](const auto& each) { return std::ranges::any_of(each.corners, lacks_normal); })) {
        return;
    }
    std::map<Floats, std::map<std::uint32_t, Vector>> sums;
    for (const ModelTriangle& triangle : triangles) {
        const Vector normal = face_normal(triangle);
        for (const ModelVertex& corner : triangle.corners) {
            Vector& sum = sums[corner.position][triangle.smoothing];
            sum = plus(sum, normal);
        }
    }
    for (ModelTriangle& triangle : triangles) {
        const Vector normal = face_normal(triangle);
        for (ModelVertex& corner : triangle.corners) {
            if (triangle.smoothing == 0 || !lacks_normal(corner)) {
                continue;
            }
            const Vector total = total_for(triangle.smoothing, sums[corner.position], groups);
            corner.normal = to_floats(dot(total, normal) > kLeastAgreement ? total : normal);
        }
    }
}

std::uint8_t to_color_byte(float channel) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255));
}

std::uint32_t TriangleList::material(std::string_view name) {
    const std::string canonical = decl::canonical_name(name);
    const auto [place, is_new] =
        numbers_.try_emplace(canonical.empty() ? "_default" : canonical, static_cast<std::uint32_t>(names_.size()));
    if (is_new) {
        names_.push_back(place->first);
    }
    return place->second;
}

void TriangleList::add(std::span<const ModelTriangle> triangles) {
    triangles_.insert(triangles_.end(), triangles.begin(), triangles.end());
}

Model TriangleList::to_model() const {
    struct Progress {
        std::optional<std::size_t> part;
        std::unordered_map<ModelVertex, std::uint32_t, HashVertex> indices;
    };
    Model model;
    std::vector<Progress> materials(names_.size());
    for (const ModelTriangle& triangle : triangles_) {
        const auto& [a, b, c] = triangle.corners;
        if (stay_together(a, b) || stay_together(b, c) || stay_together(c, a)) {
            continue;
        }
        Progress& progress = materials[triangle.material];
        if (!progress.part) {
            progress.part = model.parts.size();
            model.parts.push_back({.material = names_[triangle.material]});
        }
        ModelPart& part = model.parts[*progress.part];
        for (const ModelVertex& corner : triangle.corners) {
            const auto [place, is_new] = progress.indices.try_emplace(with_unit_normal(corner, triangle),
                                                                      static_cast<std::uint32_t>(part.vertices.size()));
            if (is_new) {
                part.vertices.push_back(place->first);
            }
            part.indices.push_back(place->second);
        }
    }
    return model;
}

}  // namespace formats
