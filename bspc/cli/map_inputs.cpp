#include "cli/map_inputs.hpp"

#include "bspc/compile.hpp"
#include "formats/files.hpp"

namespace bspc::cli {

std::size_t check_maps(const DeclarationInputs& inputs, unsigned threads, Report& report) {
    CompileOptions options{.emit_bmap = false, .threads = threads};
    options.allow_leaks = inputs.settings.flag("allow-leaks");
    options.files = &inputs.game;
    const auto check = [&](const std::filesystem::path& path, const formats::GameFile* packed) {
        decl::Diagnostics diagnostics;
        try {
            decl::Source source(path.string(),
                                packed != nullptr ? inputs.game.read(*packed) : formats::read_file(path));
            if (auto map = formats::parse_map(std::move(source), diagnostics)) {
                compile(*map, inputs.library, options, diagnostics);
            }
        } catch (const formats::FileError& error) {
            diagnostics.add(formats::rules::kFileAccess, error.path().string(), error.what());
        }
        report.add(std::move(diagnostics), inputs.settings);
    };
    for (const std::filesystem::path& path : inputs.maps) {
        check(path, nullptr);
    }
    for (const formats::GameFile* file : inputs.packed_maps) {
        check(file->location, file);
    }
    return inputs.maps.size() + inputs.packed_maps.size();
}

}  // namespace bspc::cli
