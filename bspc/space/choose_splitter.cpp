#include "space/tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace bspc {
namespace {

// Sampling both the planes and the fragments that judge them keeps the choice at a constant cost for each node.
constexpr std::size_t kMostCandidates = 16;
constexpr std::size_t kMostSampled = 48;

// Costs are in faces, against 1 for each face that the plane uses up. The values gave the fewest leaves on real maps.
constexpr double kCutCost = 2.5;
constexpr double kImbalanceCost = 0.1;
constexpr double kSlantCost = 1;
/// Shared among a fragment's remaining faces: the sooner one is enclosed, the sooner it swallows those inside it.
constexpr double kClosingReward = 30;

/// Spreads `Wanted` picks evenly over `count` items.
template <std::size_t Wanted>
std::size_t pick(std::size_t index, std::size_t count) {
    return count <= Wanted ? index : (2 * index + 1) * count / (2 * Wanted);
}

/// One face of each of a sample of the fragments, unflipped and each once. More faces of each give no fewer leaves.
class Candidates {
public:
    explicit Candidates(std::span<const Fragment> fragments) {
        numbers_.fill(kMostCandidates);
        for (std::uint32_t i = 0; i < std::min(fragments.size(), kMostCandidates); ++i) {
            const std::vector<PlaneId>& faces = fragments[pick<kMostCandidates>(i, fragments.size())].faces;
            const auto count = static_cast<std::uint32_t>(faces.size());
            add(unflipped(faces[(i + count / 2) % count]));
        }
    }

    [[nodiscard]] std::span<const PlaneId> list() const { return std::span(list_).first(count_); }
    /// Where the plane or its opposite is in the list, or kMostCandidates.
    [[nodiscard]] std::size_t number_of(PlaneId plane) const { return numbers_[slot_of(plane)]; }

private:
    [[nodiscard]] std::size_t slot_of(PlaneId plane) const {
        std::size_t slot = index_of(plane) / 2 % numbers_.size();
        while (numbers_[slot] != kMostCandidates && list_[numbers_[slot]] != unflipped(plane)) {
            slot = (slot + 1) % numbers_.size();
        }
        return slot;
    }

    void add(PlaneId plane) {
        if (number_of(plane) == kMostCandidates) {
            numbers_[slot_of(plane)] = static_cast<std::uint8_t>(count_);
            list_[count_++] = plane;
        }
    }

    std::array<PlaneId, kMostCandidates> list_{};
    std::size_t count_ = 0;
    /// A hash table of places in the list.
    std::array<std::uint8_t, 256> numbers_;
};

std::pair<double, double> rough_distance_range(const Fragment& fragment, const Plane& plane) {
    const double middle = plane.distance(fragment.bounds.center());
    const double reach = plane.reach_of(fragment.bounds);
    if (std::abs(middle) > reach) {
        return {middle - reach, middle + reach};
    }
    return distance_range(fragment.cell, plane, &Vertex::position);
}

/// The fragments that candidates are tried on. Their bounds are in rows, so an axial plane is costed with no branch.
class FragmentSample {
public:
    explicit FragmentSample(std::span<const Fragment> fragments) : count_(std::min(fragments.size(), kMostSampled)) {
        for (std::size_t i = 0; i < count_; ++i) {
            const Fragment& fragment = fragments[pick<kMostSampled>(i, fragments.size())];
            list_[i] = &fragment;
            faces_[i] = static_cast<std::int64_t>(fragment.faces.size());
            all_faces_ += faces_[i];
            for (int axis = 0; axis < 3; ++axis) {
                low_[axis][i] = fragment.bounds.min()[axis];
                high_[axis][i] = fragment.bounds.max()[axis];
            }
        }
    }

    [[nodiscard]] std::span<const Fragment* const> list() const { return std::span(list_).first(count_); }

    /// `used` is the worth of the faces that lie on the plane. A cost that is not under `limit` may be made infinite.
    [[nodiscard]] double cost_of(const Plane& plane, double used, double limit) const {
        std::int64_t reaching_front = 0;
        std::int64_t cut = 0;
        const auto count = [&](std::size_t i, double lowest, double highest) {
            const std::int64_t faces = faces_[i] & -static_cast<std::int64_t>(highest > kUncertainDistance);
            reaching_front += faces;
            cut += faces & -static_cast<std::int64_t>(lowest < -kUncertainDistance);
        };
        const std::optional<int> axis = plane.axis();
        for (std::size_t i = 0; i < count_ && axis; ++i) {
            count(i, low_[*axis][i] + plane.d, high_[*axis][i] + plane.d);
        }
        for (std::size_t i = 0; i < count_ && !axis; ++i) {
            if (kCutCost * static_cast<double>(cut) - used + kSlantCost >= limit) {
                return kInfinity;
            }
            const auto [lowest, highest] = rough_distance_range(*list_[i], plane);
            count(i, lowest, highest);
        }
        const std::int64_t imbalance = std::abs((reaching_front - cut) - (all_faces_ - reaching_front));
        return kCutCost * static_cast<double>(cut) - used + kImbalanceCost * static_cast<double>(imbalance) +
               (axis ? 0 : kSlantCost);
    }

private:
    template <class T>
    using Row = std::array<T, kMostSampled>;

    std::size_t count_;
    std::int64_t all_faces_ = 0;
    Row<const Fragment*> list_;
    Row<std::int64_t> faces_;
    std::array<Row<double>, 3> low_;
    std::array<Row<double>, 3> high_;
};

}  // namespace

PlaneId choose_splitter(const PlaneTable& planes, std::span<const Fragment> fragments) {
    // A fragment's faces all cost the same to itself, but for their slant.
    if (fragments.size() == 1) {
        const std::vector<PlaneId>& faces = fragments[0].faces;
        const auto axial = std::ranges::find_if(faces, [&](PlaneId face) { return planes[face].axis().has_value(); });
        return unflipped(axial != faces.end() ? *axial : faces.front());
    }
    const Candidates candidates(fragments);
    const FragmentSample sample(fragments);
    std::array<double, kMostCandidates + 1> used{};
    for (const Fragment* fragment : sample.list()) {
        const double worth = 1 + kClosingReward / static_cast<double>(fragment->faces.size());
        for (const PlaneId face : fragment->faces) {
            used[candidates.number_of(face)] += worth;
        }
    }
    PlaneId best{};
    double least = kInfinity;
    // Slanted planes take far longer to try, so they come when there is a cost to beat.
    for (const bool is_axial : {true, false}) {
        for (std::size_t i = 0; i < candidates.list().size(); ++i) {
            const Plane& plane = planes[candidates.list()[i]];
            const double cost = plane.axis().has_value() == is_axial ? sample.cost_of(plane, used[i], least) : least;
            if (cost < least) {
                least = cost;
                best = candidates.list()[i];
            }
        }
    }
    return best;
}

}  // namespace bspc
