#include "base/build_identity.hpp"

#include <link.h>

#include <cstring>
#include <filesystem>
#include <span>

namespace bspc {
namespace {

/// The hash of its contents that the linker left in a loaded file, or nothing.
std::string_view build_id_of(const dl_phdr_info& file) {
    for (const ElfW(Phdr) & segment : std::span(file.dlpi_phdr, file.dlpi_phnum)) {
        const std::size_t step = segment.p_align == 8 ? 8 : 4;
        const auto aligned = [&](std::size_t offset) { return (offset + step - 1) / step * step; };
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the dynamic loader gives addresses as numbers
        const auto* notes = reinterpret_cast<const char*>(file.dlpi_addr + segment.p_vaddr);
        for (std::size_t at = 0; segment.p_type == PT_NOTE && at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
            ElfW(Nhdr) note;
            std::memcpy(&note, notes + at, sizeof note);
            const std::size_t contents = aligned(at + sizeof note + note.n_namesz);
            if (note.n_type == NT_GNU_BUILD_ID) {
                return {notes + contents, note.n_descsz};
            }
            at = aligned(contents + note.n_descsz);
        }
    }
    return {};
}

std::string identity_of(const dl_phdr_info& file) {
    if (const std::string_view id = build_id_of(file); !id.empty()) {
        return std::string(id);
    }
    const std::filesystem::path path = *file.dlpi_name != '\0' ? file.dlpi_name : "/proc/self/exe";
    std::error_code ignored;
    return std::to_string(std::filesystem::file_size(path, ignored)) + ' ' +
           std::to_string(std::filesystem::last_write_time(path, ignored).time_since_epoch().count());
}

Hash identity_of_loaded_files() noexcept {
    std::string all;
    dl_iterate_phdr(
        [](dl_phdr_info* file, std::size_t, void* text) {
            // The kernel's own code has a name but no file, and changes no result.
            if (*file->dlpi_name == '\0' || std::strchr(file->dlpi_name, '/') != nullptr) {
                *static_cast<std::string*>(text) += identity_of(*file);
            }
            return 0;
        },
        &all);
    return hash_of(all);
}

// Taken before main(), so that it does not depend on which libraries have been opened since.
const Hash kIdentity = identity_of_loaded_files();

}  // namespace

const Hash& build_identity() {
    return kIdentity;
}

}  // namespace bspc
