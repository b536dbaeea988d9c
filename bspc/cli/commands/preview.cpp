#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "cli/pipeline/cache_settings.hpp"
#include "cli/pipeline/job.hpp"
#include "cli/report/formats.hpp"
#include "cli/rules.hpp"
#include "decl/image_files.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/model.hpp"
#include "preview/test_room.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;
using decl::DeclType;

constexpr std::array kOptions{
    Option{"output", Option::Kind::path, "FILE.bmap",
           "where the .bmap goes; preview.bmap in the cache's folder by default", 'o'},
    Option{"name", Option::Kind::value, "NAME",
           "which of a file's materials and objects to show; the first by default"},
    kNoCacheOption,
    kCacheDirOption,
    kCacheSizeOption,
};

/// What is being compiled, in messages.
constexpr const char* kRoomName = "test room";

/// An asset in its game, with the folder that it lies in as a last game folder if it lies outside.
class Sandbox {
public:
    Sandbox(const std::string& operand, const Settings& settings, decl::Diagnostics& diagnostics)
        : name_(operand),
          game_(layers_for(operand, settings), diagnostics),
          library_(settings.dialect(), game_.finder()) {
        // Of two declarations of a name, the first wins.
        library_.add(test_room_materials());
        std::error_code ignored;
        if (const decl::DeclFolder* folder = decl::folder_for_file(operand);
            folder != nullptr && fs::exists(operand, ignored)) {
            own_ = library_.add(decl::Source(operand, formats::read_file(operand)), folder->default_type);
        }
        for (const decl::DeclFolder& folder : decl::declaration_folders()) {
            for (const formats::GameFile* file : formats::declaration_files(game_, folder, settings.dialect())) {
                library_.add(decl::Source(file->location.string(), game_.read(*file)), folder.default_type);
            }
        }
    }

    [[nodiscard]] const formats::GameFiles& game() const { return game_; }
    [[nodiscard]] const decl::Library& library() const { return library_; }

    [[nodiscard]] std::optional<Exhibit> find(const std::optional<std::string>& chosen) const {
        using enum Exhibit::Kind;
        if (own_) {
            for (const decl::Declaration& each : library_.declarations(*own_)) {
                if ((each.type == DeclType::material || each.type == DeclType::object) &&
                    (!chosen || decl::canonical_name(*chosen) == each.name)) {
                    return Exhibit{each.type == DeclType::object ? object : material, std::string(each.name)};
                }
            }
        } else if (formats::is_model_file(name_)) {
            return game_.find(name_) != nullptr ? std::optional(Exhibit{model, name_}) : std::nullopt;
        } else if (library_.find(DeclType::object, name_)) {
            return Exhibit{object, name_};
        } else if (library_.find(DeclType::material, name_) ||
                   decl::find_image_file(game_.finder(), library_.dialect(), name_)) {
            return Exhibit{material, name_};
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string why_not(const std::optional<std::string>& chosen) const {
        if (own_) {
            return "this file declares no material or object" + (chosen ? " named '" + *chosen + "'" : "");
        }
        const auto nearest = library_.nearest_name(DeclType::material, name_);
        return "no file, material or object has this name" +
               decl::did_you_mean(nearest ? nearest : library_.nearest_name(DeclType::object, name_));
    }

private:
    std::vector<fs::path> layers_for(const fs::path& operand, const Settings& settings) {
        std::vector<fs::path> layers(settings.game_folders().begin(), settings.game_folders().end());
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
    formats::GameFiles game_;
    decl::Library library_;
    std::optional<decl::FileId> own_;
};

fs::path output_of(const Invocation& invocation, const Settings& settings) {
    // A game's bspc.cfg may name an output too, but that is for its maps.
    if (const auto given = invocation.command_line_settings().value("output")) {
        return CompileOutputs("preview.map", given, {}).files().front().path;
    }
    const std::optional<fs::path> folder = cache_folder(settings);
    if (!folder) {
        throw UsageError("there is no home folder to put the preview in; give -o");
    }
    return *folder / "preview.bmap";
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

void preview(Invocation& invocation) {
    if (invocation.operands().size() != 1) {
        throw UsageError("give one model, material or object");
    }
    const std::string& operand = invocation.operands().front();
    std::error_code ignored;
    const Settings& settings = invocation.settings_for(fs::exists(operand, ignored) ? operand : ".");
    const fs::path output = output_of(invocation, settings);
    decl::Diagnostics diagnostics;
    const Sandbox sandbox(operand, settings, diagnostics);
    const std::optional<Exhibit> exhibit = sandbox.find(settings.value("name"));
    if (!exhibit || exhibit->name.find_first_of("\"\n") != std::string::npos) {
        invocation.report().add_fatal(kNoSuchAsset, operand,
                                      exhibit ? "a map cannot hold a name with a quotation mark or a line end"
                                              : sandbox.why_not(settings.value("name")));
        return;
    }
    const std::unique_ptr<Cache> cache = open_cache(settings);
    CompileResult result;
    if (const auto map =
            formats::parse_map({kRoomName, test_room(*exhibit, sandbox.game(), sandbox.library())}, diagnostics)) {
        result = compile(*map, sandbox.library(), {.files = &sandbox.game(), .cache = cache.get()}, diagnostics);
    }
    close_cache(cache.get(), settings, invocation.report());
    if (report_faults(invocation.report(), without_room(std::move(diagnostics), operand), settings, result.succeeded)) {
        formats::write_file_atomically(output, result.bmap);
        if (settings.format() == Format::text) {
            invocation.add_last_line(printable(output.string()));
        }
    }
}

}  // namespace

const Command kPreviewCommand{
    .name = "preview",
    .operands = "ASSET",
    .summary = "Build a lit room round a model, a material or an object.",
    .details =
        "An ASSET is a model file, a declaration file, or the name of a material, an\n"
        "image or an object. The path of the room's .bmap is printed.\n",
    .examples =
        "bspview \"$(bspc preview models/demo/barrel.lwo)\"\n"
        "bspc preview textures/demo/wall -o wall.bmap\n",
    .options = kOptions,
    .run = preview,
};

}  // namespace bspc::cli
