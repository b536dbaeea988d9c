#include <algorithm>
#include <limits>
#include <new>

#include "bmap/checks.hpp"
#include "bmap/records.hpp"
#include "formats/bmap_textures.hpp"

namespace bmap {
namespace {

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

void check_levels(const Map& map) {
    for (std::uint32_t texture = 0; texture < map.textures.size(); ++texture) {
        for (std::uint32_t level = 0; level < map.textures[texture].levels.count; ++level) {
            if (const LevelResult result = read_level(map, texture, level); !result.error.empty()) {
                throw Damaged(result.error);
            }
        }
    }
}

Map decode_map(SectionReader reader, std::uint64_t& texels_offset) {
    Map map;
    StoredTables tables;
    for_each_section(map, tables, std::ref(reader));
    Section texels = reader.take(kTexelsTag);
    map.texels = std::move(texels.bytes);
    texels_offset = texels.offset;
    reader.finish();
    map.tables = load_tables(tables);
    check_references(map);
    check_textures(map, texels.stored_size);
    if (!map.texels.empty()) {
        check_levels(map);
    }
    return map;
}

}  // namespace

Section SectionReader::take(const std::string& tag, Presence presence) {
    const auto count = std::ranges::count(sections_, tag, &Section::tag);
    if (count == 0 && presence == Presence::optional) {
        return {.tag = tag, .record_size = std::numeric_limits<std::uint32_t>::max()};
    }
    if (count != 1) {
        throw Damaged("section " + tag + (count == 0 ? " is missing" : " is there twice"));
    }
    const auto place = std::ranges::find(sections_, tag, &Section::tag);
    if (place->streamed != (tag == kTexelsTag)) {
        throw Damaged("section " + tag + " has the wrong flags");
    }
    Section section = std::move(*place);
    sections_.erase(place);
    return section;
}

void SectionReader::finish() const {
    if (const auto unknown = std::ranges::find(sections_, true, &Section::required); unknown != sections_.end()) {
        throw Damaged("it needs section " + unknown->tag + ", which this program does not know");
    }
}

void SectionReader::check_size(const Section& section, std::span<const std::uint32_t> past_sizes) {
    if (section.record_size < past_sizes.back() && !std::ranges::binary_search(past_sizes, section.record_size)) {
        throw Damaged("the records of section " + section.tag + " are too short");
    }
    // Defaults take memory that is not in the file, so short records count at their full size.
    room_.take(past_sizes.back(), section.count);
}

std::vector<Section> sections_of(const Map& map, std::string texels) {
    std::vector<Section> sections;
    const StoredTables tables = store_tables(map.tables);
    for_each_section(map, tables, SectionWriter(sections));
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
    constexpr const char* kDoesNotFit = "it does not fit in memory";
    ReadResult result;
    try {
        result.map = decode_map({unpack(file, result.format_version, streamed), file.size}, texels_offset);
    } catch (const Damaged& damage) {
        result.error = damage.what();
    } catch (const std::bad_alloc&) {
        result.error = kDoesNotFit;
    } catch (const std::length_error&) {
        result.error = kDoesNotFit;
    }
    return result;
}

}  // namespace bmap
