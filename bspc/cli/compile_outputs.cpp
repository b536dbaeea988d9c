#include "cli/compile_outputs.hpp"

#include <deque>

#include "cli/command.hpp"
#include "cli/protect_sources.hpp"
#include "cli/rules.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"

namespace bspc::cli {

namespace fs = std::filesystem;

CompileOutputs::CompileOutputs(const fs::path& map, const std::optional<std::string>& requested,
                               const CompileOptions& options) {
    std::error_code ignored;
    fs::path bmap = fs::path(map).replace_extension(".bmap");
    if (requested && (!fs::path(*requested).has_filename() || fs::is_directory(*requested, ignored))) {
        bmap = *requested / bmap.filename();
    } else if (requested) {
        bmap = *requested;
        const std::string extension = decl::to_lower(bmap.extension().string());
        if (extension == ".map") {
            throw UsageError("-o names a .map file, but it is for the output");
        }
        if (extension.empty() || extension == ".proc" || extension == ".glb" || extension == ".lin") {
            bmap.replace_extension(".bmap");
        } else if (extension != ".bmap") {
            protect_sources("output", bmap);
        }
    }
    if (options.emit_bmap) {
        files_.push_back({bmap, &CompileResult::bmap});
    }
    if (options.emit_proc) {
        files_.push_back({fs::path(bmap).replace_extension(".proc"), &CompileResult::proc});
    }
    if (options.emit_gltf) {
        files_.push_back({fs::path(bmap).replace_extension(".glb"), &CompileResult::gltf});
    }
    pointfile_ = fs::path(bmap).replace_extension(".lin");
    for (const File& file : files_) {
        if (fs::equivalent(file.path, map, ignored)) {
            throw UsageError("'" + map.string() + "' is the name of the output; give the .map to compile");
        }
    }
}

decl::Diagnostics CompileOutputs::write(const CompileResult& result) const {
    decl::Diagnostics notes;
    std::error_code ignored;
    // All are written before any is replaced, so that a full disk does not leave a new .bmap beside an old .proc.
    std::deque<formats::PendingFile> written;
    for (const File& file : files_) {
        if (result.succeeded) {
            written.emplace_back(file.path, result.*file.bytes);
        } else if (fs::exists(file.path, ignored)) {
            notes.add(kStaleOutput, file.path.string(), "this file is from an earlier compile, and is now out of date");
        }
    }
    for (formats::PendingFile& file : written) {
        file.commit();
    }
    return notes;
}

std::string CompileOutputs::names() const {
    std::string text;
    for (const File& file : files_) {
        text += (text.empty() ? "" : ", ") + file.path.string();
    }
    return text;
}

}  // namespace bspc::cli
