#include "jobs/compile_outputs.hpp"

#include <algorithm>
#include <deque>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "jobs/engine_files.hpp"
#include "platform/files.hpp"
#include "project/rules.hpp"

namespace bspc {

namespace fs = std::filesystem;

CompileOutputs::CompileOutputs(const fs::path& map, const std::optional<fs::path>& requested,
                               const CompileOptions& options, const Settings& settings)
    : has_aas_(options.emit_aas) {
    const fs::path bmap = requested ? bmap_named_by(*requested, map) : fs::path(map).replace_extension(".bmap");
    is_stream_ = requested == bmap && formats::is_stream(bmap);
    // In `e1.v1`, the part after the dot belongs to the name.
    const bool has_ending = !is_stream_ && decl::equals_ignoring_case(bmap.extension().string(), ".bmap");
    stem_ = has_ending ? fs::path(bmap).replace_extension() : bmap;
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
    if (options.emit_cm) {
        files_.push_back({OutputKind::cm, named(".cm"), &CompileResult::cm});
    }
    pointfile_ = is_stream_ ? fs::path(map).replace_extension(".lin") : named(".lin");
    for (const File& file : files_) {
        if (std::error_code ignored; !platform::is_link(file.path) && fs::equivalent(file.path, map, ignored)) {
            throw UsageError("'" + map.string() + "' is the name of the output; give the .map to compile");
        }
    }
}

fs::path CompileOutputs::named(const std::string& ending) const {
    return is_stream_ ? stem_ : fs::path(stem_.string() + ending);
}

std::vector<CompileOutputs::Contents> CompileOutputs::contents_of(const CompileResult& result) const {
    std::vector<Contents> contents;
    contents.reserve(files_.size() + result.aas.size());
    for (const File& file : files_) {
        contents.push_back({file.path, result.*file.bytes});
    }
    for (const AasFile& file : result.aas) {
        if (!file.text.empty()) {
            contents.push_back({named('.' + file.extension), file.text});
        }
    }
    return contents;
}

bool CompileOutputs::is_aas(const fs::path& file) const {
    return has_aas_ && !is_stream_ && file.stem() == stem_.filename() && is_aas_file(file);
}

std::vector<fs::path> CompileOutputs::aas_files_on_disk() const {
    std::vector<fs::path> paths;
    std::ranges::copy_if(formats::files_in(stem_.parent_path()), std::back_inserter(paths),
                         [&](const fs::path& file) { return is_aas(file); });
    return paths;
}

std::vector<fs::path> CompileOutputs::expected() const {
    std::vector<fs::path> paths;
    std::ranges::transform(files_, std::back_inserter(paths), &File::path);
    std::ranges::copy(aas_files_on_disk(), std::back_inserter(paths));
    return paths;
}

decl::Diagnostics CompileOutputs::stale_files() const {
    decl::Diagnostics notes;
    for (const fs::path& file : expected()) {
        if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
            notes.add(kStaleOutput, file.string(), "this file is from an earlier compile, and is now out of date");
        }
    }
    return notes;
}

void CompileOutputs::remove_temporary_aas_files() const {
    for (const fs::path& file : formats::files_in(stem_.parent_path())) {
        if (const fs::path output = formats::output_of_temporary(file).value_or(""); is_aas(output)) {
            formats::remove_temporaries_of(output);
        }
    }
}

void write_together(std::span<const CompileOutputs::Contents> files) {
    std::deque<formats::PendingFile> written;
    for (const auto& [path, bytes] : files) {
        written.emplace_back(path, bytes);
    }
    for (formats::PendingFile& file : written) {
        file.commit();
    }
}

}  // namespace bspc
