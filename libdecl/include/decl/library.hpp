#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "decl/agent.hpp"
#include "decl/diagnostics.hpp"
#include "decl/dialect.hpp"
#include "decl/entity_def.hpp"
#include "decl/expression.hpp"
#include "decl/material.hpp"
#include "decl/object.hpp"
#include "decl/settlement.hpp"
#include "decl/skin.hpp"
#include "decl/sound.hpp"
#include "decl/source.hpp"
#include "decl/terrain.hpp"
#include "decl/types.hpp"

namespace decl {

class Catalog;
struct ModelDef;

enum class Status : std::uint8_t {
    declared,
    built_in,    ///< It needs no declaration, as an editor's material does not.
    broken,      ///< Declared, but the dialect's engine discards it.
    undeclared,  ///< Nothing has that name.
};

template <typename T>
struct Lookup {
    Status status = Status::undeclared;
    T value;                  ///< What the dialect's engine would use: its stand-in, if broken or undeclared.
    Diagnostics diagnostics;  ///< The faults in this declaration's own text, and no others.
};

/// Identifies one of the files in a Library.
enum class FileId : std::uint32_t {};

/// Where something is declared. The views last as long as the library.
struct Declaration {
    DeclType type;
    std::string_view name;  ///< Canonical.
    const Source* source;
    int line;
    bool loaded;  ///< Whether the engine finds it, whole, when it splits the file into declarations.
    Span body;    ///< From its opening brace to its closing one.
};

/// A callback that receives the type and canonical name of a look-up, and the declaration that was found, if any.
using OnLookup = std::function<void(DeclType type, std::string_view name, const std::optional<Declaration>& found)>;

/// Finds the file at this path, in any letter case, and returns the path as it is spelt in the game folders. Returns
/// nothing if there is no such file.
using FindFile = std::function<std::optional<std::string_view>(std::string_view path)>;

/// The declarations of one game. Adding a file splits it and reads its tables; all else is parsed when it is asked for,
/// so the order of declarations does not matter. Nothing is cached: keep what a look-up returns.
///
/// Look-ups take names in any spelling. The const functions may be called from several threads at once.
class Library {
public:
    /// With `find_file`, check() looks for the files that declarations name, and a GUI or GPU program that is missing
    /// changes a material as it does in the engine. `find_file` must be thread-safe if the library is used from several
    /// threads.
    explicit Library(const Dialect& dialect, FindFile find_file = {});
    Library(Library&& other) noexcept;
    Library& operator=(Library&& other) noexcept;
    ~Library();

    /// Of two declarations with one type and name, the one added first wins.
    FileId add(Source source, DeclType default_type = DeclType::material);

    /// Makes a name valid in expressions, in any dialect. Returns its index in Environment::variables.
    std::size_t define_variable(std::string_view name);

    /// From now on, calls `on_lookup` for each name that a look-up depends on: the name asked for, and its tables,
    /// guides and parents. The callback must be thread-safe if the library is used from several threads. Pass an empty
    /// function to stop the calls.
    void watch(OnLookup on_lookup);

    [[nodiscard]] const Dialect& dialect() const;

    /// All tables, indexed by the operands of the library's expressions.
    [[nodiscard]] std::span<const Table> tables() const;
    [[nodiscard]] std::size_t variable_count() const;

    [[nodiscard]] Lookup<Table> table(std::string_view name) const;
    [[nodiscard]] Lookup<Material> material(std::string_view name) const;
    [[nodiscard]] Lookup<SoundShader> sound(std::string_view name) const;
    [[nodiscard]] Lookup<Skin> skin(std::string_view name) const;

    /// An object that is broken or undeclared has no model.
    [[nodiscard]] Lookup<Object> object(std::string_view name) const;
    [[nodiscard]] Lookup<Terrain> terrain(std::string_view name) const;
    [[nodiscard]] Lookup<Scatter> scatter(std::string_view name) const;
    [[nodiscard]] Lookup<Road> road(std::string_view name) const;
    [[nodiscard]] Lookup<Town> town(std::string_view name) const;
    [[nodiscard]] Lookup<Sites> sites(std::string_view name) const;

    /// Returns the model with all that it inherits. See decl/model_def.hpp.
    [[nodiscard]] Lookup<ModelDef> model_def(std::string_view name) const;

    /// `player` is built in, with the size of the dialect's player, unless it is declared.
    [[nodiscard]] Lookup<Agent> agent(std::string_view name) const;

    /// Returns the definition with all the keys that it inherits. The type is entity_def or map_def.
    [[nodiscard]] Lookup<EntityDef> entity_def(std::string_view name, DeclType type = DeclType::entity_def) const;

    [[nodiscard]] std::optional<Declaration> find(DeclType type, std::string_view name) const;

    /// A file's declarations, in the file's order, without those that lose to another of the same type and name.
    [[nodiscard]] std::vector<Declaration> declarations(FileId file) const;

    /// The declared or built-in name that `name` is most likely a misspelling of.
    [[nodiscard]] std::optional<std::string> nearest_name(DeclType type, std::string_view name) const;

    /// Parses a text that is one expression. An expression that only the engine would reject is still returned.
    [[nodiscard]] std::optional<Expression> parse_expression(const Source& source, Diagnostics& diagnostics) const;

    /// The postfix program in words: `time 2 * sintable[]`.
    [[nodiscard]] std::string to_string(const Expression& expression) const;

    /// Every fault of these files, in their order, however many threads share the work.
    [[nodiscard]] Diagnostics check(std::span<const FileId> files, unsigned threads = 1) const;

private:
    friend class Analysis;

    std::unique_ptr<Catalog> catalog_;
};

}  // namespace decl
