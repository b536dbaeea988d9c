#include "cli/pointfiles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/report/repeats.hpp"
#include "cli/rules.hpp"
#include "formats/files.hpp"

namespace bspc::cli {

namespace fs = std::filesystem;

Pointfiles::Pointfiles(fs::path first, fs::path map, const CompileResult& result, const Settings& settings,
                       decl::Diagnostics& diagnostics)
    : first_(std::move(first)), map_(std::move(map)), is_conclusive_(!result.stages.empty()) {
    // More would bury the map's own files.
    constexpr int kMostOfAKind = 32;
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
                        is_leak ? "load this pointfile in the editor to see the leak's path"
                                : "load this pointfile in the editor to see the areaportal's fault");
        files_.emplace(std::move(path), pointfile.text);
    }
    for (; next < list.size(); ++next) {
        diagnostics.add(std::move(list[next]));
    }
}

bool Pointfiles::is_ours(const fs::path& file) const {
    if (file.filename() == first_.filename()) {
        return true;
    }
    const std::string stem = file.stem().string();
    const auto is_numbered = [&](std::string_view kind) {
        const std::string prefix = fmt::format("{}_{}-", first_.stem().string(), kind);
        return stem.size() > prefix.size() && stem.starts_with(prefix) &&
               stem.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
    };
    std::error_code ignored;
    return file.extension() == ".lin" && std::ranges::any_of(kPointfileKinds, is_numbered) &&
           !fs::exists(map_.parent_path() / (stem + ".map"), ignored);
}

void Pointfiles::write() const {
    std::vector<fs::path> stale;
    std::error_code error;
    for (fs::directory_iterator entry(first_.has_parent_path() ? first_.parent_path() : ".", error);
         is_conclusive_ && !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path file = first_.parent_path() / entry->path().filename();
        if (is_ours(file) && !files_.contains(file)) {
            stale.push_back(file);
        }
    }
    for (const fs::path& file : stale) {
        fs::remove(file, error);
    }
    for (const auto& [path, text] : files_) {
        formats::write_file_atomically(path, text);
    }
}

}  // namespace bspc::cli
