// A glTF file's animations, as tracks that are linear or stepped.

#include <set>

#include "model/gltf/skeleton.hpp"

namespace formats::gltf {
namespace {

using Part = bmap::Track::Part;
using Key = Eigen::Vector4d;

/// How far the straight pieces of a cubic track may stray from it, as a share of its largest value. For a rotation,
/// that is about a hundredth of a degree.
constexpr double kCurveTolerance = 1e-4;
/// The span between two keys of a cubic track is halved at most so many times.
constexpr int kMostHalvings = 8;

constexpr std::array<std::string_view, 3> kPaths{"translation", "rotation", "scale"};

/// A cubic between two keys, whose tangents are for the whole span.
struct Curve {
    Key from;
    Key leaving;
    Key arriving;
    Key to;
    bool is_rotation = false;

    [[nodiscard]] Key at(double t) const {
        const double rest = 1 - t;
        const Key value =
            rest * rest * ((1 + 2 * t) * from + t * leaving) + t * t * ((3 - 2 * t) * to - rest * arriving);
        return is_rotation ? value.normalized() : value;
    }

    [[nodiscard]] bool is_straight(double start, double end, double tolerance) const {
        // Between rotations as near as this, a straight line is as good as the arc that the loader takes.
        constexpr double kLeastCosine = 0.995;
        const Key first = at(start);
        const Key last = at(end);
        const auto strays = [&](double share) {
            const Key line = first + share * (last - first);
            return ((is_rotation ? line.normalized() : line) - at(start + share * (end - start))).norm() > tolerance;
        };
        return (!is_rotation || first.dot(last) >= kLeastCosine) && !strays(0.25) && !strays(0.5) && !strays(0.75);
    }
};

class TrackReader {
public:
    TrackReader(const tinygltf::Model& document, const tinygltf::AnimationSampler& sampler, RigTrack& track,
                RigBuilder& rig)
        : times_(document, sampler.input), values_(document, sampler.output), track_(track), rig_(rig) {}

    /// `start` is the file's time at which the clip begins.
    void read(const std::string& interpolation, double start) {
        const bool is_cubic = interpolation == "CUBICSPLINE";
        if (!is_cubic && interpolation != "STEP" && interpolation != "LINEAR") {
            throw ModelError("its interpolation is not LINEAR, STEP or CUBICSPLINE");
        }
        track_.interpolation =
            interpolation == "STEP" ? bmap::Track::Interpolation::step : bmap::Track::Interpolation::linear;
        rig_.count_keys(times_.size());
        if (values_.size() != times_.size() * (is_cubic ? 3 : 1)) {
            throw ModelError(fmt::format("it has {} values for {} times", values_.size(), times_.size()));
        }
        double largest = 0;
        for (std::size_t key = 0; is_cubic && key < times_.size(); ++key) {
            largest = std::max(largest, value_of(3 * key + 1).norm());
        }
        double before = 0;
        for (std::size_t key = 0; key < times_.size(); ++key) {
            const double time = times_.at<1>(key)[0] - start;
            if (time < before) {
                throw ModelError(fmt::format("the time of key {} is before that of the one before it", key));
            }
            if (is_cubic && key > 0) {
                const double span = time - before;
                const Curve curve{value_of(3 * key - 2), span * value_of(3 * key - 1), span * value_of(3 * key),
                                  value_of(3 * key + 1), track_.part == Part::rotation};
                const double size =
                    curve.is_rotation ? 1 : largest + (curve.leaving.norm() + curve.arriving.norm()) / 8;
                add_within({curve, before, span, kCurveTolerance * size}, 0, 1, kMostHalvings);
            }
            add_key(time, value_of(is_cubic ? 3 * key + 1 : key));
            before = time;
        }
    }

private:
    struct TimedCurve {
        Curve curve;
        double start;
        double span;
        double tolerance;
    };

    [[nodiscard]] Key value_of(std::size_t element) const { return values_.at<4>(element); }

    /// Adds the keys that are needed between two shares of the span, but none at either end.
    void add_within(const TimedCurve& timed, double from, double to, int halvings) {
        if (halvings > 0 && !timed.curve.is_straight(from, to, timed.tolerance)) {
            const double middle = (from + to) / 2;
            rig_.count_keys(1);
            add_within(timed, from, middle, halvings - 1);
            add_key(timed.start + middle * timed.span, timed.curve.at(middle));
            add_within(timed, middle, to, halvings - 1);
        }
    }

    void add_key(double time, const Key& value) {
        // Two keys at one time make a jump.
        const double soonest = track_.times.empty() ? 0 : std::nextafter(track_.times.back(), HUGE_VALF);
        track_.times.push_back(to_rig_float(time < soonest ? soonest : time, "a key's time"));
        for (const double each : value.head(track_.part == Part::rotation ? 4 : 3)) {
            track_.values.push_back(to_rig_float(each, "a key's value"));
        }
    }

    Accessor times_;
    Accessor values_;
    RigTrack& track_;
    RigBuilder& rig_;
};

/// Returns whether the animation also drives shape keys.
bool add_animation(const tinygltf::Model& document, const Scene& scene, const tinygltf::Animation& animation,
                   std::string name, RigBuilder& rig) {
    // Blender's clips start at their first frame's time, and would pause for that long in each loop.
    double start = std::numeric_limits<double>::infinity();
    double end = 0;
    for (const tinygltf::AnimationSampler& sampler : animation.samplers) {
        const Accessor times(document, sampler.input);
        start = std::min<double>(start, to_rig_float(times.at<1>(0)[0], "a key's time"));
        end = std::max<double>(end, to_rig_float(times.at<1>(times.size() - 1)[0], "a key's time"));
    }
    RigClip clip{std::move(name), to_rig_float(std::max(end - start, 0.0), "its length")};
    bool drives_shapes = false;
    std::set<std::pair<int, Part>> driven;
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        drives_shapes = drives_shapes || channel.target_path == "weights";
        const auto* path = std::ranges::find(kPaths, channel.target_path);
        const auto part = static_cast<Part>(path - kPaths.begin());
        if (path == kPaths.end() || channel.target_node == -1) {
            continue;
        }
        const std::optional<SceneNode>& node = item(scene.nodes, channel.target_node, "node");
        if (node && driven.emplace(channel.target_node, part).second) {
            const tinygltf::AnimationSampler& sampler = item(animation.samplers, channel.sampler, "sampler");
            TrackReader(document, sampler, clip.tracks.emplace_back(RigTrack{node->rank, part}), rig)
                .read(sampler.interpolation, start);
        }
    }
    rig.add_clip(std::move(clip));
    return drives_shapes;
}

}  // namespace

void add_clips(const tinygltf::Model& document, const Scene& scene, RigBuilder& rig) {
    std::set<std::string> names;
    bool drives_shapes = false;
    for (std::size_t index = 0; index < document.animations.size(); ++index) {
        const tinygltf::Animation& animation = document.animations[index];
        std::string name = animation.name.empty() ? fmt::format("clip_{}", index) : animation.name;
        while (!names.insert(name).second) {
            name += fmt::format("_{}", index);
        }
        try {
            drives_shapes = add_animation(document, scene, animation, std::move(name), rig) || drives_shapes;
        } catch (const ModelError& error) {
            throw ModelError(fmt::format("animation {}: {}", index, error.what()));
        }
    }
    if (drives_shapes) {
        rig.add_loss("its clips move joints alone, so its shape keys stay as they are in the file");
    }
}

}  // namespace formats::gltf
