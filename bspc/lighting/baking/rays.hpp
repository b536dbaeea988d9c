#pragma once

// The compiler's whole use of Embree, which is loaded when the first Tracer is made.

#include <memory>
#include <span>

#include "lighting/baking/bake_scene.hpp"

namespace bspc::baking {

struct LightRay {
    Vec3f origin;
    /// Of unit length.
    Vec3f direction;
    float length = kEndless;
};

struct Hit {
    /// A ray that meets nothing ends in Finish::kVoid, at its length.
    std::uint32_t finish = Finish::kVoid;
    /// Of BakeScene::lit, or kNoIndex.
    std::uint32_t triangle = 0;
    float distance = 0;
    bool is_back = false;
};

/// Traces rays against all of a scene that casts a shadow, from either side. Any number of threads may use it at once.
/// It is fastest where neighbours in a list of rays run side by side.
class Tracer {
public:
    /// The scene must outlive this. Throws CannotBake.
    explicit Tracer(const BakeScene& scene);
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer();

    void find_hits(std::span<const LightRay> rays, std::vector<Hit>& hits) const;
    /// Gives 1 for each ray that meets anything, and 0 for the rest.
    void find_blocked(std::span<const LightRay> rays, std::vector<std::uint8_t>& blocked) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace bspc::baking
