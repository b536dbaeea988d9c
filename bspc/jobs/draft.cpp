#include "jobs/draft.hpp"

#include "project/user_cache.hpp"

namespace bspc {

std::string compile_draft(Workspace& workspace, const Job& job) {
    decl::Diagnostics already_reported;
    try {
        const formats::GameFiles& game = workspace.game(job.settings()).files;
        const auto map = formats::parse_map({job.map.path.string(), job.map.read(game)}, already_reported);
        if (!map) {
            return "";
        }
        const std::unique_ptr<Cache> cache = open_cache(job.settings());
        const CompileOptions options{.compress_textures = job.options.compress_textures,
                                     .visibility = Visibility::none,
                                     .files = &game,
                                     .threads = job.options.threads,
                                     .allow_leaks = true,
                                     .cache = cache.get(),
                                     .map_name = job.map.name,
                                     .light = Baking::none};
        const decl::Library library = formats::load_declarations(game, *job.settings().dialect, already_reported);
        return compile(*map, library, options, already_reported).bmap;
    } catch (const formats::FileError&) {
        return "";
    }
}

}  // namespace bspc
