#include "surfaces/terrain/kernels.hpp"

#include "bspc/compile.hpp"

namespace bspc {
namespace {

// Each operation is that of input/pattern.cpp or quadtree.cpp, in the same order and precision. OpenCL rounds sums,
// products and quotients of doubles as IEEE 754 does, so the results are the same as long as none is fused.
constexpr const char* kKernelSource = R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

ulong mixed(ulong state, ulong more) {
    state += (more + 1) * 0x9E3779B97F4A7C15UL;
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9UL;
    state = (state ^ state >> 27) * 0x94D049BB133111EBUL;
    return state ^ state >> 31;
}

double blend(double from, double to, double share) {
    return from + (to - from) * share;
}

double fade(double t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

#define LONG (0.9238795325112867 * 1.4142135623730951)
#define SHORT (0.3826834323650898 * 1.4142135623730951)
constant double kCosines[8] = {LONG, SHORT, -SHORT, -LONG, -LONG, -SHORT, SHORT, LONG};

double corner(double x, double y, double i, double j, ulong seed) {
    const ulong direction = mixed(seed, ((ulong)(long)i << 32) + (ulong)(long)j) >> 61;
    return kCosines[direction] * (x - i) + kCosines[(direction + 6) % 8] * (y - j);
}

double gradient_noise(double x, double y, ulong seed) {
    const double column = floor(x);
    const double row = floor(y);
    const double across = fade(x - column);
    return blend(blend(corner(x, y, column, row, seed), corner(x, y, column + 1, row, seed), across),
                 blend(corner(x, y, column, row + 1, seed), corner(x, y, column + 1, row + 1, seed), across),
                 fade(y - row));
}

kernel void noise_heights(global float* heights, int columns, int rows, double cell_x, double cell_y, double half_x,
                          double half_y, double from, double span, ulong seed, int is_ridged, double frequency,
                          int octaves, double gain, double lacunarity) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (column > columns || row > rows) {
        return;
    }
    const double x = column * cell_x - half_x;
    const double y = row * cell_y - half_y;
    double sum = 0;
    double total = 0;
    double strength = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        const ulong own = mixed(seed, octave);
        const double value = gradient_noise(x * frequency + (double)(own & 0xFF) / 256,
                                            y * frequency + (double)(own >> 56) / 256, own);
        const double ridge = 1 - fabs(value);
        sum += strength * (is_ridged ? ridge * ridge : (value + 1) / 2);
        total += strength;
        strength *= gain;
        frequency *= lacunarity;
    }
    const double share = sum / total;
    heights[row * (columns + 1) + column] = (float)(from + span * (share < 0 ? 0 : share > 1 ? 1 : share));
}

#define TILE_CELLS 64
#define LEVELS 4
#define ALL_LEVELS 15

int2 turned_left(int2 step) {
    return (int2)(-step.y, step.x);
}

int cross_of(int2 u, int2 v) {
    return u.x * v.y - u.y * v.x;
}

bool is_within(int2 point, int2 last) {
    return point.x >= 0 && point.y >= 0 && point.x <= last.x && point.y <= last.y;
}

int flags_of_triangle(global const float* heights, global const uchar* exact, global const double* errors, int2 cells,
                      int2 a, int2 b, int2 c) {
    const int2 low = min(a, min(b, c));
    const int2 high = max(a, max(b, c));
    if (!is_within(low, cells - 1)) {
        return 0;
    }
    if (!is_within(high, cells)) {
        return ALL_LEVELS;
    }
    const int width = cells.x + 1;
    const int whole = cross_of(b - a, c - a);
    const double height = heights[a.y * width + a.x];
    const double toward_b = (heights[b.y * width + b.x] - height) / whole;
    const double toward_c = (heights[c.y * width + c.x] - height) / whole;
    float most = 0;
    int flags = 0;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const int of_b = cross_of((int2)(x, y) - a, c - a);
            const int of_c = cross_of(b - a, (int2)(x, y) - a);
            if (of_b >= 0 && of_c >= 0 && of_b + of_c <= whole) {
                const float error = (float)fabs(height + of_b * toward_b + of_c * toward_c - heights[y * width + x]);
                const uchar kind = error > 0 ? exact[y * width + x] : 0;
                flags |= kind == 2 ? ALL_LEVELS : kind;
                most = most < error ? error : most;
            }
        }
    }
    for (int level = 0; level < LEVELS; ++level) {
        flags |= most > errors[level] ? 1 << level : 0;
    }
    return flags;
}

// One generation of diamonds: those about the middles of the squares of one size, or of those squares' sides.
kernel void point_flags(global uchar* flags, global const float* heights, global const uchar* exact,
                        global const double* errors, int columns, int rows, int last_x, int last_y, int reach,
                        int is_square) {
    const int2 id = (int2)((int)get_global_id(0), (int)get_global_id(1));
    const int2 cells = (int2)(columns, rows);
    const int2 last = (int2)(last_x, last_y);
    const int2 middle = reach * (is_square ? 2 * id + 1 : (int2)(2 * id.x + 1 - id.y % 2, id.y));
    if (!is_within(middle, last)) {
        return;
    }
    const int2 side = reach * (is_square       ? (int2)(1, (id.x + id.y) % 2 == 0 ? 1 : -1)
                               : id.y % 2 == 1 ? (int2)(0, 1)
                                               : (int2)(1, 0));
    int own = flags[middle.y * (last.x + 1) + middle.x];
    int2 step = (side + turned_left(side)) / 2;
    for (int child = 0; child < 4 && (is_square || reach > 1); ++child, step = turned_left(step)) {
        const int2 point = middle + step;
        own |= is_within(point, last) ? flags[point.y * (last.x + 1) + point.x] : 0;
    }
    for (int sign = 1; sign >= -1 && own != ALL_LEVELS; sign -= 2) {
        own |= flags_of_triangle(heights, exact, errors, cells, middle + sign * turned_left(side), middle - sign * side,
                                 middle + sign * side);
    }
    const bool is_on_border = middle.x % TILE_CELLS == 0 || middle.y % TILE_CELLS == 0;
    flags[middle.y * (last.x + 1) + middle.x] = is_on_border && own != 0 ? ALL_LEVELS : own;
}
)";

static_assert(kTileCells == 64 && kLevels == 4 && static_cast<int>(Exact::nearby) == 1 &&
                  static_cast<int>(Exact::always) == 2,
              "the kernels have these as numbers");

}  // namespace

TerrainKernels::TerrainKernels() : program_(kKernelSource) {}

const TerrainKernels& TerrainKernels::shared() {
    // It is never destroyed, since a driver may have shut down by the time that static objects are.
    static const TerrainKernels* const kernels = new TerrainKernels;
    return *kernels;
}

void TerrainKernels::add_noise(const PlacedTerrain& terrain, HeightField& field) const {
    const decl::Noise& noise = terrain.pattern.noise.value();
    const auto [width, depth] = terrain.declaration.extent;
    const auto [from, to] = terrain.declaration.height;
    const GridIndex cells = field.cells();
    const opencl::Buffer heights = program_.upload(std::as_bytes(std::span(field.heights)));
    program_.run(
        "noise_heights", cells.x() + 1, cells.y() + 1,
        {heights, cells.x(), cells.y(), field.grid.cell_size[0], field.grid.cell_size[1], width / 2.0, depth / 2.0,
         double{from}, double{to - from}, terrain.pattern.seed, noise.kind == decl::Noise::Kind::ridged ? 1 : 0,
         1.0 / noise.wavelength, noise.octaves, double{noise.gain}, double{noise.lacunarity}});
    program_.download(heights, std::as_writable_bytes(std::span(field.heights)));
}

void TerrainKernels::add_flags(const HeightField& field, const LevelErrors& errors, const GridIndex& last,
                               std::span<std::uint8_t> flags) const {
    const opencl::Buffer own_flags = program_.upload(std::as_bytes(flags));
    const opencl::Buffer heights = program_.upload(std::as_bytes(std::span(field.heights)));
    const opencl::Buffer exact = program_.upload(std::as_bytes(std::span(field.exact)));
    const opencl::Buffer own_errors = program_.upload(std::as_bytes(std::span(errors)));
    const GridIndex cells = field.cells();
    for (int reach = 1; reach < kTileCells; reach *= 2) {
        for (const int is_square : {0, 1}) {
            program_.run(
                "point_flags", last.x() / (2 * reach) + 1, last.y() / (reach << is_square) + 1,
                {own_flags, heights, exact, own_errors, cells.x(), cells.y(), last.x(), last.y(), reach, is_square});
        }
    }
    program_.download(own_flags, std::as_writable_bytes(flags));
}

std::optional<std::string> opencl_device_name() {
    try {
        return TerrainKernels::shared().device_name();
    } catch (const opencl::Error&) {
        return std::nullopt;
    }
}

}  // namespace bspc
