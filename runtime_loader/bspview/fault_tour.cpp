#include "bspview/fault_tour.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace bspview {
namespace {

using Place = Eigen::Vector3d;

/// In units.
constexpr double kViewingDistance = 192;
constexpr double kProbeStep = 8;
constexpr double kMarkRadius = 16;

constexpr double kFlightSeconds = 0.4;

bmap::Point point_of(const Place& place) {
    return {place.x(), place.y(), place.z()};
}

/// How far the camera can back away. A fault may lie within a wall, so the first solid is passed through.
double room_along(const loader::World& world, const Place& place, const Place& direction) {
    double room = 0;
    for (int step = 1; step * kProbeStep <= kViewingDistance; ++step) {
        if (world.locate(point_of(place + step * kProbeStep * direction)).area >= 0) {
            room = (step - 0.5) * kProbeStep;
        } else if (room > 0) {
            break;
        }
    }
    return room;
}

/// To the first corner of the path that lies well beyond the place.
std::optional<Place> direction_along(const Lines& path, const Place& place) {
    const auto distance = [&](const renderer::Line& line) {
        const Place from(line.from.data());
        const Place along = Place(line.to.data()) - from;
        const double share = std::clamp((place - from).dot(along) / std::max(along.squaredNorm(), 1.0), 0.0, 1.0);
        return (from + share * along - place).norm();
    };
    for (auto line = std::ranges::min_element(path, {}, distance); line != path.end(); ++line) {
        if (const Place way = Place(line->to.data()) - place; way.norm() > kViewingDistance / 4) {
            return way.normalized();
        }
    }
    return std::nullopt;
}

void add_mark(Lines& lines, const Place& place) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const double first : {-kMarkRadius, kMarkRadius}) {
            for (const double second : {-kMarkRadius, kMarkRadius}) {
                lines.push_back({point_of(place + first * Place::Unit(axis)),
                                 point_of(place + second * Place::Unit((axis + 1) % 3)), kYellow});
            }
        }
    }
}

}  // namespace

Camera viewpoint_for(const loader::World& world, const bmap::Point& place, const Lines& path, const bmap::Point& from) {
    const Place target(place.data());
    const Place wanted = direction_along(path, target).value_or((Place(from.data()) - target).normalized());
    Place back = -Place::UnitX() * kViewingDistance;
    double best = 0;
    for (int corner = 0; corner < 27; ++corner) {
        const Eigen::Vector3i offset(corner % 3 - 1, corner / 3 % 3 - 1, corner / 9 - 1);
        // Straight along the path, the path would be a dot. A steep view is hard to find one's way from.
        const Place direction = (wanted + 0.6 * offset.cast<double>().normalized()).normalized();
        for (const Place& each : {direction, Place(offset.cast<double>().normalized())}) {
            const double room = each.isZero() ? 0 : room_along(world, target, each);
            const double score = room * (2 + std::min(each.dot(wanted), 0.8) - std::abs(each.z() - 0.1));
            if (score > best) {
                best = score;
                back = room * each;
            }
        }
    }
    constexpr double kDegrees = 180 / std::numbers::pi;
    return {point_of(target + back), std::atan2(-back.y(), -back.x()) * kDegrees,
            std::atan2(back.z(), back.head<2>().norm()) * kDegrees};
}

void FaultTour::set_faults(const std::vector<Fault>& faults, Viewer& viewer) {
    if (faults != faults_) {
        faults_ = faults;
        current_.reset();
        viewer.marks.clear();
    }
}

void FaultTour::step(int steps, Viewer& viewer) {
    if (faults_.empty()) {
        return;
    }
    const std::size_t count = faults_.size();
    viewer.marks.clear();
    // The number after the last stands for none.
    const std::size_t next = (current_.value_or(count) + count + 1 + steps) % (count + 1);
    current_ = next < count ? std::optional(next) : std::nullopt;
    if (!current_) {
        return;
    }
    const Fault& fault = faults_[next];
    if (!fault.position) {
        return;
    }
    try {
        viewer.marks = fault.pointfile.empty() ? Lines{} : read_pointfile(fault.pointfile);
    } catch (const Failure&) {
        // A later compile has removed it, and its result is on the way.
        viewer.marks.clear();
    }
    flight_ = {viewer.camera, viewpoint_for(viewer.world(), *fault.position, viewer.marks, viewer.camera.position)};
    add_mark(viewer.marks, Place(fault.position->data()));
    // A player would fall from there.
    viewer.settings.walks = false;
}

void FaultTour::fly(double seconds, Camera& camera) {
    if (!flight_) {
        return;
    }
    auto& [from, to, flown] = *flight_;
    flown += seconds;
    const double share = (1 - std::cos(std::numbers::pi * std::min(flown / kFlightSeconds, 1.0))) / 2;
    camera = from;
    camera.turn(share * std::remainder(to.yaw - from.yaw, 360), share * (to.pitch - from.pitch));
    for (std::size_t i = 0; i < 3; ++i) {
        camera.position[i] = std::lerp(from.position[i], to.position[i], share);
    }
    if (flown >= kFlightSeconds) {
        flight_.reset();
    }
}

}  // namespace bspview
