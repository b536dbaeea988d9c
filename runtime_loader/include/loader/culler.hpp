#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "loader/view.hpp"
#include "loader/world.hpp"

namespace loader {

/// What may show in a view, each thing once. The lists last until the culler is next used.
struct Visible {
    /// Indices of the map's arrays.
    std::span<const std::uint32_t> chunks;
    std::span<const std::uint32_t> clusters;
};

/// Finds what is visible, and allocates nothing after it is made. Give each thread its own.
class Culler {
public:
    /// The world must outlive it, and stay where it is.
    explicit Culler(const World& world);
    Culler(Culler&&) noexcept;
    Culler& operator=(Culler&&) noexcept;
    ~Culler();

    /// Keeps what is in the eye's row of the visibility table, and in the frustum as that is narrowed through each open
    /// portal. From solid space, such as outside the map, it keeps all that is in the frustum.
    Visible cull(const View& view);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace loader
