#include "project/asset_graph.hpp"

#include <algorithm>
#include <utility>

#include "decl/image_files.hpp"
#include "decl/model_formats.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "input/input.hpp"
#include "input/map_source.hpp"
#include "input/quake/wads.hpp"
#include "project/shell_pattern.hpp"
#include "project/words.hpp"

namespace bspc {

using decl::DeclType;
using formats::GameFile;

bool is_companion(std::string_view file, std::string_view map) {
    const std::string extension = decl::to_lower(file.substr(stem_of(file).size()));
    return decl::equals_ignoring_case(stem_of(file), stem_of(map)) &&
           (extension == ".proc" || extension == ".cm" || extension == ".script" || extension.starts_with(".aas"));
}

AssetGraph::AssetGraph(const formats::GameFiles& game, const decl::Dialect& dialect, decl::Diagnostics& diagnostics)
    : diagnostics_(diagnostics),
      game_(game),
      watched_(game.watched_by(watcher())),
      with_wads_(watched_),
      library_(formats::load_declarations(watched_, dialect, diagnostics)) {
    is_loaded_ = true;
    library_.watch([this](DeclType type, std::string_view name, const std::optional<decl::Declaration>& found) {
        if (const std::scoped_lock lock(mutex_); found) {
            heard_.emplace(type, name);
        }
    });
}

formats::FileWatcher AssetGraph::watcher() {
    return {[this](std::string_view, const GameFile* found) {
                if (const std::scoped_lock lock(mutex_); found != nullptr) {
                    heard_.emplace(std::nullopt, found->name);
                }
            },
            [this](const GameFile& file, std::string_view) {
                if (!is_loaded_ && decl::folder_for_file(file.name) != nullptr) {
                    declaration_files_.push_back(&file);
                    by_location_.emplace(file.location.string(), &file);
                }
            }};
}

void AssetGraph::add(Asset asset) {
    if (known_.emplace(asset.type, decl::to_lower(asset.name)).second) {
        assets_.push_back(std::move(asset));
    }
}

void AssetGraph::add_file(const GameFile* file, User user) {
    if (file != nullptr) {
        add({.name = file->source().name, .file = &file->source(), .user = user});
    }
}

void AssetGraph::add_path(const std::string& path, User user) {
    const GameFile* file = game_.find(path);
    if (const decl::ModelFormat* format = decl::model_format_for_file(path);
        file == nullptr && format != nullptr && format->falls_back_in.has(library_.dialect().id)) {
        file = game_.find(path.substr(0, path.rfind('.')).append(format->fallback));
    }
    if (file != nullptr) {
        add_file(file, user);
    } else if (!path.empty()) {
        add({.name = path, .is_missing = true, .user = user});
    }
}

void AssetGraph::add_declaration(DeclType type, std::string_view name, User user) {
    if (const std::optional<decl::Declaration> found = library_.find(type, name)) {
        add({type, std::string(found->name), by_location_.at(found->source->name()), found->line, false, false, user});
    } else if (!name.empty() && !known_.contains({type, decl::canonical_name(name)})) {
        const bool is_built_in =
            type == DeclType::material &&
            (library_.material(name).status == decl::Status::built_in || size_in_wads(name, with_wads_));
        add({.type = type, .name = decl::canonical_name(name), .is_missing = !is_built_in, .user = user});
    }
}

void AssetGraph::add_heard(User user) {
    for (const auto& [type, name] : std::exchange(heard_, {})) {
        if (type) {
            add_declaration(*type, name, user);
        } else {
            add_path(name, user);
        }
    }
    heard_.clear();
}

void AssetGraph::follow_all() {
    for (; followed_ < assets_.size(); ++followed_) {
        const Asset asset = assets_[followed_];
        heard_.clear();
        try {
            if (asset.type) {
                follow_declaration(*asset.type, asset.name, followed_);
                add_heard(followed_);
                add_file(asset.file, followed_);
            } else if (asset.file != nullptr) {
                follow_file(*asset.file, followed_);
            }
        } catch (const formats::FileError& error) {
            diagnostics_.add(formats::rules::kFileAccess, error.path().string(), error.what());
        }
    }
}

void AssetGraph::add_map(const std::string& name, const formats::Map& map, const std::string& agents) {
    // The faults of a map are for a compile to report.
    decl::Diagnostics unheard;
    heard_.clear();
    std::vector<std::string> missing_wads;
    with_wads_ = open_wads(map, name, library_, &watched_, unheard, &missing_wads).value_or(watched_);
    const std::optional<Input> input = read_input(map, name, library_, &with_wads_, unheard);
    if (!input) {
        diagnostics_.append(unheard);
        return;
    }
    const CompileOptions options{.files = &with_wads_, .agents = agents};
    StageLog log;
    Context context{library_, options, Faults(input->map(), unheard), log};
    const MapSource source = read_source(*input, context).value_or(MapSource());
    std::set<Key> compiled = std::exchange(heard_, {});

    const User user = assets_.size();
    known_.emplace(std::nullopt, decl::to_lower(name));
    assets_.push_back({.name = name, .file = game_.find(name)});
    for (const std::string& wad : missing_wads) {
        add({.name = wad, .is_missing = true, .user = user});
    }
    for (const std::string& material : input->map().materials) {
        add_declaration(DeclType::material, material, user);
    }
    for (const formats::MapEntity& entity : input->map().entities) {
        for (const formats::MapEntity::Property& property : entity.properties) {
            add_key(property.key, property.value, user);
        }
    }
    for (const GameFile* file : game_.list(name.substr(0, name.rfind('/') + 1))) {
        add_file(is_companion(file->name, name) ? file : nullptr, user);
    }
    // It decides between two shaders of one name.
    add_file(game_.find("scripts/shaderlist.txt"), user);
    // The game loads the navigation file of each size that this names.
    if (library_.find(DeclType::entity_def, "aas_types")) {
        add_declaration(DeclType::entity_def, "aas_types", user);
    }
    for (const std::string& stem : {name, name.substr(name.find('/') + 1)}) {
        if (library_.find(DeclType::map_def, stem)) {
            add_declaration(DeclType::map_def, stem, user);
        }
    }
    follow_all();

    // The chains are now known. Whatever else the compiler asks for, such as a light's default, is the map's own.
    heard_ = std::move(compiled);
    add_heard(user);
    for (const MaterialTraits& material : source.materials.list) {
        follow(*material.declaration, user);
    }
    follow_all();
}

bool AssetGraph::keep(const std::string& pattern) {
    bool has_matched = false;
    const auto matches = [&](const std::string& name) {
        const bool is_match = matches_shell_pattern(name, pattern);
        has_matched = has_matched || is_match;
        return is_match;
    };
    for (Asset& declaration : all_declarations()) {
        if (matches(declaration.name) || matches(declaration.file->name)) {
            add(std::move(declaration));
        }
    }
    for (const GameFile* file : game_.list_all()) {
        add_file(matches(file->name) ? file : nullptr, std::nullopt);
    }
    follow_all();
    return has_matched;
}

std::span<const Asset> AssetGraph::finish() {
    for (const auto& [path, user] : std::exchange(editor_images_, {})) {
        if (const auto image =
                path.empty() ? std::nullopt : decl::find_image_file(game_.finder(), library_.dialect(), path)) {
            const GameFile* file = game_.find(image->wanted);
            add({.name = file->name, .file = file, .is_for_editor = true, .user = user});
        }
    }
    return assets_;
}

std::vector<Asset> AssetGraph::all_declarations() const {
    std::vector<Asset> all;
    for (std::uint32_t index = 0; index < declaration_files_.size(); ++index) {
        for (const decl::Declaration& each : library_.declarations(decl::FileId{index})) {
            all.push_back({each.type, std::string(each.name), declaration_files_[index], each.line});
        }
    }
    return all;
}

}  // namespace bspc
