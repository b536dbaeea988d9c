#include "jobs/compile_outputs.hpp"

#include <deque>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "jobs/engine_files.hpp"
#include "project/rules.hpp"

namespace bspc {

namespace fs = std::filesystem;

CompileOutputs::CompileOutputs(const fs::path& map, const std::optional<fs::path>& requested,
                               const CompileOptions& options, const Settings& settings) {
    const fs::path bmap = requested ? bmap_named_by(*requested, map) : fs::path(map).replace_extension(".bmap");
    const bool is_stream = requested == bmap && formats::is_stream(bmap);
    // In `e1.v1`, the part after the dot belongs to the name.
    const fs::path stem =
        decl::equals_ignoring_case(bmap.extension().string(), ".bmap") ? fs::path(bmap).replace_extension() : bmap;
    const auto named = [&](const char* ending) { return is_stream ? bmap : fs::path(stem.string() + ending); };
    if (options.emit_bmap) {
        files_.push_back({OutputKind::bmap, bmap, &CompileResult::bmap});
    }
    if (options.emit_proc) {
        files_.push_back({OutputKind::proc, named(".proc"), &CompileResult::proc});
    }
    if (options.emit_gltf) {
        const bool hides_map = requested != named(".glb") && would_hide_a_map(named(".glb"), settings);
        files_.push_back({OutputKind::gltf, named(hides_map ? "_export.glb" : ".glb"), &CompileResult::gltf});
    }
    pointfile_ = is_stream ? fs::path(map).replace_extension(".lin") : named(".lin");
    for (const File& file : files_) {
        if (std::error_code ignored; !fs::is_symlink(file.path, ignored) && fs::equivalent(file.path, map, ignored)) {
            throw UsageError("'" + map.string() + "' is the name of the output; give the .map to compile");
        }
    }
}

void CompileOutputs::write(const CompileResult& result) const {
    // All are written before any is replaced, so that a full disk does not leave a new .bmap beside an old .proc.
    std::deque<formats::PendingFile> written;
    for (const File& file : files_) {
        written.emplace_back(file.path, result.*file.bytes);
    }
    for (formats::PendingFile& file : written) {
        file.commit();
    }
}

decl::Diagnostics CompileOutputs::stale_files() const {
    decl::Diagnostics notes;
    for (const File& file : files_) {
        if (std::error_code ignored; fs::is_regular_file(file.path, ignored)) {
            notes.add(kStaleOutput, file.path.string(), "this file is from an earlier compile, and is now out of date");
        }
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

}  // namespace bspc
