#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <map>

#include "archive.hpp"
#include "decl/text.hpp"
#include "size_limits.hpp"

namespace formats {
namespace {

class ZipArchive : public Archive {
public:
    explicit ZipArchive(const std::filesystem::path& file) : Archive(file), zip_(nullptr, zip_discard) {
        int code = 0;
        zip_.reset(zip_open(file.string().c_str(), ZIP_RDONLY, &code));
        if (!zip_) {
            zip_error_t error;
            zip_error_init_with_code(&error, code);
            const std::string reason = zip_error_strerror(&error);
            zip_error_fini(&error);
            refuse(reason);
        }
        size_ = static_cast<std::uint64_t>(zip_get_num_entries(zip_.get(), 0));
        check_entry_count(size_);
        // No archive may hold more, and the sum cannot then overflow.
        constexpr std::uint64_t kLargest = UINT64_MAX / kMostArchiveEntries;
        std::uint64_t unpacked = 0;
        for (std::uint64_t index = 0; index < size_; ++index) {
            zip_stat_t stated;
            if (zip_stat_index(zip_.get(), index, ZIP_FL_ENC_RAW, &stated) == 0) {
                unpacked += std::min<std::uint64_t>(stated.size, kLargest);
            }
        }
        check_unpacked_size(unpacked);
    }

    [[nodiscard]] std::uint64_t size() const override { return size_; }

    [[nodiscard]] std::string_view name(std::uint64_t index) const override {
        const char* text = zip_get_name(zip_.get(), index, ZIP_FL_ENC_RAW);
        return text != nullptr ? text : "";
    }

    [[nodiscard]] std::string read(std::uint64_t index) const override {
        constexpr int kMostLinks = 8;
        std::uint64_t entry = index;
        for (int links = 0; is_link(entry); ++links) {
            if (links == kMostLinks) {
                refuse_entry(index, fmt::format("it is a link that leads through more than {} links", kMostLinks));
            }
            entry = target_of(entry);
        }
        return unpack(entry, SizeLimit::for_file(name(index)));
    }

private:
    [[nodiscard]] bool is_link(std::uint64_t index) const {
        // The upper half of the attributes is a Unix file's mode.
        constexpr std::uint32_t kKindBits = 0170000;
        constexpr std::uint32_t kLinkKind = 0120000;
        zip_uint8_t system = 0;
        zip_uint32_t attributes = 0;
        return zip_file_get_external_attributes(zip_.get(), index, 0, &system, &attributes) == 0 &&
               (system == ZIP_OPSYS_UNIX || system == ZIP_OPSYS_OS_X) && (attributes >> 16 & kKindBits) == kLinkKind;
    }

    /// A link never leaves its archive, so it cannot bring another file into a pack.
    [[nodiscard]] std::uint64_t target_of(std::uint64_t link) const {
        if (by_name_.empty()) {
            for (std::uint64_t index = 0; index < size_; ++index) {
                by_name_.emplace(key_of(name(index)), index);
            }
        }
        const std::string written = unpack(link, {1 << 20, "a link"});
        const auto target = by_name_.find(key_of(std::filesystem::path(name(link)).parent_path() / written));
        if (target == by_name_.end()) {
            refuse_entry(link, "it is a link to '" + decl::to_utf8(written.substr(0, 200)) +
                                   "', which is no file of this archive");
        }
        return target->second;
    }

    static std::string key_of(const std::filesystem::path& entry) {
        return decl::to_lower(entry.lexically_normal().generic_string());
    }

    [[nodiscard]] std::string unpack(std::uint64_t index, SizeLimit limit) const {
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), index, 0), zip_fclose);
        zip_stat_t stated;
        if (!file || zip_stat_index(zip_.get(), index, 0, &stated) != 0) {
            refuse_entry(index, zip_strerror(zip_.get()));
        }
        if (stated.size > limit.bytes) {
            refuse_entry(index, limit.refusal());
        }
        // The stated size is only a limit, since it may be false. The checksum is tested when the end is reached.
        std::string bytes;
        std::array<char, 1 << 16> chunk;
        while (const zip_int64_t count = zip_fread(file.get(), chunk.data(), chunk.size())) {
            if (count < 0) {
                refuse_entry(index, zip_file_strerror(file.get()));
            }
            bytes.append(chunk.data(), static_cast<std::size_t>(count));
            if (bytes.size() > stated.size) {
                refuse_entry(index, "it is larger than the archive says");
            }
        }
        return bytes;
    }

    std::unique_ptr<zip, void (*)(zip*)> zip_;
    std::uint64_t size_ = 0;
    /// Made when the first link is followed.
    mutable std::map<std::string, std::uint64_t> by_name_;
};

}  // namespace

std::unique_ptr<Archive> open_zip(const std::filesystem::path& path) {
    return std::make_unique<ZipArchive>(path);
}

}  // namespace formats
