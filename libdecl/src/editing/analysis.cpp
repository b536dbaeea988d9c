// Each declaration keeps its faults, and the names that were looked up to find them. An edit forgets the faults of the
// declarations that it touches, and of those that looked up a name whose meaning it changes.

#include "decl/analysis.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>
#include <unordered_set>

#include "decl/spelling.hpp"
#include "editing/mentions.hpp"
#include "library/checker.hpp"
#include "library/references.hpp"

namespace decl {
namespace {

using Digest = std::size_t;

template <typename... Parts>
Digest digest_of(std::string_view text, const Parts&... parts) {
    Digest digest = std::hash<std::string_view>{}(text);
    (boost::hash_combine(digest, parts), ...);
    return digest;
}

using Name = std::pair<DeclType, std::string>;

/// What checking one declaration gave.
struct Findings {
    std::vector<Diagnostic> faults;
    int line = 0;  ///< Where its name stood when the faults were placed.
    std::vector<Digest> looked_up;
    std::vector<Name> undeclared;  ///< A message about one of these may suggest any name that is like it.
    bool reads_table_values = false;
};

struct Record {
    Digest text = 0;  ///< Of all about the declaration itself that its faults depend on, but for its line.
    Digest name = 0;  ///< Of its type, its name as it is written, and whether the engine finds it.
    std::unique_ptr<Findings> findings;
};

Record record_of(const Entry& entry) {
    const Source& source = entry.file->source;
    const Digest name = digest_of(source.text(entry.name_span), entry.type, entry.lost);
    return {digest_of(source.text(join(entry.name_span, entry.body)), name, entry.fault.has_value(), entry.unclosed,
                      entry.from_guide, source.locate(entry.name_span.offset).column),
            name};
}

/// Whether a declaration of this type takes in its parents, and so passes on what changes in them.
bool inherits(DeclType type) {
    return type == DeclType::entity_def || type == DeclType::model;
}

/// Whether a message about another declaration may say on which line this one is.
bool is_cited(const Entry& entry) {
    return entry.shares_name || entry.type == DeclType::guide || (entry.lost && entry.type == DeclType::table);
}

/// Of all that other declarations can learn of this one, but for a table's values.
Digest face_of(const Entry& entry, const Record& record) {
    const bool is_read_by_others = entry.type == DeclType::guide || inherits(entry.type);
    return digest_of("", is_read_by_others ? record.text : record.name, is_cited(entry) ? entry.name_line : 0);
}

/// What an edit means for the declarations that it did not touch.
struct Changes {
    std::unordered_set<Digest> names;   ///< Those that mean something else now.
    std::unordered_set<Digest> tables;  ///< Those whose values may have changed.
    std::vector<Name> come_or_gone;
    bool may_be_inherited = false;

    void add(const Entry& entry) {
        names.insert(digest_of(entry.name, entry.type));
        may_be_inherited = may_be_inherited || inherits(entry.type);
    }

    /// Adds the entries of one side of an edit that the other side lacks.
    void add_missing(std::span<const Entry> entries, std::span<const Record> records,
                     std::span<const Entry> other_entries, std::span<const Record> other_records) {
        std::unordered_set<Digest> other_faces;
        std::unordered_set<Digest> other_names;
        std::unordered_set<Digest> other_texts;
        for (std::size_t i = 0; i < other_entries.size(); ++i) {
            other_faces.insert(face_of(other_entries[i], other_records[i]));
            other_names.insert(other_records[i].name);
            other_texts.insert(other_records[i].text);
        }
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (entries[i].shares_name || !other_faces.contains(face_of(entries[i], records[i]))) {
                add(entries[i]);
            }
            if (entries[i].type == DeclType::table && !other_texts.contains(records[i].text)) {
                tables.insert(digest_of(entries[i].name, entries[i].type));
            }
            if (!other_names.contains(records[i].name)) {
                come_or_gone.emplace_back(entries[i].type, entries[i].name);
            }
        }
    }

    [[nodiscard]] bool may_suggest_another(const Name& undeclared) const {
        constexpr std::size_t kMostCompared = 16;
        if (come_or_gone.size() > kMostCompared) {
            return true;
        }
        NearestName nearest(undeclared.second);
        for (const auto& [type, name] : come_or_gone) {
            if (type == undeclared.first) {
                nearest.consider(name);
            }
        }
        return nearest.best().has_value();
    }

    [[nodiscard]] bool affect(const Findings& findings) const {
        const auto has_changed = [&](Digest name) {
            return names.contains(name) || (findings.reads_table_values && tables.contains(name));
        };
        return std::ranges::any_of(findings.looked_up, has_changed) ||
               std::ranges::any_of(findings.undeclared, [&](const Name& name) { return may_suggest_another(name); });
    }
};

/// Moves the faults with their declaration. Returns false if a message gives a line, and so has to be made again.
bool move_to_line(Findings& findings, int line) {
    const int step = line - std::exchange(findings.line, line);
    if (step == 0) {
        return true;
    }
    for (Diagnostic& fault : findings.faults) {
        if (fault.message.find("on line ") != std::string::npos) {
            return false;
        }
        fault.line += step;
        for (Fix& fix : fault.fixes) {
            for (Edit& edit : fix.edits) {
                edit.start.line += step;
                edit.end.line += step;
            }
        }
    }
    return true;
}

/// Whether a text holds a canonical name, in any letter case and with either slash.
bool holds_name(std::string_view text, std::string_view name) {
    return !std::ranges::search(text, name, {}, [](char c) { return c == '\\' ? '/' : to_lower(c); }).empty();
}

}  // namespace

struct Analysis::State {
    Library library;
    Catalog& catalog;
    std::vector<std::vector<Record>> records;  ///< One for each entry of each file.

    [[nodiscard]] const File& file(FileId id) const { return catalog.files().at(static_cast<std::size_t>(id)); }

    /// Forgets the findings that the changes affect, and adds their files to the list.
    void forget(Changes changes, std::vector<FileId>& files) {
        // The parents of a declaration that has not been checked are not known, so it may have changed too.
        for (std::size_t index = 0; changes.may_be_inherited && index < records.size(); ++index) {
            const std::vector<Entry>& entries = catalog.files()[index].entries;
            for (std::size_t i = 0; i < entries.size(); ++i) {
                if (inherits(entries[i].type) && !records[index][i].findings) {
                    changes.add(entries[i]);
                }
            }
        }
        while (!changes.names.empty() || !changes.tables.empty()) {
            Changes inherited;
            for (std::size_t index = 0; index < records.size(); ++index) {
                const auto id = static_cast<FileId>(index);
                if (forget_in(file(id), records[index], changes, inherited) && std::ranges::count(files, id) == 0) {
                    files.push_back(id);
                }
            }
            changes = std::move(inherited);
        }
    }

    static bool forget_in(const File& file, std::span<Record> list, const Changes& changes, Changes& inherited) {
        bool has_forgotten = false;
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (list[i].findings && changes.affect(*list[i].findings)) {
                list[i].findings.reset();
                has_forgotten = true;
                if (inherits(file.entries[i].type)) {
                    inherited.add(file.entries[i]);
                }
            }
        }
        return has_forgotten;
    }
};

Analysis::Analysis(Library library) {
    Catalog& catalog = *library.catalog_;
    state_ = std::make_unique<State>(State{std::move(library), catalog});
    for (const File& file : catalog.files()) {
        std::ranges::transform(file.entries, std::back_inserter(state_->records.emplace_back()), record_of);
    }
}

Analysis::~Analysis() = default;

const Library& Analysis::library() const {
    return state_->library;
}

std::vector<FileId> Analysis::files() const {
    std::vector<FileId> ids(state_->records.size());
    std::ranges::generate(ids, [next = 0U]() mutable { return static_cast<FileId>(next++); });
    return ids;
}

const Source& Analysis::source(FileId file) const {
    return state_->file(file).source;
}

FileId Analysis::add(std::string name, DeclType default_type) {
    state_->records.emplace_back();
    return state_->library.add(Source(std::move(name), ""), default_type);
}

std::vector<FileId> Analysis::replace(FileId file, Source source) {
    const auto index = static_cast<std::size_t>(file);
    const Splice splice = state_->catalog.replace(index, std::move(source));
    const std::span entries(state_->file(file).entries);
    const std::span added = entries.subspan(splice.first, splice.added);
    std::vector<Record>& records = state_->records[index];
    const std::span removed = std::span(records).subspan(splice.first, splice.removed.size());

    std::unordered_map<Digest, Record*> reusable;
    for (Record& record : removed) {
        reusable.emplace(record.text, &record);
    }
    std::vector<Record> fresh;
    for (const Entry& entry : added) {
        Record& record = fresh.emplace_back(record_of(entry));
        if (const auto same = reusable.find(record.text); same != reusable.end()) {
            record.findings = std::move(same->second->findings);
        }
    }

    Changes changes;
    changes.add_missing(splice.removed, removed, added, fresh);
    changes.add_missing(added, fresh, splice.removed, removed);
    for (const Entry& entry : entries.subspan(splice.first + splice.added)) {
        if (splice.added_lines != 0 && is_cited(entry)) {
            changes.add(entry);
        }
    }
    const auto first = records.begin() + static_cast<std::ptrdiff_t>(splice.first);
    records.insert(records.erase(first, first + std::ssize(removed)), std::make_move_iterator(fresh.begin()),
                   std::make_move_iterator(fresh.end()));

    std::vector<FileId> affected;
    state_->forget(std::move(changes), affected);
    std::erase(affected, file);
    return affected;
}

std::vector<const Diagnostic*> Analysis::faults(FileId file) {
    Catalog& catalog = state_->catalog;
    const File& checked = state_->file(file);
    std::vector<const Diagnostic*> faults;
    for (const Diagnostic& fault : checked.faults.list()) {
        faults.push_back(&fault);
    }

    Findings* current = nullptr;
    const Catalog::Watch watch(catalog, [&](DeclType type, std::string_view name, const auto& found) {
        current->looked_up.push_back(digest_of(name, type));
        if (!found) {
            current->undeclared.emplace_back(type, name);
        }
    });
    catalog.renew_searches();
    References references(catalog);
    Ancestry ancestry(catalog);
    for (std::size_t i = 0; i < checked.entries.size(); ++i) {
        const Entry& entry = checked.entries[i];
        std::unique_ptr<Findings>& findings = state_->records[static_cast<std::size_t>(file)][i].findings;
        if (!findings || !move_to_line(*findings, entry.name_line)) {
            findings = std::make_unique<Findings>(Findings{{}, entry.name_line, {digest_of(entry.name, entry.type)}});
            current = findings.get();
            Diagnostics found;
            references.start_declaration();
            Parser parser(catalog, entry, found, &references);
            check_entry(parser, ancestry);
            findings->faults = found.take();
            findings->reads_table_values = parser.has_read_table_values();
        }
        for (const Diagnostic& fault : findings->faults) {
            faults.push_back(&fault);
        }
    }
    return faults;
}

std::vector<Symbol> Analysis::symbols(FileId file) const {
    std::vector<Symbol> symbols;
    for (const Entry& entry : state_->file(file).entries) {
        symbols.push_back({entry.type, written_name(entry), entry.name_span, join(entry.name_span, entry.body)});
    }
    return symbols;
}

std::vector<Mention> Analysis::mentions_at(FileId file, std::size_t offset) const {
    const auto within = static_cast<std::uint32_t>(std::min(offset, source(file).text().size()));
    return mentions_around(state_->catalog, state_->file(file), within);
}

std::vector<Mention> Analysis::find_mentions(FileId file, std::string_view name,
                                             const std::function<bool(const Mention&)>& test) const {
    const std::string canonical = canonical_name(name);
    std::vector<Mention> found;
    for (const Entry& entry : state_->file(file).entries) {
        if (!entry.from_guide && !holds_name(source(file).text(entry.body), canonical)) {
            continue;
        }
        for (Mention& mention : mentions_in(state_->catalog, entry)) {
            if (mention.role != Role::keyword && mention.role != Role::expression && test(mention)) {
                found.push_back(std::move(mention));
            }
        }
    }
    return found;
}

Expected Analysis::expected_at(FileId file, std::size_t offset) const {
    const auto within = static_cast<std::uint32_t>(std::min(offset, source(file).text().size()));
    return expected_in(state_->catalog, state_->file(file), within);
}

}  // namespace decl
