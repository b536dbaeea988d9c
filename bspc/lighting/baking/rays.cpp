#include "lighting/baking/rays.hpp"

#include <embree3/rtcore.h>
#include <fmt/format.h>

#include <deque>

#include "base/parallel.hpp"
#include "lighting/baking/bake_progress.hpp"
#include "platform/shared_library.hpp"

namespace bspc::baking {
namespace {

constexpr std::size_t kPacket = 16;

platform::SharedLibrary open_embree() {
    try {
        // It is 40 MB, and linking it would slow the start of every command.
        return platform::SharedLibrary::named("libembree3.so.3", "libembree3.dll");
    } catch (const platform::CannotLoad& error) {
        throw CannotBake(
            fmt::format("baking light needs Embree 3, which could not be loaded ({}). Either it is not installed, or "
                        "bspc is out of memory; --light none does without it",
                        error.what()));
    }
}

[[noreturn]] void fail_with(RTCError error) {
    if (error == RTC_ERROR_OUT_OF_MEMORY) {
        throw std::bad_alloc();
    }
    if (error == RTC_ERROR_UNSUPPORTED_CPU) {
        throw CannotBake("Embree does not run on this processor; give --light none");
    }
    throw CannotBake(
        fmt::format("Embree failed with error {}, as it does when it is out of memory or of threads; give fewer "
                    "--threads, or --light none",
                    static_cast<int>(error)));
}

struct Embree {
    platform::SharedLibrary library = open_embree();
#define BSPC_EMBREE_FUNCTION(name) library.find<decltype(name)>(#name)
    decltype(&rtcNewDevice) new_device = BSPC_EMBREE_FUNCTION(rtcNewDevice);
    decltype(&rtcReleaseDevice) release_device = BSPC_EMBREE_FUNCTION(rtcReleaseDevice);
    decltype(&rtcGetDeviceError) error_of = BSPC_EMBREE_FUNCTION(rtcGetDeviceError);
    decltype(&rtcNewScene) new_scene = BSPC_EMBREE_FUNCTION(rtcNewScene);
    decltype(&rtcSetSceneFlags) set_scene_flags = BSPC_EMBREE_FUNCTION(rtcSetSceneFlags);
    decltype(&rtcCommitScene) commit_scene = BSPC_EMBREE_FUNCTION(rtcCommitScene);
    decltype(&rtcReleaseScene) release_scene = BSPC_EMBREE_FUNCTION(rtcReleaseScene);
    decltype(&rtcNewGeometry) new_geometry = BSPC_EMBREE_FUNCTION(rtcNewGeometry);
    decltype(&rtcSetSharedGeometryBuffer) share_buffer = BSPC_EMBREE_FUNCTION(rtcSetSharedGeometryBuffer);
    decltype(&rtcSetGeometryUserData) set_user_data = BSPC_EMBREE_FUNCTION(rtcSetGeometryUserData);
    decltype(&rtcSetGeometryIntersectFilterFunction) set_hit_filter =
        BSPC_EMBREE_FUNCTION(rtcSetGeometryIntersectFilterFunction);
    decltype(&rtcSetGeometryOccludedFilterFunction) set_shadow_filter =
        BSPC_EMBREE_FUNCTION(rtcSetGeometryOccludedFilterFunction);
    decltype(&rtcSetGeometryInstancedScene) set_instanced_scene = BSPC_EMBREE_FUNCTION(rtcSetGeometryInstancedScene);
    decltype(&rtcSetGeometryTransform) set_transform = BSPC_EMBREE_FUNCTION(rtcSetGeometryTransform);
    decltype(&rtcCommitGeometry) commit_geometry = BSPC_EMBREE_FUNCTION(rtcCommitGeometry);
    decltype(&rtcAttachGeometry) attach_geometry = BSPC_EMBREE_FUNCTION(rtcAttachGeometry);
    decltype(&rtcReleaseGeometry) release_geometry = BSPC_EMBREE_FUNCTION(rtcReleaseGeometry);
    decltype(&rtcIntersect16) intersect = BSPC_EMBREE_FUNCTION(rtcIntersect16);
    decltype(&rtcOccluded16) occluded = BSPC_EMBREE_FUNCTION(rtcOccluded16);
#undef BSPC_EMBREE_FUNCTION
};

const Embree& embree() {
    // Never unloaded, since threads may still be in its code as the program ends.
    static const auto* const loaded = new Embree;
    return *loaded;
}

/// Those of a mesh's triangles that are solid, or those that are cut out.
struct MeshPart {
    const BakeScene* scene = nullptr;
    const Mesh* mesh = nullptr;
    /// For each of Embree's triangles: its index in the mesh, and its corners.
    std::vector<std::uint32_t> triangles;
    std::vector<std::array<std::uint32_t, 3>> corners;
};

bool is_hole(const MeshPart& part, std::uint32_t index, float u, float v) {
    const MeshTriangle& triangle = part.mesh->triangles[part.triangles[index]];
    const auto& [image, threshold, is_inverse] = *part.scene->finishes[triangle.finish].cut_out;
    const auto corner = [&](std::size_t i) { return part.mesh->vertices[triangle.corners[i]].texture; };
    const Vec2f st = (1 - u - v) * corner(0) + u * corner(1) + v * corner(2);
    const auto texel = [](float along, std::uint32_t size) {
        const float within = (along - std::floor(along)) * static_cast<float>(size);
        return within > 0 ? std::min(static_cast<std::uint32_t>(within), size - 1) : 0;
    };
    const float alpha = image.at(texel(st.x(), image.width), texel(st.y(), image.height))[3];
    return (alpha > threshold * 255) == is_inverse;
}

void pass_through_holes(const RTCFilterFunctionNArguments* call) {
    const auto& part = *static_cast<const MeshPart*>(call->geometryUserPtr);
    for (unsigned i = 0; i < call->N; ++i) {
        if (call->valid[i] != 0 && is_hole(part, RTCHitN_primID(call->hit, call->N, i),
                                           RTCHitN_u(call->hit, call->N, i), RTCHitN_v(call->hit, call->N, i))) {
            call->valid[i] = 0;
        }
    }
}

struct Packet {
    alignas(64) std::array<int, kPacket> valid{};
    RTCRayHit16 lanes{};

    void fill(std::span<const LightRay> rays) {
        RTCRay16& to = lanes.ray;
        valid.fill(0);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const auto& [origin, direction, length] = rays[i];
            // Embree takes no number that is not finite, or nearly not.
            valid[i] = origin.squaredNorm() + direction.squaredNorm() < 1e18F && length > 0 ? -1 : 0;
            to.org_x[i] = origin.x();
            to.org_y[i] = origin.y();
            to.org_z[i] = origin.z();
            to.dir_x[i] = direction.x();
            to.dir_y[i] = direction.y();
            to.dir_z[i] = direction.z();
            to.tfar[i] = std::max(length, 0.0F);
            to.mask[i] = ~0U;
            lanes.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
            lanes.hit.instID[0][i] = RTC_INVALID_GEOMETRY_ID;
        }
    }
};

}  // namespace

struct Tracer::State {
    /// Each mesh has two parts, which are two geometries. The scene's own meshes come first, and then the instances.
    static constexpr unsigned kWorldParts = 4;

    explicit State(const BakeScene& of) : scene(of) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        for (RTCScene each : scenes) {
            api.release_scene(each);
        }
        if (device != nullptr) {
            api.release_device(device);
        }
    }

    RTCScene add_scene() {
        RTCScene added = scenes.emplace_back(api.new_scene(device));
        // Otherwise a ray may slip between two triangles that share an edge.
        api.set_scene_flags(added, RTC_SCENE_FLAG_ROBUST);
        return added;
    }

    void attach(RTCScene to, RTCGeometry geometry) const {
        api.commit_geometry(geometry);
        api.attach_geometry(to, geometry);
        api.release_geometry(geometry);
    }

    void add_mesh(RTCScene to, const Mesh& mesh) {
        for (const bool is_cut_out : {false, true}) {
            MeshPart& part = parts.emplace_back(MeshPart{&scene, &mesh});
            for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
                const MeshTriangle& triangle = mesh.triangles[index];
                if (triangle.casts_shadow && scene.finishes[triangle.finish].cut_out.has_value() == is_cut_out) {
                    part.triangles.push_back(index);
                    part.corners.push_back(triangle.corners);
                }
            }
            RTCGeometry geometry = api.new_geometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
            api.share_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh.vertices.data(), 0,
                             sizeof(MeshVertex), mesh.vertices.size());
            // Embree may read a little past the end of a buffer.
            part.corners.resize(part.corners.size() + 1);
            api.share_buffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, part.corners.data(), 0,
                             sizeof(part.corners[0]), part.triangles.size());
            if (is_cut_out && !part.triangles.empty()) {
                api.set_user_data(geometry, &part);
                api.set_hit_filter(geometry, pass_through_holes);
                api.set_shadow_filter(geometry, pass_through_holes);
            }
            attach(to, geometry);
        }
    }

    void build() {
        device = api.new_device(nullptr);
        if (device == nullptr) {
            fail_with(api.error_of(nullptr));
        }
        world = add_scene();
        add_mesh(world, scene.lit);
        add_mesh(world, scene.unlit);
        for (const Mesh& model : scene.models) {
            add_mesh(add_scene(), model);
            api.commit_scene(scenes.back());
        }
        for (const auto& [model, placement] : scene.placed) {
            RTCGeometry geometry = api.new_geometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
            api.set_instanced_scene(geometry, scenes[1 + model]);
            api.set_transform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, placement.data());
            attach(world, geometry);
        }
        api.commit_scene(world);
        if (const RTCError error = api.error_of(device); error != RTC_ERROR_NONE) {
            fail_with(error);
        }
    }

    [[nodiscard]] Hit hit_of(const RTCRayHit16& lanes, std::size_t i, const LightRay& ray) const {
        const RTCHit16& found = lanes.hit;
        if (found.geomID[i] == RTC_INVALID_GEOMETRY_ID) {
            return {Finish::kVoid, kNoIndex, ray.length};
        }
        std::size_t index = found.geomID[i];
        Vec3f direction = ray.direction;
        if (const unsigned instance = found.instID[0][i]; instance != RTC_INVALID_GEOMETRY_ID) {
            const auto& [model, placement] = scene.placed[instance - kWorldParts];
            index += kWorldParts + 2 * std::size_t{model};
            // The normal is in the model's own space.
            direction = placement.leftCols<3>().inverse() * direction;
        }
        const MeshPart& part = parts[index];
        const std::uint32_t triangle = part.triangles[found.primID[i]];
        return {part.mesh->triangles[triangle].finish, part.mesh == &scene.lit ? triangle : kNoIndex, lanes.ray.tfar[i],
                direction.dot(Vec3f(found.Ng_x[i], found.Ng_y[i], found.Ng_z[i])) > 0};
    }

    const Embree& api = embree();
    const BakeScene& scene;
    RTCDevice device = nullptr;
    std::vector<RTCScene> scenes;
    RTCScene world = nullptr;
    std::deque<MeshPart> parts;
};

Tracer::Tracer(const BakeScene& scene) : state_(std::make_unique<State>(scene)) {
    // Embree builds with as many threads as its device is made under. With more, its tree could vary, and so could the
    // one that a ray meets of two triangles at the same distance.
    with_threads(1, [&] { state_->build(); });
}

Tracer::~Tracer() = default;

void Tracer::find_hits(std::span<const LightRay> rays, std::vector<Hit>& hits) const {
    hits.resize(rays.size());
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    Packet packet;
    for (std::size_t first = 0; first < rays.size(); first += kPacket) {
        const auto some = rays.subspan(first, std::min(kPacket, rays.size() - first));
        packet.fill(some);
        state_->api.intersect(packet.valid.data(), state_->world, &context, &packet.lanes);
        for (std::size_t i = 0; i < some.size(); ++i) {
            hits[first + i] = state_->hit_of(packet.lanes, i, some[i]);
        }
    }
}

void Tracer::find_blocked(std::span<const LightRay> rays, std::vector<std::uint8_t>& blocked) const {
    blocked.resize(rays.size());
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    Packet packet;
    for (std::size_t first = 0; first < rays.size(); first += kPacket) {
        const auto some = rays.subspan(first, std::min(kPacket, rays.size() - first));
        packet.fill(some);
        state_->api.occluded(packet.valid.data(), state_->world, &context, &packet.lanes.ray);
        for (std::size_t i = 0; i < some.size(); ++i) {
            blocked[first + i] = packet.lanes.ray.tfar[i] < 0 ? 1 : 0;
        }
    }
}

}  // namespace bspc::baking
