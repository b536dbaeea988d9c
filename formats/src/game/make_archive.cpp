#include <zip.h>

#include <algorithm>
#include <cstdio>
#include <deque>

#include "formats/files.hpp"
#include "formats/game_files.hpp"

namespace formats {
namespace {

/// Noon on 1 January 2000, as MS-DOS counts: a time that every zone has exactly once.
constexpr zip_uint16_t kTime = 12 << 11;
constexpr zip_uint16_t kDate = 20 << 9 | 1 << 5 | 1;

/// A plain file that anyone may read.
constexpr zip_uint32_t kAttributes = 0100644U << 16;

void expect(bool has_worked, const std::string& name, zip_error_t* error) {
    if (!has_worked) {
        throw FileError(name, std::string("cannot pack this: ") + zip_error_strerror(error));
    }
}

void add(zip_t* zip, const std::string& name, const std::string& bytes) {
    zip_source_t* source = zip_source_buffer(zip, bytes.data(), bytes.size(), 0);
    const zip_int64_t index = zip_file_add(zip, name.c_str(), source, ZIP_FL_ENC_GUESS);
    if (index < 0) {
        zip_source_free(source);
    }
    expect(index >= 0 && zip_file_set_dostime(zip, index, kTime, kDate, 0) == 0 &&
               zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, kAttributes) == 0,
           name, zip_get_error(zip));
}

}  // namespace

std::string make_archive(std::span<const std::string> names,
                         const std::function<std::string(const std::string& name)>& contents_of) {
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip(zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr),
                                                 zip_discard);
    if (!zip) {
        throw std::bad_alloc();
    }
    zip_source_keep(memory.get());
    // They are not read until the archive is closed.
    std::deque<std::string> contents;
    for (const std::string& name : names) {
        add(zip.get(), name, contents.emplace_back(contents_of(name)));
    }
    zip_t* const closing = zip.release();
    if (zip_close(closing) != 0) {
        zip.reset(closing);
        expect(false, "", zip_get_error(closing));
    }
    contents.clear();

    zip_stat_t made;
    expect(zip_source_stat(memory.get(), &made) == 0 && zip_source_open(memory.get()) == 0, "",
           zip_source_error(memory.get()));
    std::string bytes(made.size, '\0');
    expect(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes), "",
           zip_source_error(memory.get()));
    return bytes;
}

bool is_made_archive(std::string_view start) {
    constexpr std::size_t kTimeOffset = 10;
    const std::string time_and_date{kTime & 0xff, kTime >> 8, kDate & 0xff, kDate >> 8};
    return start.starts_with("PK") && start.substr(std::min(kTimeOffset, start.size())).starts_with(time_and_date);
}

}  // namespace formats
