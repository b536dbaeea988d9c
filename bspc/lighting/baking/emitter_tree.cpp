#include "lighting/baking/emitter_tree.hpp"

#include <algorithm>
#include <numbers>

#include "base/lists.hpp"

namespace bspc::baking {
namespace {

/// In units. One shadow ray serves for a triangle of this size.
constexpr float kLongestEmitterEdge = 64;

Vec3f middle_of(const Emitter& emitter) {
    return (emitter.corners[0] + emitter.corners[1] + emitter.corners[2]) / 3;
}

/// Which of the six directions along the axes it faces most.
int facing_of(const Emitter& emitter) {
    const Vec3f normal = area_vector(emitter.corners);
    int axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    return 2 * axis + (normal[axis] < 0 ? 1 : 0);
}

}  // namespace

std::vector<Emitter> subdivide(std::span<const Emitter> emitters, float longest) {
    constexpr std::size_t kMostAdded = 1 << 16;
    std::vector<Emitter> pieces(emitters.begin(), emitters.end());
    for (std::size_t next = 0; next < pieces.size();) {
        std::array<Vec3f, 3>& corners = pieces[next].corners;
        const auto edge = [&](int i) { return (corners[(i + 1) % 3] - corners[i]).norm(); };
        const int widest = std::ranges::max({0, 1, 2}, {}, edge);
        if (!(edge(widest) > longest)) {
            ++next;
            continue;
        }
        if (pieces.size() == emitters.size() + kMostAdded) {
            return subdivide(emitters, 2 * longest);
        }
        Emitter other = pieces[next];
        other.corners[widest] = corners[(widest + 1) % 3] = (corners[widest] + corners[(widest + 1) % 3]) / 2;
        pieces.push_back(other);
    }
    return pieces;
}

EmitterTree::EmitterTree(std::span<const Emitter> emitters) {
    std::vector<Emitter> pieces = subdivide(emitters, kLongestEmitterEdge);
    std::erase_if(pieces, [](const Emitter& piece) {
        return !(area_vector(piece.corners).norm() * brightness_of(piece.radiance) > 1e-6F);
    });
    std::ranges::stable_sort(pieces, {}, facing_of);
    for (const std::span<Emitter> alike : runs_of(std::span(pieces), facing_of)) {
        roots_.push_back(static_cast<std::uint32_t>(nodes_.size()));
        add_node(alike);
    }
}

void EmitterTree::add_node(std::span<Emitter> emitters) {
    EmitterNode node{Vec3f::Zero(), 0, Vec3f::Zero(), Color::Zero(), Vec3f::Zero()};
    Box3f bounds;
    for (const Emitter& emitter : emitters) {
        const Vec3f area = area_vector(emitter.corners) / 2;
        node.power += area.norm() * emitter.radiance;
        node.centre += area.norm() * brightness_of(emitter.radiance) * middle_of(emitter);
        node.normal += brightness_of(emitter.radiance) * area;
        bounds.extend(middle_of(emitter));
    }
    node.centre /= brightness_of(node.power);
    node.normal /= brightness_of(node.power);
    for (const Emitter& emitter : emitters) {
        for (const Vec3f& corner : emitter.corners) {
            node.radius = std::max(node.radius, (corner - node.centre).norm());
        }
    }
    const Emitter& central = *std::ranges::min_element(
        emitters, {}, [&](const Emitter& emitter) { return (middle_of(emitter) - node.centre).squaredNorm(); });
    node.target = middle_of(central) + 2 * kLift * area_vector(central.corners).normalized();
    const std::size_t index = nodes_.size();
    nodes_.push_back(node);
    if (emitters.size() == 1) {
        nodes_[index].emitter = emitters[0];
        return;
    }
    // Lamps stand apart, so a cut through the middle of the space keeps each one whole where a median would not.
    int axis = 0;
    bounds.sizes().maxCoeff(&axis);
    const auto beyond = std::ranges::stable_partition(
        emitters, [&](const Emitter& emitter) { return middle_of(emitter)[axis] < bounds.center()[axis]; });
    const bool is_split = !beyond.empty() && beyond.size() < emitters.size();
    const std::size_t half = is_split ? emitters.size() - beyond.size() : emitters.size() / 2;
    add_node(emitters.first(half));
    nodes_[index].second_child = static_cast<std::uint32_t>(nodes_.size());
    add_node(emitters.subspan(half));
}

void EmitterTree::cut_for(const Box3f& box, float reach, float faintest, std::vector<const EmitterNode*>& nodes) const {
    nodes.clear();
    for (std::vector<std::uint32_t> pending = roots_; !pending.empty();) {
        const std::uint32_t index = pending.back();
        pending.pop_back();
        const EmitterNode& node = nodes_[index];
        const float distance = box.exteriorDistance(node.centre);
        const float gap = std::max(distance - node.radius, 1.0F);
        const float most = brightness_of(node.power) / (std::numbers::pi_v<float> * gap * gap);
        if (gap > reach || most < faintest) {
            continue;
        }
        // The fainter a node is, the wider it may look.
        const float widest = most < 16 * faintest ? 0.5F : 0.2F;
        if (node.emitter || node.radius < widest * distance) {
            nodes.push_back(&node);
        } else {
            pending.insert(pending.end(), {node.second_child, index + 1});
        }
    }
}

}  // namespace bspc::baking
