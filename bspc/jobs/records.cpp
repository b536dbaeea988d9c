#include "jobs/records.hpp"

#include <algorithm>
#include <tuple>

#include "base/encoding.hpp"
#include "bspc/ledger.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "jobs/pointfiles.hpp"

namespace bspc {

namespace fs = std::filesystem;

Hash key_of(const Job& job) {
    // Naming them all stops the build when an option is added, until it has been considered here.
    const auto& [bmap, proc, gltf, compress, compress_textures, height, field, debug_portals, visibility, chunk_size,
                 default_chunk_size, files, threads, on_stage, allow_leaks, overview, cache, ledger, map_name, agents,
                 cm, aas, shadow_volumes, draw_patches, light, default_light, on_baking, opencl] = job.options;
    const Settings& settings = job.settings();
    std::vector<std::string> paths{fs::current_path().string(), job.map.path.string(), job.outputs.named("").string()};
    std::ranges::transform(job.outputs.files(), std::back_inserter(paths),
                           [](const CompileOutputs::File& file) { return file.path.string(); });
    std::ranges::transform(settings.game_folders, std::back_inserter(paths),
                           [](const fs::path& folder) { return folder.string(); });
    return encoding::key_of("record", bmap, proc, gltf, compress, compress_textures, height, field, debug_portals,
                            visibility, chunk_size, default_chunk_size, allow_leaks, agents, cm, aas, shadow_volumes,
                            draw_patches, light, default_light, job.words.inline_all, job.settings().compile.emit_aas,
                            settings.dialect->id, settings.revision, settings.levels, settings.werror, paths);
}

Hash hash_of_pointfiles(const Job& job) {
    std::string all;
    for (const fs::path& file : pointfiles_on_disk(job.outputs.pointfile(), job.map.path)) {
        std::error_code ignored;
        all += file.string() + '\n' +
               (fs::is_regular_file(fs::symlink_status(file, ignored)) ? formats::read_file(file) : "");
    }
    return hash_of(all);
}

Hash hash_of_locations(const bmap::Provenance& provenance, const formats::GameFiles& game) {
    std::string all;
    for (const bmap::Provenance::Source& source : provenance.sources | std::views::drop(1)) {
        const formats::GameFile* file = game.find(source.path);
        all += (file != nullptr ? file->location.string() : "") + '\n';
    }
    return hash_of(all);
}

std::optional<CompileRecord> load_record(Cache& cache, const Job& job) {
    return encoding::load<CompileRecord>(cache, key_of(job));
}

void store_record(Cache& cache, const Job& job, const CompileRecord& record) {
    cache.store(key_of(job), encoding::encode(record));
}

bool is_current(const CompileRecord& record, const Job& job, const formats::GameFiles& game,
                const decl::Library& library) {
    try {
        if (hash_of(job.map.read(game)) != record.provenance.sources.front().hash ||
            hash_of_locations(record.provenance, game) != record.locations ||
            !find_changes(record.provenance, game, library).empty()) {
            return false;
        }
        for (std::size_t i = 0; i < record.outputs.size(); ++i) {
            const fs::path output = record.outputs[i];
            if (std::error_code ignored; !fs::is_regular_file(fs::symlink_status(output, ignored)) ||
                                         hash_of(formats::read_file(output)) != record.hashes[i]) {
                return false;
            }
        }
        return !record.succeeded || record.pointfiles == hash_of_pointfiles(job);
    } catch (const formats::FileError&) {
        return false;
    }
}

std::set<fs::path> inputs_of(const Job& job, const bmap::Provenance& provenance, const formats::GameFiles& game) {
    std::set<fs::path> inputs;
    const auto add = [&](const formats::GameFile* file) {
        if (file != nullptr && !file->archive) {
            inputs.insert(file->location);
        }
    };
    if (!job.map.is_packed) {
        inputs.insert(job.map.path);
    }
    for (const bmap::Provenance::Source& source : provenance.sources | std::views::drop(1)) {
        add(game.find(source.path));
    }
    // Any of these may come to declare a name that the map uses.
    for (const decl::DeclFolder& folder : decl::declaration_folders()) {
        std::ranges::for_each(formats::declaration_files(game, folder, *job.settings().dialect), add);
    }
    for (const fs::path& folder : job.settings().game_folders) {
        if (std::error_code ignored; fs::exists(folder / formats::kConfigurationFile, ignored)) {
            inputs.insert(folder / formats::kConfigurationFile);
        }
    }
    if (job.settings().baseline) {
        inputs.insert(*job.settings().baseline);
    }
    // So that the folders in which an overriding map could appear are among the places.
    std::ignore = game.find(job.map.name);
    // The outputs of other maps keep changing the map's own folder, and so does Ninja, which deletes each depfile. So a
    // folder that takes the outputs is left out, unless the compile looked there for more than the map.
    const std::string prefix = fs::path(job.map.name).remove_filename().generic_string();
    const auto is_beside_map = [&](const std::string& name) { return decl::starts_with_ignoring_case(name, prefix); };
    const fs::path written = identity_of(job.outputs.pointfile().parent_path());
    const bool is_needless =
        !prefix.empty() && written == identity_of(job.map.path.parent_path()) &&
        std::ranges::none_of(provenance.missing, is_beside_map) &&
        std::ranges::none_of(provenance.sources | std::views::drop(1), is_beside_map, &bmap::Provenance::Source::path);
    for (const fs::path& place : game.places()) {
        if (!is_needless || identity_of(place) != written) {
            inputs.insert(place);
        }
    }
    return inputs;
}

}  // namespace bspc
