#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "decl/diagnostics.hpp"
#include "decl/dialect.hpp"
#include "decl/expression.hpp"
#include "decl/library.hpp"
#include "decl/source.hpp"
#include "decl/types.hpp"
#include "library/type_words.hpp"

namespace decl {

struct File;

/// A declaration that has been found, but not parsed.
struct Entry {
    std::string name;  ///< Canonical.
    const File* file = nullptr;
    DeclType type = DeclType::material;
    bool unclosed = false;    ///< Its closing brace is missing, which has been reported.
    bool lost = false;        ///< The engine does not find it when it splits the file.
    bool from_guide = false;  ///< The body is a call of a guide.
    bool shares_name = false;
    Span name_span;
    int name_line = 0;
    Span body;  ///< From its opening brace, or a guide's parameters, to its closing brace.
    int body_line = 0;
    std::uint32_t table_index = 0;
    std::optional<std::size_t> fault;  ///< Why the engine does not get it whole: an index into File::faults.
};

struct File {
    Source source;
    DeclType default_type;
    std::vector<Entry> entries;
    Diagnostics faults;       ///< Those outside the bodies of its declarations.
    bool unbalanced = false;  ///< A brace is never closed, so what follows it was split by its layout.
};

/// How an edit has changed a file's entries: a run of them has given way to another.
struct Splice {
    std::size_t first = 0;
    std::vector<Entry> removed;  ///< Their spans are those of the old text.
    std::size_t added = 0;
    int added_lines = 0;  ///< How far the entries after the run have moved.
};

Declaration describe_entry(const Entry& entry);

/// What a game's files have used of its limits.
struct Usage {
    std::size_t bytes = 0;
    std::size_t lines = 0;
    std::size_t declarations = 0;
    std::size_t faults = 0;
};

/// What a Library holds: every name that a parser may have to resolve.
class Catalog {
public:
    explicit Catalog(const Dialect& dialect, FindFile find_file = {})
        : dialect_(&dialect), find_file_(std::move(find_file)) {}

    const File& add(Source source, DeclType default_type);
    /// Gives a file a new text. The catalog is then as if the file had been added with that text.
    Splice replace(std::size_t index, Source source);
    std::size_t define_variable(std::string_view name);
    void watch(OnLookup on_lookup) { on_lookup_ = std::move(on_lookup); }

    /// Watches a catalog for as long as it lasts.
    class Watch {
    public:
        Watch(Catalog& catalog, OnLookup on_lookup) : catalog_(catalog) { catalog.watch(std::move(on_lookup)); }
        Watch(const Watch&) = delete;
        Watch& operator=(const Watch&) = delete;
        ~Watch() { catalog_.watch({}); }

    private:
        Catalog& catalog_;
    };

    [[nodiscard]] const Dialect& dialect() const { return *dialect_; }
    [[nodiscard]] const std::deque<File>& files() const { return files_; }

    /// Empty if the game's files are not known.
    [[nodiscard]] const FindFile& find_file() const { return find_file_; }
    [[nodiscard]] bool is_known_to_lack(std::string_view path) const { return find_file_ && !find_file_(path); }

    /// The declaration that wins a name, or null.
    [[nodiscard]] const Entry* find(DeclType type, std::string_view name) const;
    [[nodiscard]] const Entry* find_canonical(DeclType type, std::string_view name) const;

    /// A search reads every name of its type, so many unknown names among many known ones would take hours. After some
    /// seconds' worth of searches it finds nothing, until renew_searches().
    [[nodiscard]] std::optional<std::string_view> nearest(DeclType type, std::string_view name) const;
    void renew_searches() const { search_work_ = 0; }

    [[nodiscard]] std::span<const Table> tables() const { return tables_; }
    [[nodiscard]] std::string_view table_name(std::size_t index) const { return table_names_.at(index); }

    /// The host's variables, and the index of each.
    [[nodiscard]] const std::vector<std::pair<std::string, std::size_t>>& variables() const { return variables_; }
    [[nodiscard]] std::size_t variable_count() const { return variable_count_; }

private:
    struct Names {
        std::unordered_map<std::string_view, Entry*> winners;
        std::vector<std::string_view> in_order;
    };

    void enter(File& file);
    void claim_name(Entry& entry);

    const Dialect* dialect_;
    FindFile find_file_;
    OnLookup on_lookup_;
    std::deque<File> files_;
    std::array<Names, kDeclTypeCount> names_;
    std::vector<Table> tables_;
    std::vector<std::string_view> table_names_;
    std::vector<std::pair<std::string, std::size_t>> variables_;
    std::size_t variable_count_ = kBuiltInVariableCount;
    Usage usage_;
    mutable std::atomic<std::uint64_t> search_work_ = 0;
};

}  // namespace decl
