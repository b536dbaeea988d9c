#include <algorithm>

#include "bmap/container.hpp"
#include "fuzz/play.hpp"
#include "fuzz/scratch.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

// The layout is docs/bmap.md's.
constexpr std::size_t kHeaderSize = 32;
constexpr std::size_t kEntrySize = 36;
constexpr std::size_t kLevelSize = 16;

template <class Unsigned>
Unsigned field(std::string_view bytes, std::size_t offset) {
    return bmap::load_little_endian<Unsigned>(&bytes[offset]);
}

std::uint32_t crc_of_part(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    return bmap::crc_of(bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), size));
}

/// Makes the length and the checksums right, so that the checks behind them are reached.
std::string repaired(std::string file) {
    if (file.size() < kHeaderSize) {
        return file;
    }
    const std::size_t size = std::min(field<std::uint32_t>(file, 12) * kEntrySize, file.size() - kHeaderSize);
    for (std::size_t at = kHeaderSize; at + kEntrySize <= kHeaderSize + size; at += kEntrySize) {
        bmap::store_little_endian(
            &file[at + 32], crc_of_part(file, field<std::uint64_t>(file, at + 8), field<std::uint64_t>(file, at + 16)));
    }
    bmap::store_little_endian<std::uint64_t>(&file[16], file.size());
    bmap::store_little_endian(&file[24], crc_of_part(file, kHeaderSize, size));
    bmap::store_little_endian(&file[28], crc_of_part(file, 0, 28));
    return file;
}

void repair_levels(std::vector<bmap::Section>& sections) {
    const auto levels = std::ranges::find(sections, "TLEV", &bmap::Section::tag);
    for (std::size_t at = 0; levels != sections.end() && at + kLevelSize <= levels->bytes.size(); at += kLevelSize) {
        std::string& bytes = levels->bytes;
        bmap::store_little_endian(&bytes[at + 12], crc_of_part(sections.back().bytes, field<std::uint64_t>(bytes, at),
                                                               field<std::uint32_t>(bytes, at + 8)));
    }
}

void mutate_section(bmap::Section& section, Mutator& mutator) {
    if (mutator.below(3) > 0) {
        mutate_field(section.bytes, mutator);
        return;
    }
    const std::size_t before = section.bytes.size();
    mutator.mutate_bytes(section.bytes);
    if (section.record_size == 0) {
        section.bytes.resize(before);
        return;
    }
    section.count = static_cast<std::uint32_t>(section.bytes.size() / section.record_size);
    section.bytes.resize(std::size_t{section.count} * section.record_size);
}

/// Mostly changes one section, and lays the file out again.
void mutate(std::string& input, Mutator& mutator) {
    std::vector<bmap::Section> sections;
    try {
        std::uint32_t version = 0;
        sections = bmap::unpack(bmap::input_of(repaired(input)), version);
    } catch (const bmap::Damaged&) {
        sections.clear();
    }
    if (sections.empty() || mutator.below(16) == 0) {
        mutator.mutate_bytes(input);
        return;
    }
    mutate_section(sections[mutator.below(sections.size())], mutator);
    repair_levels(sections);
    input = bmap::pack(sections, bmap::Compression::none);
}

void run_command(const std::vector<std::string>& arguments) {
    const support::Outcome outcome = scratch().run(arguments);
    require(outcome.status <= 1 && outcome.err.find("bspc: error") == std::string::npos, outcome.err);
}

bool run(std::string_view input) {
    const std::string file = repaired(std::string(input));
    const bmap::ReadResult whole = bmap::read(file);
    require(whole.map.has_value() == whole.error.empty(), "there is a map or an error");

    scratch().write("a.bmap", file);
    loader::OpenResult opened = loader::open(scratch().path() / "a.bmap");
    require(opened.world || !whole.map, "what can be read can be opened");
    if (opened.world) {
        play(*opened.world);
    }
    if (whole.map) {
        run_command({"info", "a.bmap", bmap::crc_of(input) % 2 == 0 ? "--json" : "--sources"});
        run_command({"verify", "a.bmap", "--rays=2"});
    }
    return whole.map.has_value();
}

}  // namespace

const Target kBmap{"bmap", run, mutate};

}  // namespace fuzz
