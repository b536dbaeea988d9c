#include "jobs/pointfiles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "formats/files.hpp"
#include "project/report.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// More would bury the map's own files.
constexpr int kMostOfAKind = 32;

bool is_ours(const fs::path& file, const fs::path& first, const fs::path& map) {
    if (file.filename() == first.filename()) {
        return true;
    }
    const std::string stem = file.stem().string();
    const auto is_numbered = [&](std::string_view kind) {
        const std::string prefix = fmt::format("{}_{}-", first.stem().string(), kind);
        return std::ranges::any_of(std::views::iota(1, kMostOfAKind + 1),
                                   [&](int number) { return stem == prefix + std::to_string(number); });
    };
    std::error_code ignored;
    return file.extension() == ".lin" && std::ranges::any_of(kPointfileKinds, is_numbered) &&
           !fs::exists(map.parent_path() / (stem + ".map"), ignored);
}

bool holds_text(const fs::path& file, std::string_view text) {
    std::error_code ignored;
    try {
        return fs::is_regular_file(fs::symlink_status(file, ignored)) && fs::file_size(file, ignored) == text.size() &&
               formats::read_file(file) == text;
    } catch (const formats::FileError&) {
        return false;
    }
}

std::string_view subject_of(std::string_view kind) {
    if (kind.ends_with("leak")) {
        return "the leak's path";
    }
    return kind.starts_with("portal") ? "the areaportal's fault" : "the path";
}

}  // namespace

Pointfiles::Pointfiles(fs::path first, fs::path map, const CompileResult& result, const Settings& settings,
                       decl::Diagnostics& diagnostics)
    : first_(std::move(first)), map_(std::move(map)), is_conclusive_(!result.stages.empty()) {
    std::vector<decl::Diagnostic> list = diagnostics.take();
    std::map<std::string_view, int> counts;
    std::size_t next = 0;
    for (const Pointfile& pointfile : result.pointfiles) {
        const bool is_leak = pointfile.kind == kPointfileKinds.front();
        if (!is_leak && !settings.severity_of(list[pointfile.diagnostic])) {
            continue;
        }
        const int number = ++counts[pointfile.kind];
        if (number > kMostOfAKind) {
            continue;
        }
        fs::path path = first_;
        if (!is_leak || number > 1) {
            path.replace_filename(fmt::format("{}_{}-{}.lin", first_.stem().string(), pointfile.kind, number));
        }
        for (; next < list.size() && (next <= pointfile.diagnostic || is_attachment(list[next])); ++next) {
            diagnostics.add(list[next]);
        }
        diagnostics.add(kPointfile, path.string(),
                        fmt::format("load this pointfile in the editor to see {}", subject_of(pointfile.kind)));
        files_.emplace(std::move(path), pointfile.text);
    }
    for (; next < list.size(); ++next) {
        diagnostics.add(std::move(list[next]));
    }
}

std::set<fs::path> pointfiles_on_disk(const fs::path& first, const fs::path& map) {
    std::set<fs::path> files = formats::files_in(first.parent_path());
    std::erase_if(files, [&](const fs::path& file) { return !is_ours(file, first, map); });
    return files;
}

void remove_temporary_pointfiles(const fs::path& first, const fs::path& map) {
    for (const fs::path& file : formats::files_in(first.parent_path())) {
        if (std::error_code ignored; is_ours(formats::output_of_temporary(file).value_or(""), first, map)) {
            fs::remove(file, ignored);
        }
    }
}

void Pointfiles::write() const {
    for (const fs::path& file : pointfiles_on_disk(first_, map_)) {
        if (std::error_code ignored; is_conclusive_ && !files_.contains(file)) {
            fs::remove(file, ignored);
        }
    }
    for (const auto& [path, text] : files_) {
        // Most stay the same from one compile to the next, and replacing a file waits for the disk.
        if (!holds_text(path, text)) {
            formats::write_file_atomically(path, text);
        }
    }
}

}  // namespace bspc
