#include <algorithm>
#include <bit>
#include <cmath>
#include <new>

#include "bmap/checks.hpp"
#include "bmap/schema.hpp"
#include "formats/bmap_textures.hpp"

namespace bmap {
namespace {

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// The unsigned integer that stands for a scalar in the file. Enumerators take four bytes.
template <Scalar T>
using Stored = std::conditional_t<
    std::is_enum_v<T> || sizeof(T) == 4, std::uint32_t,
    std::conditional_t<sizeof(T) == 8, std::uint64_t, std::conditional_t<sizeof(T) == 2, std::uint16_t, std::uint8_t>>>;

template <class Record, class Visit>
void for_each_scalar(Record& record, const Visit& visit) {
    walk(record, [&]<class T>(T& value) {
        if constexpr (Scalar<std::remove_const_t<T>>) {
            visit(value);
        }
    });
}

template <class Record>
std::uint32_t stored_size() {
    std::uint32_t size = 0;
    const Record record{};
    for_each_scalar(record, [&]<class T>(const T&) { size += sizeof(Stored<T>); });
    return size;
}

template <class Array>
Section encode(const char* tag, const Array& array) {
    Section section{.tag = tag,
                    .record_size = stored_size<typename Array::value_type>(),
                    .count = static_cast<std::uint32_t>(array.size())};
    section.bytes.resize(array.size() * section.record_size);
    char* out = section.bytes.data();
    for_each_scalar(array, [&]<class T>(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            store_little_endian(out, static_cast<Stored<T>>(value));
        } else {
            store_little_endian(out, std::bit_cast<Stored<T>>(value));
        }
        out += sizeof(Stored<T>);
    });
    return section;
}

template <class Array>
void decode(const Section& section, Array& array) {
    if (section.record_size < stored_size<typename Array::value_type>()) {
        throw Damaged("the records of section " + section.tag + " are too short");
    }
    array.resize(section.count);
    bool sound = true;
    for (std::size_t i = 0; i < array.size(); ++i) {
        const char* in = section.bytes.data() + i * section.record_size;
        for_each_scalar(array[i], [&]<class T>(T& value) {
            const auto stored = load_little_endian<Stored<T>>(in);
            in += sizeof stored;
            if constexpr (std::is_enum_v<T>) {
                sound = sound && stored <= static_cast<Stored<T>>(std::get<T>(kLastEnumerators));
                value = static_cast<T>(stored);
            } else {
                value = std::bit_cast<T>(stored);
            }
            if constexpr (std::is_floating_point_v<T>) {
                sound = sound && std::isfinite(value);
            }
        });
    }
    if (!sound) {
        throw Damaged("section " + section.tag + " holds an unknown enumerator or a number that is not finite");
    }
}

StoredTables store_tables(std::span<const decl::Table> tables) {
    StoredTables stored;
    for (const decl::Table& table : tables) {
        const Range values{static_cast<std::uint32_t>(stored.values.size()),
                           static_cast<std::uint32_t>(table.values.size())};
        stored.tables.push_back({table.range, table.snap ? 1U : 0U, values});
        stored.values.insert(stored.values.end(), table.values.begin(), table.values.end());
    }
    return stored;
}

std::vector<decl::Table> load_tables(const StoredTables& stored) {
    std::vector<decl::Table> tables;
    std::size_t next = 0;
    for (const TableRecord& record : stored.tables) {
        if (record.values.first != next || record.values.count > stored.values.size() - next) {
            throw Damaged("a table's values are out of place");
        }
        const auto values = record.values.of(stored.values);
        tables.push_back({{values.begin(), values.end()}, record.range, record.snap != 0});
        next += values.size();
    }
    return tables;
}

Section take(std::vector<Section>& sections, const std::string& tag) {
    if (const auto count = std::ranges::count(sections, tag, &Section::tag); count != 1) {
        throw Damaged("section " + tag + (count == 0 ? " is missing" : " is there twice"));
    }
    const auto place = std::ranges::find(sections, tag, &Section::tag);
    if (place->streamed != (tag == kTexelsTag)) {
        throw Damaged("section " + tag + " has the wrong flags");
    }
    Section section = std::move(*place);
    sections.erase(place);
    return section;
}

void check_levels(const Map& map) {
    for (std::uint32_t texture = 0; texture < map.textures.size(); ++texture) {
        for (std::uint32_t level = 0; level < map.textures[texture].levels.count; ++level) {
            if (const LevelResult result = read_level(map, texture, level); !result.error.empty()) {
                throw Damaged(result.error);
            }
        }
    }
}

Map decode_map(std::vector<Section> sections, std::uint64_t& texels_offset) {
    Map map;
    StoredTables tables;
    for_each_section(map, tables, [&](const std::string& tag, auto& array) { decode(take(sections, tag), array); });
    Section texels = take(sections, kTexelsTag);
    map.texels = std::move(texels.bytes);
    texels_offset = texels.offset;
    if (const auto unknown = std::ranges::find(sections, true, &Section::required); unknown != sections.end()) {
        throw Damaged("it needs section " + unknown->tag + ", which this program does not know");
    }
    map.tables = load_tables(tables);
    check_references(map);
    check_textures(map, texels.stored_size);
    if (!map.texels.empty()) {
        check_levels(map);
    }
    return map;
}

}  // namespace

std::vector<Section> sections_of(const Map& map, std::string texels) {
    std::vector<Section> sections;
    const StoredTables tables = store_tables(map.tables);
    for_each_section(map, tables, [&](const char* tag, const auto& array) { sections.push_back(encode(tag, array)); });
    sections.push_back({.tag = kTexelsTag, .bytes = std::move(texels), .streamed = true});
    return sections;
}

std::string write(const Map& map, Compression compression) {
    return pack(sections_of(map, map.texels), compression);
}

ReadResult read(std::string_view bytes) {
    std::uint64_t texels_offset = 0;
    return read(input_of(bytes), Streamed::read, texels_offset);
}

ReadResult read(const Input& file, Streamed streamed, std::uint64_t& texels_offset) {
    ReadResult result;
    try {
        result.map = decode_map(unpack(file, result.format_version, streamed), texels_offset);
    } catch (const Damaged& damage) {
        result.error = damage.what();
    } catch (const std::bad_alloc&) {
        result.error = "it does not fit in memory";
    }
    return result;
}

}  // namespace bmap
