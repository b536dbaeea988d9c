#include <algorithm>
#include <utility>

#include "bmap/container.hpp"
#include "bmap/schema.hpp"
#include "formats/bmap_provenance.hpp"

namespace bmap {
namespace {

constexpr const char* kTag = "PROV";
constexpr std::size_t kMostItems = 4'000'000;

/// Calls `number` on each integer, and `list` on each string or vector before its elements, in file order.
template <class T, class Number, class List>
void traverse(T& value, const Number& number, const List& list) {
    const auto each = [&](auto&... part) { (traverse(part, number, list), ...); };
    if constexpr (std::is_integral_v<T>) {
        number(value);
    } else if constexpr (Is<T, Provenance::Source>) {
        each(value.path, value.hash[0], value.hash[1]);
    } else if constexpr (Is<T, Provenance::Declaration>) {
        each(value.type, value.name, value.source);
    } else if constexpr (Is<T, Provenance>) {
        each(value.compiler, value.revision, value.dialect, value.sources, value.missing, value.declarations,
             value.of_texture, value.of_mesh);
    } else {
        list(value);
        std::ranges::for_each(value, each);
    }
}

std::string encode(const Provenance& provenance) {
    std::string bytes;
    const auto number = [&]<class T>(T value) {
        bytes.resize(bytes.size() + sizeof value);
        store_little_endian(&bytes[bytes.size() - sizeof value], static_cast<std::make_unsigned_t<T>>(value));
    };
    traverse(provenance, number, [&](const auto& list) { number(static_cast<std::uint32_t>(list.size())); });
    bytes += provenance.lacks_light ? "\1" : "";
    return bytes;
}

Provenance decode(std::string_view bytes) {
    const auto expect = [&](std::size_t count) {
        if (count > bytes.size()) {
            throw Damaged("its provenance is cut short");
        }
    };
    const auto number = [&]<class T>(T& value) {
        expect(sizeof value);
        value = static_cast<T>(load_little_endian<std::make_unsigned_t<T>>(&bytes.front()));
        bytes.remove_prefix(sizeof value);
    };
    Provenance provenance;
    // An item takes many times more memory than it need take of the file.
    std::size_t items_left = kMostItems;
    traverse(provenance, number, [&]<class List>(List& list) {
        std::uint32_t count = 0;
        number(count);
        expect(count);
        const std::size_t items = std::is_same_v<List, std::string> ? 0 : count;
        if (items > items_left) {
            throw Damaged("its provenance is too long");
        }
        items_left -= items;
        list.resize(count);
    });
    provenance.lacks_light = bytes.starts_with('\1');
    return provenance;
}

bool is_sound(const Provenance& provenance) {
    const std::int64_t count = std::ssize(provenance.sources);
    const auto is_source = [&](std::int64_t index) { return index >= -1 && index < count; };
    return count > 0 && std::ranges::all_of(provenance.declarations, is_source, &Provenance::Declaration::source) &&
           std::ranges::all_of(provenance.of_texture | std::views::join, is_source) &&
           std::ranges::all_of(provenance.of_mesh | std::views::join, is_source);
}

}  // namespace

std::string write(Map map, Compression compression, const Provenance& provenance) {
    std::vector<Section> sections = sections_of(map, std::exchange(map.texels, {}));
    std::string bytes = encode(provenance);
    const auto count = static_cast<std::uint32_t>(bytes.size());
    // The texels stay last.
    sections.insert(sections.end() - 1,
                    {.tag = kTag, .required = false, .record_size = 1, .count = count, .bytes = std::move(bytes)});
    return pack(sections, compression);
}

std::optional<Provenance> read_provenance(std::string_view file) {
    try {
        std::uint32_t version = 0;
        for (const Section& section : unpack(input_of(file), version, Streamed::skip)) {
            if (section.tag == kTag) {
                Provenance provenance = decode(section.bytes);
                return is_sound(provenance) ? std::optional(std::move(provenance)) : std::nullopt;
            }
        }
        return std::nullopt;
    } catch (const Damaged&) {
        return std::nullopt;
    }
}

}  // namespace bmap
