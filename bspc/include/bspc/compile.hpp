#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "decl/diagnostics.hpp"
#include "decl/library.hpp"
#include "formats/map.hpp"

namespace bmap {
struct Map;
}

namespace formats {
class GameFiles;
}

namespace bspc {

class Cache;
class Ledger;

/// How much work goes into the visibility table. None of these ever hides what can be seen.
enum class Visibility : std::uint8_t { none, fast, full };

/// How much work goes into baked light.
enum class Baking : std::uint8_t { none, fast, full };
inline constexpr std::array<std::string_view, 3> kBakingNames{"none", "fast", "full"};

inline constexpr int kLeastChunkSize = 64;
inline constexpr int kGreatestChunkSize = 1 << 20;

struct CompileOptions {
    bool emit_bmap = true;
    bool emit_proc = false;
    bool emit_gltf = false;
    /// Compress the sections of the .bmap.
    bool compress = false;
    /// Otherwise every texture is RGBA8.
    bool compress_textures = true;
    /// The screen for which the texture table is made: its height in pixels, and its vertical field in degrees.
    int screen_height = 1080;
    double field_of_view = 60;
    /// Add a translucent surface on each side of each areaportal.
    bool debug_portals = false;
    Visibility visibility = Visibility::fast;
    /// In units. The first beats worldspawn's `chunk_size`, which beats the second.
    std::optional<double> chunk_size;
    double default_chunk_size = 1024;
    /// Where models and images are read from. Without it, each is missing.
    const formats::GameFiles* files = nullptr;
    /// 0 for one per core. The output does not depend on it.
    unsigned threads = 0;
    /// Called as each stage starts, never by two threads at once.
    std::function<void(std::string_view stage)> on_stage;
    /// Report leaks as warnings, and make the outside an area.
    bool allow_leaks = false;
    bool emit_overview = false;
    /// Keeps the results of costly stages for later compiles. The output does not depend on it.
    Cache* cache = nullptr;
    /// Has watched `files` and the library. With it, the .bmap records what it was made from.
    const Ledger* ledger = nullptr;
    /// The map's path within `files`, such as `maps/a.map`. RBDOOM-3-BFG's `maps/a_extra_ents.map` is found by it.
    std::string map_name;
    /// Agents that get a navigation mesh besides those in worldspawn's `agents` key, with commas between them.
    std::string agents;
    /// The engine's collision file, and its navigation file for each size that the map uses.
    bool emit_cm = false;
    bool emit_aas = false;
    /// Put each static light's shadow volume in the .proc, where the dialect's engine uses them.
    bool shadow_volumes = true;
    /// Otherwise patches make no triangles to draw, but are still collided with.
    bool draw_patches = true;
    /// The first beats worldspawn's `baked_light`, which beats the second. With none of them, the map's game decides.
    std::optional<Baking> light;
    std::optional<Baking> default_light;
    /// Called now and then while light is baked, never by two threads at once, with the share that is done. If it
    /// returns false, the map is compiled without baked light, and the result has `lacks_light`.
    std::function<bool(double share)> on_baking;
    /// Work out terrain's noise and simplification on an OpenCL device. The output does not depend on it. For a map
    /// with terrain, it is an error if there is no such device.
    bool opencl = false;
};

/// The name of the device that CompileOptions::opencl uses, or nothing if there is none. It loads OpenCL.
std::optional<std::string> opencl_device_name();

struct StageReport {
    std::string name;
    double seconds = 0;
    std::vector<std::pair<std::string, std::uint64_t>> counts;
};

struct BusyChunk {
    std::uint32_t chunk = 0;
    std::uint32_t area = 0;
    /// A place inside it.
    std::array<double, 3> position{};
    std::uint32_t visible_triangles = 0;
};

/// The few chunks from which the most triangles may be seen, the busiest first.
std::vector<BusyChunk> busiest_chunks(const bmap::Map& map);

/// What a pointfile can show. An overlap and a burial are the portal's outline.
inline constexpr std::array<std::string_view, 8> kPointfileKinds{
    "leak", "portal-gap", "portal-route", "portal-overlap", "portal-buried", "location", "no-floor", "unreachable"};

struct Pointfile {
    /// One of kPointfileKinds.
    std::string_view kind;
    std::string text;
    /// The index of the diagnostic that it explains.
    std::size_t diagnostic = 0;
};

/// The engine's navigation file for one size of AI.
struct AasFile {
    /// Without the dot, such as `aas48`.
    std::string extension;
    /// Empty for a size that the game has and the map does not use, whose file is then out of date.
    std::string text;
};

struct CompileResult {
    /// Otherwise the diagnostics hold an error, and there is no .bmap or .proc.
    bool succeeded = false;
    /// The bytes of each file, or nothing. The pointfile is the first leak's.
    std::string bmap;
    std::string proc;
    std::string gltf;
    std::string pointfile;

    std::uint64_t areas = 0;
    std::uint64_t portals = 0;
    /// Those of the world and of the brush entities.
    std::uint64_t triangles = 0;
    /// These only with a .bmap.
    std::uint64_t chunks = 0;
    std::uint64_t instances = 0;
    std::vector<BusyChunk> busiest_chunks;
    std::vector<StageReport> stages;
    /// Those of every leak, then those of the faulty areaportals and locations.
    std::vector<Pointfile> pointfiles;
    /// A plan as a PNG file, even where the map leaks.
    std::string overview;
    std::string cm;
    std::vector<AasFile> aas;
    /// CompileOptions::on_baking stopped the bake.
    bool lacks_light = false;
};

/// Compiles the map in the library's dialect. Touches files only through the options.
CompileResult compile(const formats::Map& map, const decl::Library& library, const CompileOptions& options,
                      decl::Diagnostics& diagnostics);

}  // namespace bspc
