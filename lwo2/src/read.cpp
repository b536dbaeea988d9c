#include <map>
#include <numbers>
#include <utility>

#include "cursor.hpp"
#include "lwo2/object.hpp"

namespace lwo2 {
namespace {

constexpr std::size_t kChunkLengthSize = 4;
constexpr std::size_t kSubchunkLengthSize = 2;
constexpr std::uint32_t kNoTag = 0xffff'ffff;

/// LightWave's default of 89.5 degrees.
constexpr float kDefaultSmoothingAngle = 1.56207F;

void read_surface(Cursor& chunk, Surface& surface) {
    constexpr std::uint16_t kBothSides = 3;
    chunk.text();  // The surface that it was derived from.
    while (!chunk.at_end()) {
        Cursor field = chunk.chunk(kSubchunkLengthSize);
        if (field.id() == "COLR") {
            surface.color = field.point();
        } else if (field.id() == "SMAN") {
            surface.smoothing_angle = field.f4();
        } else if (field.id() == "SIDE") {
            surface.double_sided = field.u2() == kBothSides;
        }
    }
}

void read_old_surface(Cursor& chunk, Surface& surface) {
    constexpr unsigned kSmooth = 1U << 2U;
    constexpr unsigned kDoubleSided = 1U << 8U;
    constexpr float kPi = std::numbers::pi_v<float>;
    unsigned flags = 0;
    float angle = kDefaultSmoothingAngle;
    while (!chunk.at_end()) {
        Cursor field = chunk.chunk(kSubchunkLengthSize);
        if (field.id() == "COLR") {
            for (float& channel : surface.color) {
                channel = static_cast<float>(field.u1()) / 255;
            }
        } else if (field.id() == "FLAG") {
            flags = field.u2();
        } else if (field.id() == "SMAN") {
            // Both radians and degrees are found here.
            angle = field.f4();
            angle *= angle > kPi ? kPi / 180 : 1;
        }
    }
    surface.smoothing_angle = (flags & kSmooth) != 0 ? angle : 0;
    surface.double_sided = (flags & kDoubleSided) != 0;
}

PolygonType polygon_type(std::string_view id) {
    if (id == "FACE" || id == "POLS") {
        return PolygonType::face;
    }
    return id == "PTCH" || id == "SUBD" || id == "PCHS" ? PolygonType::patch : PolygonType::other;
}

/// The items of a list that came from its latest chunk, to which the indices in later chunks refer.
struct Run {
    std::string_view item;
    std::size_t first = 0;
    std::size_t count = 0;

    [[nodiscard]] std::uint32_t resolve(std::size_t index, std::size_t offset) const {
        if (index >= count) {
            throw Error(offset, std::string(item) + ' ' + std::to_string(index) + " is used, but only " +
                                    std::to_string(count) + " are defined");
        }
        return static_cast<std::uint32_t>(first + index);
    }

    std::uint32_t read_vx(Cursor& chunk) const {
        const std::size_t offset = chunk.offset();
        return resolve(chunk.vx(), offset);
    }

    std::uint32_t read_u2(Cursor& chunk) const {
        const std::size_t offset = chunk.offset();
        return resolve(chunk.u2(), offset);
    }
};

/// Until finish(), a polygon's surface is the index of its tag, since surfaces are described last.
class Reader {
public:
    explicit Reader(bool is_old) : is_old_(is_old) {}

    void read_chunk(Cursor chunk) {
        const std::string_view id = chunk.id();
        if (id == "TAGS" || id == "SRFS") {
            read_tags(chunk);
        } else if (id == "LAYR") {
            read_layer(chunk);
        } else if (id == "PNTS") {
            read_points(chunk);
        } else if (id == "SURF") {
            Surface& surface = object_.surfaces[surface_named(chunk.text())];
            (is_old_ ? read_old_surface : read_surface)(chunk, surface);
        } else if (is_old_) {
            if (id == "POLS" || id == "PCHS" || id == "CRVS") {
                read_old_polygons(chunk);
            }
        } else if (id == "POLS") {
            read_polygons(chunk);
        } else if (id == "PTAG") {
            read_polygon_tags(chunk);
        } else if (id == "VMAP" || id == "VMAD") {
            read_map(chunk);
        }
    }

    Object finish() && {
        std::map<std::uint32_t, std::uint32_t> surface_of_tag;
        for (Layer& each : object_.layers) {
            for (Polygon& polygon : each.polygons) {
                const auto [place, is_new] = surface_of_tag.try_emplace(polygon.surface);
                if (is_new) {
                    place->second = surface_named(polygon.surface == kNoTag ? "" : object_.tags[polygon.surface]);
                }
                polygon.surface = place->second;
            }
        }
        return std::move(object_);
    }

private:
    Layer& layer() { return object_.layers.empty() ? object_.layers.emplace_back() : object_.layers.back(); }

    std::uint32_t surface_named(const std::string& name) {
        const auto [place, is_new] = surfaces_.try_emplace(name, static_cast<std::uint32_t>(object_.surfaces.size()));
        if (is_new) {
            object_.surfaces.push_back({.name = name});
        }
        return place->second;
    }

    void read_tags(Cursor& chunk) {
        tags_.first = object_.tags.size();
        for (tags_.count = 0; !chunk.at_end(); ++tags_.count) {
            object_.tags.push_back(chunk.text());
        }
    }

    void read_layer(Cursor& chunk) {
        constexpr std::uint16_t kNoParent = 0xffff;
        Layer& added = object_.layers.emplace_back();
        points_.count = polygons_.count = 0;
        added.number = chunk.u2();
        const unsigned flags = chunk.u2();
        if (!is_old_) {
            added.hidden = (flags & 1U) != 0;
            added.pivot = chunk.point();
        }
        added.name = chunk.text();
        if (const std::uint16_t parent = chunk.at_end() ? kNoParent : chunk.u2(); parent != kNoParent) {
            added.parent = parent;
        }
    }

    void read_points(Cursor& chunk) {
        std::vector<Point>& points = layer().points;
        points_.first = points.size();
        for (points_.count = 0; !chunk.at_end(); ++points_.count) {
            points.push_back(chunk.point());
        }
    }

    Polygon& read_corners(Cursor& chunk, std::uint32_t count, PolygonType type) {
        Layer& own = layer();
        const auto first = static_cast<std::uint32_t>(own.corners.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            own.corners.push_back(is_old_ ? points_.read_u2(chunk) : points_.read_vx(chunk));
        }
        own.polygons.push_back({.first_corner = first, .corner_count = count, .surface = kNoTag, .type = type});
        return own.polygons.back();
    }

    void read_polygons(Cursor& chunk) {
        constexpr std::uint32_t kCountBits = 0x3ff;  // The others are flags.
        const PolygonType type = polygon_type(chunk.bytes(4));
        polygons_.first = layer().polygons.size();
        for (polygons_.count = 0; !chunk.at_end(); ++polygons_.count) {
            read_corners(chunk, chunk.u2() & kCountBits, type);
        }
    }

    void read_old_polygons(Cursor& chunk) {
        const PolygonType type = polygon_type(chunk.id());
        while (!chunk.at_end()) {
            Polygon& polygon = read_corners(chunk, chunk.u2(), type);
            // Surfaces count from 1.
            const int surface = static_cast<std::int16_t>(chunk.u2());
            if (surface != 0) {
                polygon.surface = tags_.resolve(std::abs(surface) - 1, chunk.offset() - 2);
            }
            // A curve's flags; or the number of detail polygons, which follow in the form of any other.
            if (type == PolygonType::other || surface < 0) {
                chunk.u2();
            }
        }
    }

    void read_polygon_tags(Cursor& chunk) {
        const std::string_view type = chunk.bytes(4);
        while ((type == "SURF" || type == "PART" || type == "SMGP") && !chunk.at_end()) {
            const std::uint32_t index = polygons_.read_vx(chunk);
            Polygon& polygon = layer().polygons[index];
            if (type == "SURF") {
                polygon.surface = tags_.read_u2(chunk);
            } else if (type == "PART") {
                polygon.part = tags_.read_u2(chunk);
            } else {
                polygon.smoothing_group = chunk.u2();
            }
        }
    }

    void read_map(Cursor& chunk) {
        VertexMap& map = layer().maps.emplace_back();
        map.type = chunk.bytes(4);
        map.dimension = chunk.u2();
        map.name = chunk.text();
        while (!chunk.at_end()) {
            map.points.push_back(points_.read_vx(chunk));
            if (chunk.id() == "VMAD") {
                map.polygons.push_back(polygons_.read_vx(chunk));
            }
            for (std::size_t i = 0; i < map.dimension; ++i) {
                map.values.push_back(chunk.f4());
            }
        }
    }

    bool is_old_;
    Object object_;
    std::map<std::string, std::uint32_t> surfaces_;
    Run tags_{"tag"};
    Run points_{"point"};
    Run polygons_{"polygon"};
};

}  // namespace

Object read(std::string_view bytes) {
    if (!bytes.starts_with("FORM")) {
        throw Error(0, "this is not a LightWave object, which starts with FORM");
    }
    Cursor form = Cursor(bytes).chunk(kChunkLengthSize);
    const std::size_t type_offset = form.offset();
    const std::string_view type = form.bytes(4);
    if (type == "LWO3") {
        throw Error(type_offset, "this is an LWO3 object, from LightWave 2018 or later; export it as LWO2");
    }
    if (type != "LWO2" && type != "LWOB" && type != "LWLO") {
        throw Error(type_offset, "this IFF file is not of the type LWO2, LWOB or LWLO");
    }
    Reader reader(type != "LWO2");
    while (!form.at_end()) {
        reader.read_chunk(form.chunk(kChunkLengthSize));
    }
    return std::move(reader).finish();
}

}  // namespace lwo2
