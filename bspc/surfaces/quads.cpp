#include "surfaces/triangle_sheets.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>

#include "geometry/vector.hpp"

namespace bspc {
namespace {

struct QuadDeform {
    std::string_view keyword;
    QuadUse use;
};

/// The engines refuse a flare of several quads, and find the wrong edges in every tube after a surface's first.
constexpr std::array kQuadDeforms{
    QuadDeform{"sprite", QuadUse::together},      QuadDeform{"autoSprite", QuadUse::together},
    QuadDeform{"autoSprite2", QuadUse::together}, QuadDeform{"tube", QuadUse::singly},
    QuadDeform{"flare", QuadUse::singly},
};

/// Finds neighbours by position, since two triangles of a quad need not share vertices in the file.
class Pairer {
public:
    explicit Pairer(const TriangleMesh& mesh) : mesh_(mesh), is_taken_(mesh.triangles.size()) {
        std::map<std::array<double, 3>, std::uint32_t> points;
        for (const SurfaceVertex& vertex : mesh.vertices) {
            point_of_.push_back(points.try_emplace(to_array(vertex.position), point_of_.size()).first->second);
        }
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                edges_.insert(
                    {{point(triangle, corner), point(triangle, corner + 1)}, {triangle, point(triangle, corner + 2)}});
            }
        }
    }

    Quads run() {
        Quads quads;
        for (std::size_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
            if (is_taken_[triangle]) {
                continue;
            }
            is_taken_[triangle] = true;
            if (const std::optional<std::size_t> partner = partner_of(triangle)) {
                is_taken_[*partner] = true;
                quads.pairs.push_back({mesh_.triangles[triangle], mesh_.triangles[*partner]});
            } else {
                quads.singles.push_back(mesh_.triangles[triangle]);
            }
        }
        return quads;
    }

private:
    struct Owner {
        std::size_t triangle;
        std::uint32_t third_point;
    };

    [[nodiscard]] std::uint32_t point(std::size_t triangle, std::size_t corner) const {
        return point_of_[mesh_.triangles[triangle][corner % 3]];
    }

    std::optional<std::size_t> partner_of(std::size_t triangle) {
        std::optional<std::size_t> best;
        double longest = 0;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = point(triangle, corner);
            const std::uint32_t to = point(triangle, corner + 1);
            const double length = (mesh_.vertices[from].position - mesh_.vertices[to].position).norm();
            if (const auto other = free_triangle_along({to, from}, point(triangle, corner + 2));
                other && length > longest) {
                best = other;
                longest = length;
            }
        }
        return best;
    }

    /// One whose third point is `apex` is the back of the same triangle, and no neighbour.
    std::optional<std::size_t> free_triangle_along(std::array<std::uint32_t, 2> edge, std::uint32_t apex) {
        // Bounds the time that a stack of copies of one triangle takes.
        constexpr int kMostBacks = 8;
        auto [entry, end] = edges_.equal_range(edge);
        for (int backs = 0; entry != end && backs < kMostBacks;) {
            if (is_taken_[entry->second.triangle]) {
                entry = edges_.erase(entry);
            } else if (entry->second.third_point == apex) {
                ++backs;
                ++entry;
            } else {
                return entry->second.triangle;
            }
        }
        return std::nullopt;
    }

    const TriangleMesh& mesh_;
    std::vector<bool> is_taken_;
    /// For each vertex, the first that is in the same place.
    std::vector<std::uint32_t> point_of_;
    std::multimap<std::array<std::uint32_t, 2>, Owner> edges_;
};

}  // namespace

QuadUse quad_use_of(const MaterialTraits& material) {
    if (material.deformed) {
        for (const decl::Property& deform : material.declaration->deforms) {
            if (const auto* row = std::ranges::find(kQuadDeforms, deform.keyword, &QuadDeform::keyword);
                row != kQuadDeforms.end()) {
                return row->use;
            }
        }
    }
    return QuadUse::none;
}

Quads find_quads(const TriangleMesh& mesh) {
    return Pairer(mesh).run();
}

}  // namespace bspc
