#include "lighting/baking/lattice.hpp"

#include <algorithm>
#include <numeric>

#include "base/disjoint_sets.hpp"
#include "base/parallel.hpp"

namespace bspc::baking {
namespace {

/// In texels. A texel that has less weight than this anywhere in a triangle is not the triangle's.
constexpr float kNoWeight = 1.0F / 1024;
/// In units: how far a luxel keeps from its triangle's edges, where a wall may stand.
constexpr float kInset = 0.25F;

/// The texels from `first` to `last` of one row, and the number of the first one's claim.
struct RowSpan {
    int row = 0;
    int first = 0;
    int last = 0;
    std::uint32_t claim = 0;
};

/// Calls `visit` with each row of the texels that a bilinear filter reads anywhere in a triangle or a segment.
template <std::size_t N, class Visit>
void for_each_row(const std::array<Vec2f, N>& corners, const Visit& visit) {
    const auto lowest = [](float value) { return static_cast<int>(std::floor(value + kNoWeight)); };
    const auto highest = [](float value) { return static_cast<int>(std::ceil(value - kNoWeight)); };
    const auto [bottom, top] = std::ranges::minmax(corners, {}, [](const Vec2f& corner) { return corner.y(); });
    for (int row = lowest(bottom.y()); row <= highest(top.y()); ++row) {
        const float low = std::clamp(static_cast<float>(row - 1) + kNoWeight, bottom.y(), top.y());
        const float high = std::clamp(static_cast<float>(row + 1) - kNoWeight, bottom.y(), top.y());
        float left = kEndless;
        float right = -kEndless;
        for (std::size_t i = 0; i < N; ++i) {
            const bool rises = corners[i].y() < corners[(i + 1) % N].y();
            const Vec2f& from = corners[rises ? i : (i + 1) % N];
            const Vec2f& to = corners[rises ? (i + 1) % N : i];
            if (from.y() > high || to.y() < low) {
                continue;
            }
            const float slope = rises || from.y() < to.y() ? (to.x() - from.x()) / (to.y() - from.y()) : 0;
            for (const float x : {from.y() >= low ? from.x() : from.x() + slope * (low - from.y()),
                                  to.y() <= high ? to.x() : from.x() + slope * (high - from.y())}) {
                left = std::min(left, x);
                right = std::max(right, x);
            }
        }
        visit(RowSpan{row, lowest(left), highest(right)});
    }
}

/// Finds the points of a triangle for the texels round it.
class TriangleSampler {
public:
    TriangleSampler(const Mesh& mesh, std::uint32_t triangle, const Projection& projection)
        : mesh_(mesh), triangle_(triangle), corners_(mesh.corners_of(triangle)), face_(area_vector(corners_)) {
        // The triangle shrinks about the middle of its incircle.
        const Vec3f sides((corners_[1] - corners_[2]).norm(), (corners_[2] - corners_[0]).norm(),
                          (corners_[0] - corners_[1]).norm());
        const float perimeter = std::max(sides.sum(), 1e-9F);
        const float shrinking = std::min(kInset * perimeter / std::max(face_.norm(), 1e-9F), 0.5F);
        const Vec3f middle = sides.sum() > 0 ? Vec3f(sides / perimeter) : Vec3f::UnitX();
        for (int i = 0; i < 3; ++i) {
            inner_.col(i) = (1 - shrinking) * Vec3f::Unit(i) + shrinking * middle;
            flat_[i] = projection(point_at(inner_.col(i)));
        }
        face_ = (face_ + 0.01F * normal_at(middle)).normalized();
    }

    /// The weights of the shrunken triangle's corners at its nearest point, and the square of the distance to that.
    [[nodiscard]] std::pair<Vec3f, float> nearest_to(const Vec2f& place) const {
        const auto cross = [](const Vec2f& a, const Vec2f& b) { return a.x() * b.y() - a.y() * b.x(); };
        const Vec3f areas(cross(flat_[1] - place, flat_[2] - place), cross(flat_[2] - place, flat_[0] - place),
                          cross(flat_[0] - place, flat_[1] - place));
        if (areas.minCoeff() > 0 || areas.maxCoeff() < 0) {
            return {areas / areas.sum(), 0};
        }
        std::pair<Vec3f, float> best{Vec3f::UnitX(), kEndless};
        for (int i = 0; i < 3; ++i) {
            const int j = (i + 1) % 3;
            const Vec2f edge = flat_[j] - flat_[i];
            const float along =
                std::clamp(edge.dot(place - flat_[i]) / std::max(edge.squaredNorm(), 1e-12F), 0.0F, 1.0F);
            if (const float distance = (flat_[i] + along * edge - place).squaredNorm(); distance < best.second) {
                best = {(1 - along) * Vec3f::Unit(i) + along * Vec3f::Unit(j), distance};
            }
        }
        return best;
    }

    void place(Luxel& luxel, const Vec3f& inner_weights) const {
        const Vec3f weights = inner_ * inner_weights;
        luxel.point = point_at(weights);
        luxel.triangle = triangle_;
        luxel.eye = luxel.point + kLift * face_;
        luxel.normal = normal_at(weights);
    }

private:
    [[nodiscard]] Vec3f point_at(const Vec3f& weights) const {
        return corners_[0] + weights[1] * (corners_[1] - corners_[0]) + weights[2] * (corners_[2] - corners_[0]);
    }

    [[nodiscard]] Vec3f normal_at(const Vec3f& weights) const {
        const auto term = [&](int i) {
            return weights[i] * mesh_.vertices[mesh_.triangles[triangle_].corners[i]].normal;
        };
        const Vec3f sum = term(0) + term(1) + term(2);
        return sum.squaredNorm() > 1e-6F ? Vec3f(sum.normalized()) : Vec3f::UnitZ();
    }

    const Mesh& mesh_;
    std::uint32_t triangle_;
    std::array<Vec3f, 3> corners_;
    Vec3f face_;
    Eigen::Matrix3f inner_;
    std::array<Vec2f, 3> flat_;
};

/// Gives each texel that shows nothing a neighbour's luxel, for a terrain's coarser levels and for rounding.
void fill_gaps(std::span<std::uint32_t> texels, std::size_t width) {
    const auto fill = [&](std::size_t to, std::size_t from) {
        texels[to] = texels[to] == kNoIndex ? texels[from] : texels[to];
    };
    for (std::size_t row = 0; row < texels.size(); row += width) {
        for (std::size_t x = 1; x < width; ++x) {
            fill(row + x, row + x - 1);
        }
        for (std::size_t x = width - 1; x-- > 0;) {
            fill(row + x, row + x + 1);
        }
    }
    for (std::size_t i = width; i < texels.size(); ++i) {
        fill(i, i - width);
    }
    for (std::size_t i = texels.size() - width; i-- > 0;) {
        fill(i, i + width);
    }
}

/// The lattice of one island. Its triangles are numbered by their places in `triangles_`. Each claims the texels that
/// it reads, and claims that a shared edge joins are one luxel.
class IslandLattice {
public:
    IslandLattice(const BakeScene& scene, const Island& island, float coarseness)
        : scene_(scene),
          projection_{island.projection.axis, island.projection.texel_size * coarseness},
          triangles_(island.triangles) {
        std::ranges::sort(triangles_);
        claim_texels();
        join_claims(island.edges);
        place_luxels();
        made_.chart_of.resize(triangles_.size());
        lay_out();
    }

    /// Its `chart_of` is for the island's triangles in ascending order.
    Lattice take() { return std::move(made_); }

private:
    [[nodiscard]] std::span<const RowSpan> spans_of(std::size_t local) const {
        return std::span(spans_).subspan(first_span_[local], first_span_[local + 1] - first_span_[local]);
    }

    [[nodiscard]] std::uint32_t claim_at(std::size_t local, int column, int row) const {
        const auto spans = spans_of(local);
        const auto index = static_cast<std::size_t>(row - spans.front().row);
        if (index >= spans.size() || column < spans[index].first || column > spans[index].last) {
            return kNoIndex;
        }
        return spans[index].claim + static_cast<std::uint32_t>(column - spans[index].first);
    }

    /// Calls `visit` with the column, the row and the luxel.
    template <class Visit>
    void for_each_claim(std::size_t local, const Visit& visit) const {
        for (const auto& [row, first, last, claim] : spans_of(local)) {
            for (int column = first; column <= last; ++column) {
                visit(column, row, luxel_of_[claim + static_cast<std::uint32_t>(column - first)]);
            }
        }
    }

    void claim_texels() {
        std::uint32_t claims = 0;
        for (const std::uint32_t triangle : triangles_) {
            first_span_.push_back(spans_.size());
            const auto [a, b, c] = scene_.lit.corners_of(triangle);
            for_each_row(std::array{projection_(a), projection_(b), projection_(c)}, [&](RowSpan span) {
                span.claim = std::exchange(claims, claims + static_cast<std::uint32_t>(span.last - span.first + 1));
                spans_.push_back(span);
            });
        }
        first_span_.push_back(spans_.size());
        luxel_of_.resize(claims);
    }

    void join_claims(std::span<const SmoothEdge> edges) {
        DisjointSets sets(luxel_of_.size());
        for (const SmoothEdge& edge : edges) {
            const auto one = std::ranges::lower_bound(triangles_, edge.triangles[0]) - triangles_.begin();
            const auto other = std::ranges::lower_bound(triangles_, edge.triangles[1]) - triangles_.begin();
            for_each_row(std::array{projection_(edge.ends[0]), projection_(edge.ends[1])}, [&](const RowSpan& span) {
                for (int column = span.first; column <= span.last; ++column) {
                    const std::uint32_t a = claim_at(one, column, span.row);
                    const std::uint32_t b = claim_at(other, column, span.row);
                    if (a != kNoIndex && b != kNoIndex) {
                        sets.join(a, b);
                    }
                }
            });
        }
        std::uint32_t luxels = 0;
        for (std::uint32_t claim = 0; claim < luxel_of_.size(); ++claim) {
            const std::uint32_t first = sets.find(claim);
            luxel_of_[claim] = first == claim ? luxels++ : luxel_of_[first];
        }
        made_.luxels.resize(
            luxels, {Vec3f::Zero(), 0, Vec3f::Zero(), Vec3f::UnitZ(), {kNoIndex, kNoIndex, kNoIndex, kNoIndex}});
    }

    void place_luxels() {
        // Walls tend to stand at whole coordinates, and a luxel should be on one side or the other.
        const Vec2f nudge = Vec2f(0.043F, 0.029F) / projection_.texel_size;
        std::vector<float> distances(made_.luxels.size(), std::numeric_limits<float>::infinity());
        for (std::size_t local = 0; local < triangles_.size(); ++local) {
            const TriangleSampler sampler(scene_.lit, triangles_[local], projection_);
            for_each_claim(local, [&](int column, int row, std::uint32_t index) {
                Luxel& luxel = made_.luxels[index];
                if (distances[index] > 0) {
                    const auto [weights, distance] =
                        sampler.nearest_to(Eigen::Vector2i(column, row).cast<float>() + nudge);
                    if (distance < distances[index]) {
                        distances[index] = distance;
                        sampler.place(luxel, weights);
                    }
                }
                luxel.phase = static_cast<std::uint8_t>((column & 1) + 2 * (row & 1));
                link(index, 0, claim_at(local, column + 1, row));
                link(index, 2, claim_at(local, column, row + 1));
            });
        }
    }

    void link(std::uint32_t luxel, std::size_t side, std::uint32_t claim) {
        if (claim != kNoIndex) {
            made_.luxels[luxel].next[side] = luxel_of_[claim];
            made_.luxels[luxel_of_[claim]].next[side + 1] = luxel;
        }
    }

    [[nodiscard]] const Receiver& receiver_of(std::size_t local) const {
        return scene_.receivers[scene_.lit.triangles[triangles_[local]].receiver];
    }

    void lay_out() {
        std::vector<std::uint32_t> locals(triangles_.size());
        std::iota(locals.begin(), locals.end(), 0U);
        const auto others =
            std::ranges::stable_partition(locals, [&](auto local) { return receiver_of(local).is_tile; });
        const auto tiles = std::span(locals.begin(), others.begin());
        for (const auto tile : runs_of(tiles, [&](std::uint32_t local) { return &receiver_of(local); })) {
            Eigen::AlignedBox2i bounds = bounds_of(tile);
            for (const MeshVertex& vertex : receiver_of(tile[0]).vertices.of(scene_.lit.vertices)) {
                bounds.extend(Eigen::Vector2i(projection_(vertex.position).array().round().cast<int>()));
            }
            add_chart(tile, bounds, true);
        }
        if (!others.empty()) {
            divide(others);
        }
    }

    [[nodiscard]] Eigen::AlignedBox2i bounds_of(std::span<const std::uint32_t> locals) const {
        Eigen::AlignedBox2i bounds;
        for (const std::uint32_t local : locals) {
            for (const RowSpan& span : spans_of(local)) {
                bounds.extend(Eigen::Vector2i(span.first, span.row)).extend(Eigen::Vector2i(span.last, span.row));
            }
        }
        return bounds;
    }

    /// Halves the triangles until each part makes a chart that has no two luxels in one texel, and is not mostly empty.
    void divide(std::span<std::uint32_t> locals) {
        const Eigen::AlignedBox2i bounds = bounds_of(locals);
        if (add_chart(locals, bounds, locals.size() == 1)) {
            return;
        }
        const bool is_wide = bounds.sizes().x() > bounds.sizes().y();
        std::ranges::sort(locals, {}, [&](std::uint32_t local) {
            const auto [a, b, c] = scene_.lit.corners_of(triangles_[local]);
            return std::pair(projection_(a + b + c)[is_wide ? 0 : 1], local);
        });
        divide(locals.first(locals.size() / 2));
        divide(locals.subspan(locals.size() / 2));
    }

    bool add_chart(std::span<const std::uint32_t> locals, const Eigen::AlignedBox2i& bounds, bool must) {
        const Eigen::Vector2i size = bounds.sizes() + Eigen::Vector2i::Ones();
        const Chart chart{projection_, bounds.min().cast<float>(), static_cast<std::uint32_t>(size.x()),
                          static_cast<std::uint32_t>(size.y()), made_.texels.size()};
        const std::size_t area = std::size_t{chart.width} * chart.height;
        made_.texels.resize(chart.first + area, kNoIndex);
        const auto texels = std::span(made_.texels).subspan(chart.first);
        std::size_t filled = 0;
        bool clashes = false;
        for (const std::uint32_t local : locals) {
            for_each_claim(local, [&](int column, int row, std::uint32_t luxel) {
                std::uint32_t& texel = texels[(row - bounds.min().y()) * size.x() + column - bounds.min().x()];
                filled += texel == kNoIndex ? 1 : 0;
                clashes = clashes || (texel != kNoIndex && texel != luxel);
                texel = luxel;
            });
            made_.chart_of[local] = static_cast<std::uint32_t>(made_.charts.size());
        }
        // A few triangles that lie aslant would only get worse.
        constexpr std::size_t kFewTriangles = 4;
        if (!must && (clashes || (2 * filled < area && locals.size() > kFewTriangles))) {
            made_.texels.resize(chart.first);
            return false;
        }
        fill_gaps(texels, chart.width);
        made_.charts.push_back(chart);
        return true;
    }

    const BakeScene& scene_;
    Projection projection_;
    std::vector<std::uint32_t> triangles_;
    std::vector<RowSpan> spans_;
    std::vector<std::size_t> first_span_;
    std::vector<std::uint32_t> luxel_of_;
    Lattice made_;
};

}  // namespace

float Lattice::share_toward(const Luxel& luxel, std::size_t side, const Vec3f& position) const {
    const Vec3f way = luxels[luxel.next[side]].point - luxel.point;
    return (position - luxel.point).dot(way) / std::max(way.squaredNorm(), 1e-6F);
}

std::uint32_t Lattice::nearest(std::uint32_t triangle, const Vec3f& position) const {
    const Chart& chart = charts[chart_of[triangle]];
    const Vec2f place = chart.place_of(position) + Vec2f::Constant(0.5F);
    const std::uint32_t index =
        texels[chart.first + static_cast<std::size_t>(place.y()) * chart.width + static_cast<std::size_t>(place.x())];
    const Luxel& luxel = luxels[index];
    for (std::size_t side = 0; side < 4 && luxel.has_walls(); ++side) {
        if (luxel.clear[side] != Luxel::kOpen &&
            share_toward(luxel, side, position) * Luxel::kOpen > static_cast<float>(luxel.clear[side] + 2)) {
            return luxel.next[side];
        }
    }
    return index;
}

std::array<WeightedLuxel, 4> Lattice::around(std::uint32_t triangle, const Vec3f& position) const {
    const Chart& chart = charts[chart_of[triangle]];
    const Vec2f place = chart.place_of(position);
    const auto column = static_cast<std::uint32_t>(place.x());
    const auto row = static_cast<std::uint32_t>(place.y());
    const float s = place.x() - static_cast<float>(column);
    const float t = place.y() - static_cast<float>(row);
    const std::size_t first = chart.first + std::size_t{row} * chart.width + column;
    const std::size_t right = column + 1 < chart.width ? 1 : 0;
    const std::size_t up = row + 1 < chart.height ? chart.width : 0;
    return {{{texels[first], (1 - s) * (1 - t)},
             {texels[first + right], s * (1 - t)},
             {texels[first + up], (1 - s) * t},
             {texels[first + up + right], s * t}}};
}

Lattice build_lattice(const BakeScene& scene, const Islands& islands, float coarseness) {
    std::vector<Lattice> parts = map_parallel(
        islands.list, [&](const Island& island) { return IslandLattice(scene, island, coarseness).take(); });
    Lattice all{.chart_of = std::vector<std::uint32_t>(scene.lit.triangles.size())};
    all.luxels.reserve(sum_of(parts, std::size_t{0}, [](const Lattice& part) { return part.luxels.size(); }));
    for (std::size_t island = 0; island < parts.size(); ++island) {
        const Lattice part = std::move(parts[island]);
        std::vector<std::uint32_t> triangles = islands.list[island].triangles;
        std::ranges::sort(triangles);
        for (std::size_t local = 0; local < triangles.size(); ++local) {
            all.chart_of[triangles[local]] = static_cast<std::uint32_t>(all.charts.size()) + part.chart_of[local];
        }
        for (const Chart& chart : part.charts) {
            all.charts.emplace_back(chart).first += all.texels.size();
        }
        const auto shifted = [first = static_cast<std::uint32_t>(all.luxels.size())](std::uint32_t luxel) {
            return luxel == kNoIndex ? luxel : first + luxel;
        };
        std::ranges::transform(part.texels, std::back_inserter(all.texels), shifted);
        for (const Luxel& luxel : part.luxels) {
            std::ranges::transform(luxel.next, all.luxels.emplace_back(luxel).next.begin(), shifted);
        }
    }
    return all;
}

}  // namespace bspc::baking
