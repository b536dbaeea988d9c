#pragma once

// Between sections and arrays of records, for any schema: pass a SectionWriter or SectionReader to for_each_section().

#include <bit>
#include <cmath>
#include <optional>

#include "bmap/container.hpp"
#include "bmap/schema.hpp"

namespace bmap {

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

/// Whether the record's bytes in memory are those of the file.
template <class Record>
bool is_laid_out_as_stored() {
    const Record record{};
    const char* next = reinterpret_cast<const char*>(&record);
    bool is_alike = std::endian::native == std::endian::little && stored_size<Record>() == sizeof record;
    for_each_scalar(record, [&]<class T>(const T& value) {
        is_alike = is_alike && sizeof value == sizeof(Stored<T>) && reinterpret_cast<const char*>(&value) == next;
        next += sizeof value;
    });
    return is_alike;
}

template <class Array>
Section encode(const char* tag, const Array& array) {
    Section section{.tag = tag,
                    .record_size = stored_size<typename Array::value_type>(),
                    .count = static_cast<std::uint32_t>(array.size())};
    if (!array.empty() && is_laid_out_as_stored<typename Array::value_type>()) {
        section.bytes.assign(reinterpret_cast<const char*>(array.data()), array.size() * section.record_size);
        return section;
    }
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

/// The sizes that a record has had: with the fields of the first release, and then with each that it has gained.
template <class Record>
std::vector<std::uint32_t> past_sizes() {
    std::vector<std::uint32_t> sizes{stored_size<Record>()};
    if constexpr (Grown<Record>) {
        Record record{};
        std::apply(
            [&]<class... Field>(Field&...) {
                sizes[0] -= (stored_size<Field>() + ...);
                (sizes.push_back(sizes.back() + stored_size<Field>()), ...);
            },
            added_fields_of(record));
    }
    return sizes;
}

/// Fields past the end of a stored record keep their defaults. Returns whether every value is one that may be stored.
template <class Record>
bool decode_record(const char* in, const char* end, Record& record) {
    bool sound = true;
    for_each_scalar(record, [&]<class T>(T& value) {
        if (Grown<Record> && in == end) {
            return;
        }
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
    return sound;
}

class SectionWriter {
public:
    explicit SectionWriter(std::vector<Section>& sections) : sections_(sections) {}

    template <class Array>
    void operator()(const char* tag, const Array& array, Presence presence = Presence::required) const {
        if (presence == Presence::required || !array.empty()) {
            sections_.emplace_back(encode(tag, array)).required = presence == Presence::required;
        }
    }

private:
    std::vector<Section>& sections_;
};

/// Hands out each of a file's sections once. Throws Damaged.
class SectionReader {
public:
    SectionReader(std::vector<Section> sections, std::uint64_t file_size)
        : sections_(std::move(sections)), room_(file_size) {}

    template <class Array>
    void operator()(const char* tag, Array& array, Presence presence = Presence::required) {
        const Section section = take(tag, presence);
        check_size(section, past_sizes<typename Array::value_type>());
        array.resize(section.count);
        bool sound = true;
        for (std::size_t i = 0; i < array.size(); ++i) {
            const char* in = section.bytes.data() + i * section.record_size;
            sound = decode_record(in, in + section.record_size, array[i]) && sound;
        }
        if (!sound) {
            throw Damaged("section " + section.tag + " holds an unknown enumerator or a number that is not finite");
        }
    }

    /// An optional one that the file lacks comes back with no records.
    Section take(const std::string& tag, Presence presence = Presence::required);

    /// No section that is left may be required.
    void finish() const;

private:
    void check_size(const Section& section, std::span<const std::uint32_t> past_sizes);

    std::vector<Section> sections_;
    Room room_;
};

}  // namespace bmap
