#include "decl/library.hpp"

#include <utility>

#include "decl/image_files.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "expression/expression_reader.hpp"
#include "kinds/ancestry.hpp"
#include "kinds/kinds.hpp"
#include "library/built_in_materials.hpp"
#include "library/catalog.hpp"
#include "library/checker.hpp"
#include "material/material_reader.hpp"

namespace decl {
namespace {

/// `parse` reads the body; `stand_in` makes the engine's value for a canonical name that is broken or undeclared.
template <typename T, typename Parse, typename StandIn>
Lookup<T> look_up(const Catalog& catalog, DeclType type, std::string_view name, const Parse& parse,
                  const StandIn& stand_in) {
    Lookup<T> result;
    const Entry* entry = catalog.find(type, name);
    if (entry == nullptr) {
        result.value = stand_in(canonical_name(name), Status::undeclared);
        return result;
    }
    if (entry->fault) {
        result.diagnostics.add(entry->file->faults.list()[*entry->fault]);
    }
    Parser parser(catalog, *entry, result.diagnostics);
    result.value = parse(parser);
    result.status = parser.accepted() ? Status::declared : Status::broken;
    if (!parser.accepted()) {
        result.value = stand_in(entry->name, entry->lost ? Status::undeclared : Status::broken);
    }
    return result;
}

Lookup<Material> look_up_material(const Catalog& catalog, std::string_view name) {
    // Quake 3's compiler reads a shader's surface parameters even where the renderer gives up on it.
    std::optional<Material> shader;
    const auto parse = [&](Parser& parser) {
        Material material = parse_material(parser);
        if (material.declared_seal && !parser.accepted()) {
            shader = material;
        }
        return material;
    };
    return look_up<Material>(catalog, DeclType::material, name, parse, [&](const std::string& key, Status status) {
        Material stand_in =
            status == Status::broken ? default_material(key) : undeclared_material(key, catalog.dialect());
        if (shader) {
            stand_in.declared_seal = shader->declared_seal;
            stand_in.contents = shader->contents;
        }
        return stand_in;
    });
}

Lookup<Material> as_built_in(Lookup<Material> lookup) {
    lookup.status = Status::built_in;
    return lookup;
}

}  // namespace

Library::Library(const Dialect& dialect, FindFile find_file)
    : catalog_(std::make_unique<Catalog>(dialect, std::move(find_file))) {}
Library::Library(Library&& other) noexcept = default;
Library& Library::operator=(Library&& other) noexcept = default;
Library::~Library() = default;

FileId Library::add(Source source, DeclType default_type) {
    catalog_->add(std::move(source), default_type);
    return static_cast<FileId>(catalog_->files().size() - 1);
}

std::size_t Library::define_variable(std::string_view name) {
    return catalog_->define_variable(name);
}

void Library::watch(OnLookup on_lookup) {
    catalog_->watch(std::move(on_lookup));
}

const Dialect& Library::dialect() const {
    return catalog_->dialect();
}

std::span<const Table> Library::tables() const {
    return catalog_->tables();
}

std::size_t Library::variable_count() const {
    return catalog_->variable_count();
}

Lookup<Table> Library::table(std::string_view name) const {
    return look_up<Table>(*catalog_, DeclType::table, name, parse_table,
                          [](const std::string&, Status) { return Table{.values = {1}}; });
}

Lookup<Material> Library::material(std::string_view name) const {
    if (catalog_->find(DeclType::material, name) != nullptr) {
        return look_up_material(*catalog_, name);
    }
    if (has_built_in_material(name)) {
        return as_built_in(look_up_material(built_in_materials(), name));
    }
    if (auto implied = dialect().undeclared_material_is_opaque ? quake_material(canonical_name(name)) : std::nullopt) {
        Catalog own(decl::dialect(DialectId::native));
        own.add(std::move(*implied), DeclType::material);
        return as_built_in(look_up_material(own, canonical_name(name)));
    }
    // In Quake 3 an image needs no shader.
    const bool is_image = dialect().id == DialectId::quake3 && catalog_->find_file() &&
                          find_image_file(catalog_->find_file(), dialect(), name);
    return is_image ? as_built_in(look_up_material(*catalog_, name)) : look_up_material(*catalog_, name);
}

Lookup<SoundShader> Library::sound(std::string_view name) const {
    return look_up<SoundShader>(
        *catalog_, DeclType::sound, name, parse_sound, [](const std::string& key, Status status) {
            return SoundShader{.name = key, .samples = {(status == Status::broken ? "_default" : key) + ".wav"}};
        });
}

Lookup<Skin> Library::skin(std::string_view name) const {
    return look_up<Skin>(*catalog_, DeclType::skin, name, parse_skin, [&](const std::string& key, Status status) {
        const bool names_material =
            status == Status::undeclared && catalog_->find_canonical(DeclType::material, key) != nullptr;
        return Skin{.name = key,
                    .remaps = {names_material ? Skin::Remap{"_default", key} : Skin::Remap{"*", "_default"}}};
    });
}

Lookup<Terrain> Library::terrain(std::string_view name) const {
    return look_up<Terrain>(*catalog_, DeclType::terrain, name, parse_terrain,
                            [](const std::string& key, Status) { return Terrain{.name = key}; });
}

Lookup<Scatter> Library::scatter(std::string_view name) const {
    return look_up<Scatter>(*catalog_, DeclType::scatter, name, parse_scatter,
                            [](const std::string& key, Status) { return Scatter{.name = key}; });
}

Lookup<Road> Library::road(std::string_view name) const {
    return look_up<Road>(*catalog_, DeclType::road, name, parse_road,
                         [](const std::string& key, Status) { return Road{.name = key}; });
}

Lookup<Town> Library::town(std::string_view name) const {
    return look_up<Town>(*catalog_, DeclType::town, name, parse_town,
                         [](const std::string& key, Status) { return Town{.name = key}; });
}

Lookup<Sites> Library::sites(std::string_view name) const {
    return look_up<Sites>(*catalog_, DeclType::sites, name, parse_sites,
                          [](const std::string& key, Status) { return Sites{.name = key}; });
}

Lookup<Agent> Library::agent(std::string_view name) const {
    Lookup<Agent> lookup = look_up<Agent>(*catalog_, DeclType::agent, name, parse_agent,
                                          [](const std::string& key, Status) { return Agent{.name = key}; });
    if (Agent player = player_agent(dialect());
        lookup.status == Status::undeclared && lookup.value.name == player.name) {
        return {Status::built_in, std::move(player)};
    }
    return lookup;
}

Lookup<Object> Library::object(std::string_view name) const {
    return look_up<Object>(*catalog_, DeclType::object, name, parse_object,
                           [](const std::string& key, Status) { return Object{.name = key}; });
}

Lookup<ModelDef> Library::model_def(std::string_view name) const {
    return look_up<ModelDef>(*catalog_, DeclType::model, name, resolve_model_def,
                             [](const std::string& key, Status) { return ModelDef{.name = key}; });
}

Lookup<EntityDef> Library::entity_def(std::string_view name, DeclType type) const {
    const auto parse = [&](Parser& parser) {
        OwnKeys own = parse_entity_def(parser);
        Ancestry(*catalog_).check(parser, own);
        inherit(own.definition, parser.entry(), *catalog_);
        return std::move(own.definition);
    };
    return look_up<EntityDef>(*catalog_, type, name, parse,
                              [](const std::string& key, Status) { return default_entity_def(key); });
}

std::optional<Declaration> Library::find(DeclType type, std::string_view name) const {
    const Entry* entry = catalog_->find(type, name);
    return entry != nullptr ? std::optional(describe_entry(*entry)) : std::nullopt;
}

std::vector<Declaration> Library::declarations(FileId file) const {
    std::vector<Declaration> winners;
    for (const Entry& entry : catalog_->files().at(static_cast<std::size_t>(file)).entries) {
        if (catalog_->find_canonical(entry.type, entry.name) == &entry) {
            winners.push_back(describe_entry(entry));
        }
    }
    return winners;
}

std::optional<std::string> Library::nearest_name(DeclType type, std::string_view name) const {
    const std::string canonical = canonical_name(name);
    NearestName nearest(canonical);
    if (type == DeclType::agent) {
        nearest.consider("player");
    }
    for (const Catalog* catalog : {&std::as_const(*catalog_), &built_in_materials()}) {
        if (const auto candidate = catalog->nearest(type, name)) {
            nearest.consider(*candidate);
        }
    }
    return nearest.best() ? std::optional<std::string>(*nearest.best()) : std::nullopt;
}

std::optional<Expression> Library::parse_expression(const Source& source, Diagnostics& diagnostics) const {
    Parser parser(*catalog_, source, diagnostics);
    Expression expression = read_expression(parser);
    if (const Token rest = parser.lexer().next(); !rest.at_end()) {
        parser.fail(rules::kSyntax, rest.span, "expected an operator, found " + describe(rest));
    }
    return parser.understood() ? std::optional(std::move(expression)) : std::nullopt;
}

std::string Library::to_string(const Expression& expression) const {
    return describe_program(expression, *catalog_);
}

Diagnostics Library::check(std::span<const FileId> files, unsigned threads) const {
    return check_files(*catalog_, files, threads);
}

}  // namespace decl
