#include "bspc/ledger.hpp"

#include <algorithm>
#include <utility>

#include "decl/text.hpp"
#include "formats/files.hpp"

namespace bspc {
namespace {

using bmap::Provenance;
using formats::GameFile;

Hash hash_of(const formats::GameFiles& game, const GameFile& file) {
    try {
        return bspc::hash_of(game.read(file));
    } catch (const formats::FileError&) {
        return {};
    }
}

/// The file must be one of the sources, and not the map.
std::uint32_t index_of(const Provenance& provenance, const std::string& name) {
    const auto& sources = provenance.sources;
    return static_cast<std::uint32_t>(std::ranges::lower_bound(sources.begin() + 1, sources.end(), decl::to_lower(name),
                                                               {}, &Provenance::Source::path) -
                                      sources.begin());
}

std::optional<decl::Declaration> find(const decl::Library& library, const Provenance::Declaration& wanted) {
    for (int number = 0; number <= static_cast<int>(decl::DeclType::subtitles); ++number) {
        if (const auto type = static_cast<decl::DeclType>(number); to_string(type) == wanted.type) {
            const std::optional<decl::Declaration> found = library.find(type, wanted.name);
            // A name with a dot in it also finds its stem, which has a line of its own.
            return found && found->name == wanted.name ? found : std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace

Ledger::Ledger(const formats::GameFiles& game, const decl::Dialect& dialect, std::string revision,
               decl::Diagnostics& diagnostics)
    : revision_(std::move(revision)),
      game_(game),
      watched_(game.watched_by(watcher())),
      library_(formats::load_declarations(watched_, dialect, diagnostics)),
      after_loading_(notes_) {
    library_.watch([this](decl::DeclType type, std::string_view name, const std::optional<decl::Declaration>& found) {
        const std::scoped_lock lock(mutex_);
        const GameFile* file = found ? notes_.read.at(found->source->name()).first : nullptr;
        if (notes_.declarations.try_emplace({type, std::string(name)}, file).second && file != nullptr) {
            notes_.used.emplace(decl::to_lower(file->name), file);
        }
    });
}

void Ledger::begin(Provenance::Source map) {
    map_ = std::move(map);
    notes_ = after_loading_;
}

formats::FileWatcher Ledger::watcher() {
    return {[this](std::string_view name, const GameFile* found) {
                const std::scoped_lock lock(mutex_);
                if (found != nullptr) {
                    notes_.used.emplace(decl::to_lower(found->name), found);
                } else {
                    notes_.missing.insert(decl::to_lower(name));
                }
            },
            [this](const GameFile& file, std::string_view bytes) {
                const Hash hash = bspc::hash_of(bytes);
                const std::scoped_lock lock(mutex_);
                const auto entry = notes_.read.try_emplace(file.location.string(), &file, hash).first;
                // It was saved during the compile, which has then used two versions and is stale from the start.
                if (entry->second.second != hash) {
                    entry->second.second = {};
                }
            }};
}

Provenance Ledger::provenance() const {
    Provenance provenance{"bspc " BSPC_VERSION,
                          revision_,
                          std::string(library_.dialect().name),
                          {map_},
                          {notes_.missing.begin(), notes_.missing.end()}};
    for (const auto& [name, file] : notes_.used) {
        const auto read = notes_.read.find(file->location.string());
        provenance.sources.push_back({name, read != notes_.read.end() ? read->second.second : hash_of(game_, *file)});
    }
    for (const auto& [name, file] : notes_.declarations) {
        provenance.declarations.push_back(
            {std::string(to_string(name.first)), name.second,
             file != nullptr ? static_cast<std::int32_t>(index_of(provenance, file->name)) : -1});
    }
    return provenance;
}

Provenance Ledger::provenance_of(const bmap::Map& map, std::span<const std::set<std::string>> images) const {
    Provenance traced = provenance();
    for (const std::set<std::string>& names : images) {
        std::vector<std::uint32_t>& sources = traced.of_texture.emplace_back();
        for (const std::string& name : names) {
            sources.push_back(index_of(traced, name));
        }
        std::ranges::sort(sources);
    }
    for (const bmap::Mesh& mesh : map.meshes) {
        std::vector<std::uint32_t>& sources = traced.of_mesh.emplace_back();
        if (const GameFile* file = game_.find(map.text(mesh.name));
            file != nullptr && notes_.used.contains(decl::to_lower(file->name))) {
            sources.push_back(index_of(traced, file->name));
        } else if ((mesh.flags & bmap::Mesh::kPlaceholder) == 0) {
            // A brush entity's comes from the map.
            sources.push_back(0);
        }
    }
    return traced;
}

std::vector<Change> find_changes(const Provenance& provenance, const formats::GameFiles& game,
                                 const decl::Library& library) {
    std::vector<Change> changes;
    for (const auto& [path, hash] : std::span(provenance.sources).subspan(1)) {
        const GameFile* file = game.find(path);
        if (file == nullptr || hash_of(game, *file) != hash) {
            changes.push_back({path, file == nullptr ? "removed" : "changed"});
        }
    }
    for (const std::string& path : provenance.missing) {
        if (const GameFile* file = game.find(path)) {
            changes.push_back({file->name, "added"});
        }
    }
    for (const Provenance::Declaration& declaration : provenance.declarations) {
        const std::optional<decl::Declaration> found = find(library, declaration);
        const GameFile* holder =
            declaration.source < 0 ? nullptr : game.find(provenance.sources[declaration.source].path);
        // One that is gone altogether has taken a change of its file with it.
        if (found && (holder == nullptr || holder->location.string() != found->source->name())) {
            changes.push_back(
                {declaration.type + ' ' + declaration.name, declaration.source < 0 ? "added" : "overridden"});
        }
    }
    return changes;
}

}  // namespace bspc
