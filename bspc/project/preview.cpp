#include "project/preview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ostream>

#include "decl/image_files.hpp"
#include "decl/model_def.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/rig.hpp"
#include "project/output_guard.hpp"
#include "project/rules.hpp"
#include "project/test_room.hpp"
#include "project/user_cache.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;
using decl::DeclType;

/// What is being compiled, in messages.
constexpr const char* kRoomName = "test room";

using ShownType = std::pair<DeclType, PreviewSubject::Kind>;
constexpr std::array kShownTypes{ShownType{DeclType::material, PreviewSubject::Kind::material},
                                 ShownType{DeclType::object, PreviewSubject::Kind::object},
                                 ShownType{DeclType::model, PreviewSubject::Kind::model}};

/// An asset in its game, with the folder that it lies in as a last game folder if it lies outside.
class Sandbox {
public:
    Sandbox(const std::string& operand, Workspace& workspace, const Settings& settings)
        : name_(operand),
          game_(workspace.game(settings, extra_layers(operand, settings))),
          library_(*settings.dialect, game_.files.finder()) {
        // Of two declarations of a name, the first wins.
        library_.add(test_room_materials());
        std::error_code ignored;
        if (const decl::DeclFolder* folder = decl::folder_for_file(operand);
            folder != nullptr && fs::exists(operand, ignored)) {
            own_ = library_.add(decl::Source(operand, read_within_game(operand, settings)), folder->default_type);
        }
        for (const decl::DeclFolder& folder : decl::declaration_folders()) {
            for (const formats::GameFile* file : formats::declaration_files(game_.files, folder, *settings.dialect)) {
                files_.push_back(
                    library_.add(decl::Source(file->location.string(), game_.files.read(*file)), folder.default_type));
            }
        }
        if (formats::is_md5_mesh_file(name_) && game_.files.find(name_) != nullptr) {
            name_ = model_for_mesh();
        }
    }

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const decl::Library& library() const { return library_; }

    [[nodiscard]] std::optional<PreviewSubject> find(const std::optional<std::string>& chosen) const {
        using enum PreviewSubject::Kind;
        if (own_) {
            for (const decl::Declaration& each : library_.declarations(*own_)) {
                const auto* shown = std::ranges::find(kShownTypes, each.type, &ShownType::first);
                if (shown != kShownTypes.end() && (!chosen || decl::canonical_name(*chosen) == each.name)) {
                    return PreviewSubject{shown->second, std::string(each.name)};
                }
            }
        } else if (formats::is_model_file(name_)) {
            return game_.files.find(name_) != nullptr ? std::optional(PreviewSubject{model, name_}) : std::nullopt;
        } else if (library_.find(DeclType::object, name_)) {
            return PreviewSubject{object, name_};
        } else if (library_.find(DeclType::model, name_)) {
            return PreviewSubject{model, name_};
        } else if (library_.find(DeclType::material, name_) ||
                   decl::find_image_file(game_.files.finder(), library_.dialect(), name_)) {
            return PreviewSubject{material, name_};
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string why_not(const std::optional<std::string>& chosen) const {
        if (own_) {
            return "this file declares no material, object or model" + (chosen ? " named '" + *chosen + "'" : "");
        }
        std::optional<std::string> nearest;
        for (const auto& [type, kind] : kShownTypes) {
            nearest = nearest ? nearest : library_.nearest_name(type, name_);
        }
        return "no file, material, object or model has this name" + decl::did_you_mean(nearest);
    }

private:
    /// The first declaration that has this mesh. Without one, it declares a model with the clips in the mesh's folder
    /// that fit its joints.
    std::string model_for_mesh() {
        for (const decl::FileId file : files_) {
            for (const decl::Declaration& each : library_.declarations(file)) {
                if (each.type == DeclType::model &&
                    decl::equals_ignoring_case(library_.model_def(each.name).value.mesh, name_)) {
                    return std::string(each.name);
                }
            }
        }
        library_.add(test_room_model(name_, game_.files, library_), DeclType::entity_def);
        return decl::canonical_name(name_);
    }

    std::vector<fs::path> extra_layers(const fs::path& operand, const Settings& settings) {
        std::vector<fs::path> layers;
        if (std::error_code ignored; fs::is_regular_file(operand, ignored)) {
            const std::optional<std::string> inside = name_in_game(operand, settings);
            name_ = inside.value_or(operand.filename().string());
            if (!inside) {
                layers.push_back(fs::absolute(operand).parent_path());
            }
        }
        return layers;
    }

    std::string name_;
    const Game& game_;
    decl::Library library_;
    std::optional<decl::FileId> own_;
    std::vector<decl::FileId> files_;
};

fs::path output_of(const Workspace& workspace, const Settings& settings) {
    // A game's bspc.cfg may name an output too, but that is for its maps.
    if (const std::optional<fs::path>& given = workspace.given().output) {
        return bmap_named_by(*given, "preview.map");
    }
    const std::optional<fs::path> folder = cache_folder(settings);
    if (!folder) {
        throw UsageError("there is no home folder to put the preview in; give -o");
    }
    return *folder / "preview.bmap";
}

void choose_clips(PreviewSubject& subject, const Settings& settings) {
    const std::string play = settings.play.value_or("");
    const std::size_t comma = play.find(',');
    subject.clips = {play.substr(0, comma), comma != std::string::npos ? play.substr(comma + 1) : ""};
    if (settings.play &&
        (subject.clips[0].empty() || play.ends_with(',') || play.find_first_of("\"\n\r") != std::string::npos)) {
        throw UsageError("--play takes a clip's name, or two with a comma between them");
    }
    if (const std::optional<std::string>& text = settings.blend) {
        const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), subject.blend);
        const bool is_share = error == std::errc() && *end == '\0' && subject.blend >= 0 && subject.blend <= 1;
        if (!is_share || subject.clips[1].empty()) {
            throw UsageError("--blend takes a number from 0 to 1, and needs two clips, as in --play idle,walk");
        }
    }
}

/// The user has no such map to look at, so its faults are put down to the operand.
decl::Diagnostics without_room(decl::Diagnostics diagnostics, const std::string& operand) {
    std::vector<decl::Diagnostic> list = diagnostics.take();
    for (decl::Diagnostic& each : list) {
        if (each.file == kRoomName) {
            each = {.severity = each.severity, .rule = each.rule, .message = each.message, .file = operand};
        }
    }
    return decl::Diagnostics(std::move(list));
}

}  // namespace

std::optional<fs::path> preview(Workspace& workspace, const std::string& asset) {
    std::error_code ignored;
    const Settings& settings = workspace.settings_for(fs::exists(asset, ignored) ? asset : ".");
    fs::path output = output_of(workspace, settings);
    guard_output(OutputKind::bmap, output, settings);
    Report& report = workspace.report();
    const Sandbox sandbox(asset, workspace, settings);
    std::optional<PreviewSubject> subject = sandbox.find(settings.name);
    if (!subject || subject->name.find_first_of("\"\n") != std::string::npos) {
        report.add_fatal(
            kNoSuchAsset, asset,
            subject ? "a map cannot hold a name with a quotation mark or a line end" : sandbox.why_not(settings.name));
        return std::nullopt;
    }
    choose_clips(*subject, settings);
    const std::unique_ptr<Cache> cache = open_cache(settings);
    const formats::GameFiles& files = sandbox.game().files;
    decl::Diagnostics diagnostics = sandbox.game().faults;
    CompileResult result;
    if (const auto map = formats::parse_map({kRoomName, test_room(*subject, files, sandbox.library())}, diagnostics)) {
        result = compile(*map, sandbox.library(), {.files = &files, .cache = cache.get()}, diagnostics);
    }
    close_cache(cache.get(), settings, report);
    diagnostics = without_room(std::move(diagnostics), asset);
    if (!result.succeeded) {
        report.add_failure(diagnostics, settings);
    } else if (report.add(std::move(diagnostics), settings)) {
        formats::remove_temporaries_of(output);
        formats::write_file_atomically(output, result.bmap);
        return output;
    }
    return std::nullopt;
}

}  // namespace bspc
