#include <algorithm>
#include <array>

#include "decl/text.hpp"
#include "lsp/maps.hpp"
#include "lsp/requests.hpp"

namespace bspc::lsp {
namespace {

/// Of each kind. The editor asks again as more is typed.
constexpr std::size_t kMostNames = 200;

/// The protocol's CompletionItemKind.
enum class ItemKind { type = 7, property = 10, keyword = 14, file = 17, reference = 18 };

struct FileKind {
    decl::Role role;
    std::string_view noun;
    std::string_view extensions;  ///< Each with a space after it.
};

constexpr std::array kFileKinds{
    FileKind{decl::Role::image, "image", ".tga .png .jpg .jpeg .dds .webp .crn .exr .hdr "},
    FileKind{decl::Role::sample, "sample", ".wav .ogg "},
    FileKind{decl::Role::model, "model", ".lwo .ase .obj .md5mesh .md3 .gltf .glb "},
    FileKind{decl::Role::animation, "animation", ".md5anim "},
    FileKind{decl::Role::gui, "GUI", ".gui "},
};

/// As a declaration would name the file, or empty if it is not of this kind.
std::string_view name_as(const FileKind& kind, std::string_view name) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos ||
        kind.extensions.find(decl::to_lower(name.substr(dot)) + ' ') == std::string_view::npos) {
        return {};
    }
    // The engines look in dds/ by themselves.
    constexpr std::string_view kCompressed = "dds/";
    return decl::starts_with_ignoring_case(name, kCompressed) ? name.substr(0, dot).substr(kCompressed.size()) : name;
}

class ItemList {
public:
    ItemList(std::string_view typed, Json range) : typed_(typed), range_(std::move(range)) {}

    /// A label that is already there is not added again.
    Json& add(std::string_view label, ItemKind kind) {
        const std::string text = decl::to_utf8(label);
        if (const auto [place, is_new] = places_.try_emplace(text, items_.size()); !is_new) {
            return items_[place->second];
        }
        return items_.emplace_back(
            Json{{"label", text}, {"kind", kind}, {"textEdit", {{"range", range_}, {"newText", text}}}});
    }

    /// Adds the names that best fit what has been typed.
    void add_best(std::span<const std::string_view> names, ItemKind kind, std::string_view detail) {
        std::vector<std::pair<int, std::string_view>> fitting;
        for (const std::string_view name : names) {
            if (const std::optional<int> rank = rank_of_match(name, typed_); rank && !name.empty()) {
                fitting.emplace_back(*rank, name);
            }
        }
        const std::size_t count = std::min(fitting.size(), kMostNames);
        std::ranges::partial_sort(fitting, fitting.begin() + static_cast<std::ptrdiff_t>(count));
        for (std::size_t i = 0; i < count; ++i) {
            add(fitting[i].second, kind).emplace("detail", detail);
        }
        is_incomplete_ = is_incomplete_ || count < fitting.size();
    }

    Json take() { return {{"isIncomplete", is_incomplete_}, {"items", std::move(items_)}}; }

private:
    std::string_view typed_;
    Json range_;
    Json items_ = Json::array();
    std::map<std::string, std::size_t> places_;
    bool is_incomplete_ = false;
};

/// Those that start with `folder`, without it.
std::vector<std::string_view> declared_names(const LiveGame& game, decl::DeclType type, std::string_view folder) {
    std::vector<std::string_view> names;
    for (const decl::FileId file : game.analysis().files()) {
        for (const decl::Symbol& symbol : game.analysis().symbols(file)) {
            if (symbol.type == type && decl::starts_with_ignoring_case(symbol.name, folder)) {
                names.push_back(symbol.name.substr(folder.size()));
            }
        }
    }
    return names;
}

void add_choice(const decl::Mention& choice, LiveGame& game, ItemList& list) {
    if (choice.role == decl::Role::keyword) {
        list.add(choice.name, ItemKind::keyword)["documentation"] = choice.meaning;
    } else if (choice.role == decl::Role::described) {
        list.add(choice.name, ItemKind::property)["documentation"] = decl::to_utf8(choice.meaning);
    } else if (choice.role == decl::Role::entity || choice.role == decl::Role::team) {
        list.add(choice.name, ItemKind::reference);
    } else if (choice.role == decl::Role::declaration) {
        list.add_best(declared_names(game, choice.type, choice.name),
                      choice.type == decl::DeclType::entity_def ? ItemKind::type : ItemKind::reference,
                      to_string(choice.type));
    } else if (const auto* kind = std::ranges::find(kFileKinds, choice.role, &FileKind::role);
               kind != kFileKinds.end()) {
        std::vector<std::string_view> names;
        for (const formats::GameFile* file : game.all_files()) {
            const std::string_view name = name_as(*kind, file->name);
            if (choice.name.empty()) {
                names.push_back(name);
            } else if (decl::starts_with_ignoring_case(name, choice.name)) {
                names.push_back(name.substr(0, name.rfind('.')).substr(choice.name.size()));
            }
        }
        list.add_best(names, ItemKind::file, kind->noun);
    }
}

}  // namespace

std::optional<int> rank_of_match(std::string_view name, std::string_view typed) {
    std::size_t matched = 0;
    for (std::size_t i = 0; i < name.size() && matched < typed.size(); ++i) {
        matched += decl::to_lower(name[i]) == decl::to_lower(typed[matched]) ? 1 : 0;
    }
    if (matched < typed.size()) {
        return std::nullopt;
    }
    if (decl::starts_with_ignoring_case(name, typed)) {
        return 0;
    }
    const auto lower = [](char c) { return decl::to_lower(c); };
    return std::ranges::search(name, typed, {}, lower, lower).empty() ? 2 : 1;
}

Json completion(Session& session, const Json& params) {
    const Position position = position_from(params.at("position"));
    const std::optional<View> view = view_for(session, params);
    if (!view) {
        return nullptr;
    }
    const Ruler ruler(*view->source, session.encoding);
    const std::size_t offset = ruler.offset_of(position);
    const decl::Expected expected = view->file ? view->game->analysis().expected_at(*view->file, offset)
                                               : expected_in_map(*view->map, *view->game, offset);
    ItemList list(view->source->text(expected.typed), ruler.range(expected.typed));
    for (const decl::Mention& choice : expected.choices) {
        add_choice(choice, *view->game, list);
    }
    return list.take();
}

}  // namespace bspc::lsp
