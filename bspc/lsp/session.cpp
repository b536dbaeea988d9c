#include "lsp/session.hpp"

#include <algorithm>
#include <ranges>

#include "lsp/maps.hpp"
#include "lsp/protocol/uri.hpp"

namespace bspc::lsp {
namespace {

/// Returns an empty path for a URI that names no file.
Path identity_of_uri(const std::string& uri) {
    const std::optional<Path> path = path_of_uri(uri);
    return path ? identity_of(*path) : Path();
}

bool is_on_disk(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

bool is_as_saved(const Document& document) {
    try {
        return is_on_disk(document.path) &&
               decl::Source("", formats::read_file(document.path)).text() == document.source("").text();
    } catch (const formats::FileError&) {
        return false;
    }
}

}  // namespace

Session::Session(std::vector<options::Assignment> given, std::function<void(const std::string&)> complain)
    : given_(std::move(given)),
      given_settings_(Workspace(given_).given()),
      complain_(std::move(complain)),
      map_checks_(given_) {}

Path Session::game_folder_of(const Path& path) const {
    const std::vector<Path>& named = given_settings_.game_folders;
    return std::filesystem::absolute(named.empty() ? formats::find_game_folder(path) : named.back());
}

LiveGame* Session::home_of(const Path& path) const {
    if (const auto home = homes_.find(path); home != homes_.end()) {
        return slots_.at(home->second).game.get();
    }
    const std::vector<LiveGame*> all = games();
    const auto found = std::ranges::find_if(all, [&](LiveGame* game) { return game->reported_files().contains(path); });
    return found == all.end() ? nullptr : *found;
}

std::vector<LiveGame*> Session::games() const {
    std::vector<LiveGame*> all;
    for (const auto& [folder, slot] : slots_) {
        if (slot.game) {
            all.push_back(slot.game.get());
        }
    }
    return all;
}

void Session::load(const Path& folder) {
    Slot& slot = slots_[folder];
    const bool had_notice = slot.game && !slot.game->notice().empty();
    if (const std::unique_ptr<LiveGame> old = std::move(slot.game)) {
        stale_.insert(old->reported_files().begin(), old->reported_files().end());
        std::ranges::copy(std::views::keys(documents_), std::inserter(stale_, stale_.end()));
    }
    std::vector<Path> unsaved;
    std::vector<Path> saved;
    for (const auto& [path, document] : documents_) {
        if (homes_.at(path) == folder && !document.is_map()) {
            (is_on_disk(path) ? saved : unsaved).push_back(document.path);
        }
    }
    std::string complaint;
    try {
        slot.game = std::make_unique<LiveGame>(folder, given_, saved);
        complaint = had_notice ? "" : slot.game->notice();
    } catch (const formats::FileError& error) {
        complaint = error.path().string() + ": " + error.what();
    } catch (const UsageError& error) {
        complaint = error.what();
    }
    if (std::exchange(slot.complaint, complaint) != complaint && !complaint.empty()) {
        complain_(complaint);
    }
    if (!slot.game) {
        return;
    }
    for (const Path& path : unsaved) {
        slot.game->add_new(identity_of(path));
    }
    for (const auto& [path, document] : documents_) {
        pass_on(path, *slot.game);
    }
    stale_.insert(slot.game->reported_files().begin(), slot.game->reported_files().end());
    refresh_maps(*slot.game, true);
}

void Session::add_folder(const Path& folder) {
    const Path game = game_folder_of(folder);
    if (!slots_.contains(game) && looks_like_a_game(game)) {
        load(game);
    }
}

/// Gives a game a file's present text, if it has that file.
void Session::pass_on(const Path& path, LiveGame& game) {
    const std::optional<decl::FileId> file = game.find(path);
    if (!file) {
        return;
    }
    const Document* open = document(path);
    const std::vector<Path> affected = open != nullptr
                                           ? game.replace(*file, open->source(game.analysis().source(*file).name()))
                                           : game.read_again(*file);
    stale_.insert(affected.begin(), affected.end());
    stale_.insert(path);
    refresh_maps(game, open == nullptr);
}

void Session::pass_on_to_all(const Path& path) {
    stale_.insert(path);
    for (LiveGame* game : games()) {
        pass_on(path, *game);
    }
}

/// For when what a game's open maps refer to has changed.
void Session::refresh_maps(const LiveGame& game, bool from_disk) {
    for (const auto& [path, document] : documents_) {
        if (document.is_map() && homes_.at(path) == game.folder()) {
            stale_.insert(path);
            if (from_disk && is_as_saved(document)) {
                map_checks_.request(document.path);
            }
        }
    }
}

void Session::open(const std::string& uri, const std::string& text, Json version) {
    const Path path = identity_of_uri(uri);
    Document opened{uri, path_of_uri(uri).value_or("").lexically_normal(), std::move(version)};
    const decl::DeclFolder* kind = decl::folder_for_file(opened.path.filename().string());
    if ((kind == nullptr && !opened.is_map()) || unpacked_.origin_of(path) != nullptr) {
        return;
    }
    opened.text = Text(text);
    opened.look_at_file();
    const Path folder = homes_[path] = game_folder_of(opened.path);
    const Document& document = documents_[path] = std::move(opened);
    last_edited_ = path;
    const LiveGame* game = slots_[folder].game.get();
    if (game == nullptr || (kind != nullptr && !game->find(path))) {
        load(folder);
    }
    pass_on_to_all(path);
    if (document.is_map() && slots_[folder].game && is_as_saved(document)) {
        map_checks_.request(document.path);
    }
}

void Session::change(const std::string& uri, const Json& changes, Json version) {
    const auto found = documents_.find(identity_of_uri(uri));
    if (found == documents_.end()) {
        return;
    }
    auto& [path, document] = *found;
    document.version = std::move(version);
    for (const Json& each : changes.get_ref<const Json::array_t&>()) {
        document.text.apply(each, encoding);
        document.edited_line = each.value("/range/start/line"_json_pointer, document.edited_line);
    }
    document.map.reset();
    edited_since_last_look_.insert(path);
    faults_of_compiles_.erase(path);
    map_checks_.cancel(document.path);
    last_edited_ = path;
    pass_on_to_all(path);
}

void Session::save(const std::string& uri) {
    if (const auto found = documents_.find(identity_of_uri(uri)); found != documents_.end()) {
        const Document::SavedAs before = found->second.saved_as;
        found->second.look_at_file();
        if (found->second.saved_as != before) {
            found->second.map.reset();
            pass_on_to_all(found->first);
        }
        if (const LiveGame* game = home_of(found->first)) {
            refresh_maps(*game, true);
        }
    }
    look_at_disk();
}

void Session::close(const std::string& uri) {
    const Path path = identity_of_uri(uri);
    if (const auto closed = documents_.extract(path)) {
        map_checks_.cancel(closed.mapped().path);
        homes_.erase(path);
        faults_of_compiles_.erase(path);
        pass_on_to_all(path);
    }
}

void Session::look_at_disk() {
    // An editor says nothing of a save when it reloads a map that a level editor has written, or undoes back to one.
    for (const Path& path : std::exchange(edited_since_last_look_, {})) {
        if (const Document* map = document(path); map != nullptr && map->is_map() && is_as_saved(*map)) {
            map_checks_.request(map->path);
        }
    }
    for (auto& [folder, slot] : slots_) {
        const std::vector<Path> changed = slot.game ? slot.game->take_changes_on_disk() : std::vector<Path>();
        const auto is_only_edited = [&game = slot.game](const Path& path) {
            return game->find(path) && is_on_disk(path);
        };
        if (!slot.game || !std::ranges::all_of(changed, is_only_edited)) {
            load(folder);
            continue;
        }
        for (const Path& path : changed) {
            if (!documents_.contains(path)) {
                pass_on(path, *slot.game);
            }
        }
    }
}

void Session::poll_map_checks() {
    if (std::optional<MapChecks::Result> result = map_checks_.poll()) {
        const Path path = identity_of(result->map);
        if (LiveGame* game = home_of(path)) {
            for (const Path& input : result->inputs) {
                game->watch(identity_of(input));
            }
        }
        if (const Document* map = document(path); map != nullptr && is_as_saved(*map)) {
            faults_of_compiles_[path] = std::move(result->faults);
            stale_.insert(path);
        }
    }
}

const Document* Session::document(const Path& path) const {
    const auto found = documents_.find(path);
    return found == documents_.end() ? nullptr : &found->second;
}

std::optional<View> Session::view_of_uri(const std::string& uri) {
    return view_of(identity_of_uri(uri));
}

std::optional<View> Session::view_of(const Path& path) {
    const UnpackedFiles::Origin* origin = unpacked_.origin_of(path);
    LiveGame* game = origin != nullptr ? slots_.at(origin->game_folder).game.get() : home_of(path);
    if (game == nullptr) {
        return std::nullopt;
    }
    if (const auto open = documents_.find(path); open != documents_.end() && open->second.is_map()) {
        Document& document = open->second;
        if (!document.map) {
            document.map = std::make_shared<MapText>(document.source(document.path.string()));
        }
        return View{game, path, &document.map->source(), std::nullopt, document.map.get()};
    }
    const std::optional<decl::FileId> file = game->find(origin != nullptr ? origin->location : path);
    return file ? std::optional(View{game, path, &game->analysis().source(*file), file}) : std::nullopt;
}

std::string Session::uri_of(const LiveGame& game, const Path& path, const std::function<std::string()>& bytes) {
    const bool is_packed = !documents_.contains(path) && !is_on_disk(path);
    return uri_of(is_packed ? unpacked_.copy_of({game.folder(), path}, bytes()) : path);
}

std::string Session::uri_of(const Path& path) const {
    if (const Document* open = document(path)) {
        return open->uri;
    }
    // The editor may know a game by way of a link, and would take the identity for another file.
    for (const auto& [folder, slot] : slots_) {
        if (const Path identity = identity_of(folder); is_inside(path, identity)) {
            return uri_of_path((folder / path.lexically_relative(identity)).lexically_normal());
        }
    }
    return uri_of_path(path);
}

std::vector<Finding> Session::findings_of_map(const View& view) {
    const auto compiled = faults_of_compiles_.find(view.path);
    faults_of_map_ =
        faults_of_map(*view.map, *view.game,
                      compiled != faults_of_compiles_.end() ? compiled->second : std::span<decl::Diagnostic>());
    std::vector<const decl::Diagnostic*> faults;
    faults.reserve(faults_of_map_.size());
    for (const decl::Diagnostic& fault : faults_of_map_) {
        faults.push_back(&fault);
    }
    return view.game->judge(faults);
}

std::vector<Finding> Session::findings(const Path& path) {
    LiveGame* game = home_of(path);
    if (const Document* open = document(path); game != nullptr && open != nullptr && open->is_map()) {
        return findings_of_map(*view_of(path));
    }
    return game != nullptr ? game->findings(path) : std::vector<Finding>();
}

std::optional<Path> Session::take_stale(bool only_open) {
    auto next = stale_.find(last_edited_);
    for (auto open = documents_.begin(); next == stale_.end() && open != documents_.end(); ++open) {
        next = stale_.find(open->first);
    }
    next = next == stale_.end() && !only_open ? stale_.begin() : next;
    return next == stale_.end() ? std::nullopt : std::optional(stale_.extract(next).value());
}

}  // namespace bspc::lsp
