#pragma once

#include "bspview/news.hpp"
#include "bspview/viewer.hpp"

namespace bspview {

/// A camera in open space that looks at a place, if there is any open space near. It stands toward the end of `path`,
/// which for a leak is the inside of the map, or else toward `from`.
Camera viewpoint_for(const loader::World& world, const bmap::Point& place, const Lines& path, const bmap::Point& from);

/// Goes through the faults of the last compile, and flies the camera to each that has a position.
class FaultTour {
public:
    /// Starts again from the first, unless they are the same faults.
    void set_faults(const std::vector<Fault>& faults, Viewer& viewer);

    [[nodiscard]] const std::vector<Fault>& faults() const { return faults_; }
    /// Nothing before the first fault, and after the last.
    [[nodiscard]] std::optional<std::size_t> current() const { return current_; }

    /// To the next fault for 1, and to the one before for -1. Marks it, and starts the flight.
    void step(int steps, Viewer& viewer);

    /// Moves the camera on, if it is in flight.
    void fly(double seconds, Camera& camera);

private:
    struct Flight {
        Camera from;
        Camera to;
        double seconds = 0;
    };

    std::vector<Fault> faults_;
    std::optional<std::size_t> current_;
    std::optional<Flight> flight_;
};

}  // namespace bspview
