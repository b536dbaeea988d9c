#include <algorithm>
#include <map>
#include <numbers>
#include <set>
#include <utility>

#include "cursor.hpp"
#include "lwo2/object.hpp"

namespace lwo2 {
namespace {

constexpr std::size_t kChunkLengthSize = 4;
constexpr std::size_t kSubchunkLengthSize = 2;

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

/// The items that one chunk added to a list.
struct Run {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// The indices into one list. They count from the start of the latest chunk that added to it. An index may come before
/// the item that it names, so only the highest is kept, to be checked when the list is complete.
class References {
public:
    explicit References(std::string_view item) : item_(item) {}

    Run latest;

    std::uint32_t use(std::size_t index, std::size_t offset) {
        if (index >= needed_) {
            needed_ = index + 1;
            offset_ = offset;
        }
        return static_cast<std::uint32_t>(index);
    }

    std::uint32_t read_vx(Cursor& chunk) {
        const std::size_t offset = chunk.offset();
        return use(latest.first + chunk.vx(), offset);
    }

    std::uint32_t read_u2(Cursor& chunk) {
        const std::size_t offset = chunk.offset();
        return use(latest.first + chunk.u2(), offset);
    }

    /// For a vertex map. By the format's rules its indices count from the latest chunk too, but the engines count them
    /// from the start of the layer, which is meant where they do not fit that chunk.
    void resolve(std::vector<std::uint32_t>& indices, std::size_t offset) {
        const bool fits = std::ranges::all_of(indices, [&](std::size_t index) { return index < latest.count; });
        for (std::uint32_t& index : indices) {
            index = use((fits ? latest.first : 0) + index, offset);
        }
    }

    /// Ends the list, which came to this many items.
    void close(std::size_t count) {
        if (needed_ > count) {
            throw Error(offset_, std::string(item_) + ' ' + std::to_string(needed_ - 1) + " is used, but only " +
                                     std::to_string(count) + " are defined");
        }
        *this = References(item_);
    }

private:
    std::string_view item_;
    std::size_t needed_ = 0;
    std::size_t offset_ = 0;
};

/// One entry of a PTAG chunk.
struct PolygonTag {
    std::string_view type;
    std::uint32_t polygon = 0;
    std::uint32_t value = 0;
};

/// Takes chunks in any order. Until finish(), a polygon's surface is the index of its tag.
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
            // The engines take the first description of a surface.
            if (const std::uint32_t surface = surface_named(chunk.text()); described_.insert(surface).second) {
                (is_old_ ? read_old_surface : read_surface)(chunk, object_.surfaces[surface]);
            }
        } else if (is_old_) {
            if (id == "POLS" || id == "PCHS" || id == "CRVS") {
                read_old_polygons(chunk);
            }
        } else if (id == "POLS" && !chunk.at_end()) {
            read_polygons(chunk);
        } else if (id == "PTAG") {
            read_polygon_tags(chunk);
        } else if (id == "VMAP" || id == "VMAD") {
            read_map(chunk);
        }
    }

    Object finish() && {
        close_layer();
        tags_.close(object_.tags.size());
        std::map<std::uint32_t, std::uint32_t> surface_of_tag;
        for (Layer& each : object_.layers) {
            for (Polygon& polygon : each.polygons) {
                const auto [place, is_new] = surface_of_tag.try_emplace(polygon.surface);
                if (is_new) {
                    place->second = surface_named(object_.tags.empty() ? "" : object_.tags[polygon.surface]);
                }
                polygon.surface = place->second;
                if (polygon.part >= object_.tags.size()) {
                    polygon.part.reset();
                }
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
        if (!chunk.at_end()) {
            tags_.latest.first = object_.tags.size();
        }
        while (!chunk.at_end()) {
            object_.tags.push_back(chunk.text());
        }
    }

    void close_layer() {
        if (object_.layers.empty()) {
            return;
        }
        points_.close(layer().points.size());
        polygons_.close(layer().polygons.size());
        for (const auto& [type, index, value] : std::exchange(polygon_tags_, {})) {
            Polygon& polygon = layer().polygons[index];
            if (type == "SURF") {
                polygon.surface = value;
            } else if (type == "PART") {
                polygon.part = value;
            } else {
                polygon.smoothing_group = static_cast<std::uint16_t>(value);
            }
        }
    }

    void read_layer(Cursor& chunk) {
        constexpr std::uint16_t kNoParent = 0xffff;
        // What comes before the first LAYR chunk belongs to its layer.
        if (std::exchange(has_named_layer_, true)) {
            close_layer();
            object_.layers.emplace_back();
        }
        Layer& added = layer();
        added.number = chunk.u2();
        const unsigned flags = chunk.u2();
        if (!is_old_) {
            added.hidden = (flags & 1U) != 0;
            added.pivot = chunk.point();
        }
        added.name = chunk.text();
        if (const std::uint16_t parent = chunk.left() < 2 ? kNoParent : chunk.u2(); parent != kNoParent) {
            added.parent = parent;
        }
    }

    void read_points(Cursor& chunk) {
        std::vector<Point>& points = layer().points;
        constexpr std::size_t kPointSize = 12;
        points_.latest = {points.size(), chunk.left() / kPointSize};
        while (chunk.left() >= kPointSize) {
            points.push_back({chunk.finite_f4(), chunk.finite_f4(), chunk.finite_f4()});
        }
    }

    Polygon& read_corners(Cursor& chunk, std::uint32_t count, PolygonType type) {
        Layer& own = layer();
        const auto first = static_cast<std::uint32_t>(own.corners.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            own.corners.push_back(is_old_ ? points_.read_u2(chunk) : points_.read_vx(chunk));
        }
        own.polygons.push_back({.first_corner = first, .corner_count = count, .type = type});
        return own.polygons.back();
    }

    void read_polygons(Cursor& chunk) {
        constexpr std::uint32_t kCountBits = 0x3ff;  // The others are flags.
        const PolygonType type = polygon_type(chunk.bytes(4));
        for (polygons_.latest = {layer().polygons.size()}; !chunk.at_end(); ++polygons_.latest.count) {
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
                polygon.surface = tags_.use(tags_.latest.first + std::abs(surface) - 1, chunk.offset() - 2);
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
            PolygonTag& tag = polygon_tags_.emplace_back(PolygonTag{type, polygons_.read_vx(chunk)});
            if (type == "SURF") {
                tag.value = tags_.read_vx(chunk);
            } else {
                tag.value = static_cast<std::uint32_t>(type == "PART" ? tags_.latest.first : 0) + chunk.vx();
            }
        }
    }

    void read_map(Cursor& chunk) {
        const std::size_t offset = chunk.offset();
        VertexMap& map = layer().maps.emplace_back();
        map.type = chunk.bytes(4);
        map.dimension = chunk.u2();
        map.name = chunk.text();
        while (!chunk.at_end()) {
            map.points.push_back(chunk.vx());
            if (chunk.id() == "VMAD") {
                map.polygons.push_back(chunk.vx());
            }
            for (std::size_t i = 0; i < map.dimension; ++i) {
                map.values.push_back(chunk.f4());
            }
        }
        points_.resolve(map.points, offset);
        polygons_.resolve(map.polygons, offset);
    }

    bool is_old_;
    bool has_named_layer_ = false;
    Object object_;
    std::map<std::string, std::uint32_t> surfaces_;
    std::set<std::uint32_t> described_;
    std::vector<PolygonTag> polygon_tags_;  ///< Of the layer that is being read.
    References tags_{"tag"};
    References points_{"point"};
    References polygons_{"polygon"};
};

}  // namespace

Object read(std::string_view bytes) {
    if (!bytes.starts_with("FORM")) {
        throw Error(0, "this is not a LightWave object, which starts with FORM");
    }
    Cursor form(bytes);
    const std::size_t end = form.enter_form();
    const std::size_t type_offset = form.offset();
    const std::string_view type = form.bytes(4);
    if (type == "LWO3") {
        throw Error(type_offset, "this is an LWO3 object, from LightWave 2018 or later; export it as LWO2");
    }
    if (type != "LWO2" && type != "LWOB" && type != "LWLO") {
        throw Error(type_offset, "this IFF file is not of the type LWO2, LWOB or LWLO");
    }
    Reader reader(type != "LWO2");
    while (form.offset() < end) {
        reader.read_chunk(form.chunk(kChunkLengthSize));
    }
    return std::move(reader).finish();
}

}  // namespace lwo2
