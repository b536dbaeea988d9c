// Quake 3's models. One frame is read, and tags are passed over.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numbers>

#include "decl/maths.hpp"
#include "little_endian.hpp"
#include "model/readers.hpp"
#include "model/skin_file.hpp"

namespace formats {
namespace {

/// The model or one of its surfaces: a header, and the arrays to which the header gives offsets.
class Md3Block {
public:
    static constexpr std::size_t kHeaderSize = 108;
    static constexpr std::size_t kNameSize = 64;

    Md3Block(std::string_view file, std::uint64_t start) : file_(file), start_(start) {
        header_ = range(0, kHeaderSize, "a header");
    }

    [[nodiscard]] std::uint64_t field(std::size_t offset) const { return little_endian(&header_[offset], 4); }

    [[nodiscard]] std::string_view range(std::uint64_t offset, std::uint64_t count, std::string_view what) const {
        if (!holds_range(file_, start_ + offset, count)) {
            throw ModelError(fmt::format("byte {}: the file ends within {}", start_ + offset, what));
        }
        return file_.substr(start_ + offset, count);
    }

    [[noreturn]] void refuse(std::string_view reason) const {
        throw ModelError(fmt::format("byte {}: {}", start_, reason));
    }

private:
    std::string_view file_;
    std::uint64_t start_;
    std::string_view header_;
};

// Offsets in the model's header.
constexpr std::size_t kMd3Version = 4;
constexpr std::size_t kMd3SurfaceCount = 84;
constexpr std::size_t kMd3Surfaces = 100;

// Offsets in a surface's header.
constexpr std::size_t kSurfaceName = 4;
constexpr std::size_t kFrameCount = 72;
constexpr std::size_t kShaderCount = 76;
constexpr std::size_t kVertexCount = 80;
constexpr std::size_t kTriangleCount = 84;
constexpr std::size_t kTrianglesAt = 88;
constexpr std::size_t kShadersAt = 92;
constexpr std::size_t kTexturesAt = 96;
constexpr std::size_t kVerticesAt = 100;
constexpr std::size_t kSurfaceEnd = 104;

ModelVertex md3_vertex(const char* packed, const char* texture) {
    constexpr float kStepsPerUnit = 64;
    constexpr double kRadiansPerStep = std::numbers::pi / 128;
    ModelVertex vertex;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto steps = static_cast<std::int16_t>(little_endian(packed + 2 * axis, 2));
        vertex.position[axis] = static_cast<float>(steps) / kStepsPerUnit;
    }
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(little_endian(texture + 4 * axis, 4)));
        vertex.texture[axis] = std::isfinite(value) ? value : 0;
    }
    const double from_zenith = static_cast<std::uint8_t>(packed[6]) * kRadiansPerStep;
    const double around = static_cast<std::uint8_t>(packed[7]) * kRadiansPerStep;
    vertex.normal = {static_cast<float>(maths::cos(around) * maths::sin(from_zenith)),
                     static_cast<float>(maths::sin(around) * maths::sin(from_zenith)),
                     static_cast<float>(maths::cos(from_zenith))};
    return vertex;
}

/// The surface's first shader. Some exporters leave it empty, and give the surface its name.
std::string md3_shader(const Md3Block& surface, std::string_view surface_name) {
    std::string field;
    // Some exporters write a shader but count none, and the compilers read it all the same.
    const auto lies_elsewhere = [&](std::size_t offset) {
        return surface.field(offset) < surface.field(kShadersAt) ||
               surface.field(offset) >= surface.field(kShadersAt) + Md3Block::kNameSize;
    };
    const bool has_room =
        surface.field(kShadersAt) >= Md3Block::kHeaderSize &&
        std::ranges::all_of(std::array{kTrianglesAt, kTexturesAt, kVerticesAt, kSurfaceEnd}, lies_elsewhere);
    if (surface.field(kShaderCount) > 0 || has_room) {
        field = surface.range(surface.field(kShadersAt), Md3Block::kNameSize, "a shader's name");
    }
    // id's own tool blanks the first letter in models that are meant to have a skin.
    if (field.starts_with(std::string_view("\0odels", 6))) {
        field[0] = 'm';
    }
    const std::string_view name = padded_text(field).empty() ? surface_name : padded_text(field);
    const std::string rooted = as_rooted_path(name);
    const bool is_on_a_disk = rooted.starts_with("//") || rooted.starts_with("/..") || name.find(':') == 1;
    return std::string(is_on_a_disk && !game_path_in(rooted).empty() ? game_path_in(rooted) : name);
}

void add_md3_surface(const Md3Block& surface, const SkinFile& skin, ModelReading& reading) {
    constexpr std::size_t kVertexSize = 8;
    constexpr std::size_t kTriangleSize = 12;
    const std::string_view name = padded_text(surface.range(kSurfaceName, Md3Block::kNameSize, "a header"));
    const std::optional<std::string> shader = skin.shader_for(name, md3_shader(surface, name));
    if (!shader || surface.field(kTriangleCount) == 0) {
        return;
    }
    const std::uint64_t frame = reading.options.frame;
    if (frame >= surface.field(kFrameCount)) {
        throw ModelError(fmt::format("it has no frame {}, since its {} frames are numbered from 0", frame,
                                     surface.field(kFrameCount)));
    }
    const std::uint64_t count = surface.field(kVertexCount);
    const std::string_view textures =
        surface.range(surface.field(kTexturesAt), count * kVertexSize, "the texture coordinates");
    const std::string_view vertices =
        surface.range(surface.field(kVerticesAt) + frame * textures.size(), textures.size(), "the vertices");
    std::string_view triangles =
        surface.range(surface.field(kTrianglesAt), surface.field(kTriangleCount) * kTriangleSize, "the triangles");
    const auto corner = [&](std::size_t i) {
        const std::uint64_t index = little_endian(&triangles[4 * i], 4);
        if (index >= count) {
            surface.refuse(fmt::format("a triangle uses vertex {} of a surface that has {}", index, count));
        }
        return md3_vertex(&vertices[index * kVertexSize], &textures[index * kVertexSize]);
    };
    const std::uint32_t material = reading.triangles.material(*shader);
    for (; !triangles.empty(); triangles.remove_prefix(kTriangleSize)) {
        if (const auto excess = reading.count_polygon(3)) {
            throw ModelError(*excess);
        }
        // Quake's triangles run clockwise.
        reading.triangles.add(std::array{ModelTriangle{{corner(0), corner(2), corner(1)}, material}});
    }
}

}  // namespace

void read_md3(std::string_view bytes, ModelReading& reading) {
    constexpr std::uint64_t kVersion = 15;
    constexpr std::uint64_t kMostSurfaces = 4096;
    if (!bytes.starts_with("IDP3")) {
        throw ModelError("the file does not start as an .md3 file does");
    }
    const Md3Block model(bytes, 0);
    if (model.field(kMd3Version) != kVersion) {
        model.refuse(fmt::format("the version is {}, and only {} is known", model.field(kMd3Version), kVersion));
    }
    if (model.field(kMd3SurfaceCount) > kMostSurfaces) {
        model.refuse(fmt::format("it has {} surfaces; the limit is {}", model.field(kMd3SurfaceCount), kMostSurfaces));
    }
    const SkinFile skin(reading.options.skin);
    std::uint64_t start = model.field(kMd3Surfaces);
    for (std::uint64_t index = 0; index < model.field(kMd3SurfaceCount); ++index) {
        const Md3Block surface(bytes, start);
        if (surface.field(kSurfaceEnd) < Md3Block::kHeaderSize) {
            surface.refuse("a surface is shorter than its header");
        }
        add_md3_surface(surface, skin, reading);
        start += surface.field(kSurfaceEnd);
    }
}

}  // namespace formats
