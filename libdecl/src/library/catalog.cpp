#include "library/catalog.hpp"

#include <utility>

#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "expression/variables.hpp"
#include "kinds/kinds.hpp"
#include "library/splitter.hpp"

namespace decl {

Declaration describe_entry(const Entry& entry) {
    return {entry.type, entry.name, &entry.file->source, entry.name_line, !entry.fault, entry.body};
}

const File& Catalog::add(Source source, DeclType default_type) {
    File& file = files_.emplace_back(File{std::move(source), default_type, {}, {}});
    split_file(file, dialect_for(default_type, file.source, dialect_), usage_);
    enter(file);
    return file;
}

Splice Catalog::replace(std::size_t index, Source source) {
    File& edited = files_.at(index);
    const Dialect& dialect = dialect_for(edited.default_type, source, dialect_);
    Splice splice = resplit_file(edited, std::move(source), dialect, usage_);
    for (Names& names : names_) {
        names.winners.clear();
        names.in_order.clear();
    }
    tables_.clear();
    table_names_.clear();
    for (File& file : files_) {
        enter(file);
    }
    return splice;
}

void Catalog::enter(File& file) {
    if (auto& winners = names_[static_cast<std::size_t>(file.default_type)].winners;
        winners.size() < file.entries.size()) {
        winners.reserve(winners.size() + file.entries.size());
    }
    for (Entry& entry : file.entries) {
        claim_name(entry);
        if (entry.type == DeclType::table) {
            Diagnostics reported_on_lookup;
            Parser parser(*this, entry, reported_on_lookup);
            entry.table_index = static_cast<std::uint32_t>(tables_.size());
            tables_.push_back(parse_table(parser));
            table_names_.emplace_back(entry.name);
        }
    }
}

void Catalog::claim_name(Entry& entry) {
    Names& names = names_[static_cast<std::size_t>(entry.type)];
    const auto [place, is_first] = names.winners.try_emplace(entry.name, &entry);
    entry.shares_name = !is_first;
    if (is_first) {
        names.in_order.emplace_back(entry.name);
        return;
    }
    place->second->shares_name = true;
    if (place->second->lost && !entry.lost) {
        place->second = &entry;
    }
}

std::size_t Catalog::define_variable(std::string_view name) {
    for (const auto& [known, index] : variables_) {
        if (equals_ignoring_case(known, name)) {
            return index;
        }
    }
    const auto* built_in = built_in_variables().find(name, *dialect_);
    return variables_.emplace_back(name, built_in != nullptr ? built_in->value : variable_count_++).second;
}

const Entry* Catalog::find(DeclType type, std::string_view name) const {
    const Entry* entry = find_canonical(type, canonical_name(name));
    // A name that had two dots is canonical with one, and must not be cut again.
    const Entry* exact = name.find('.') == std::string_view::npos ? nullptr : find_canonical(type, name);
    return exact != nullptr ? exact : entry;
}

const Entry* Catalog::find_canonical(DeclType type, std::string_view name) const {
    const auto& winners = names_[static_cast<std::size_t>(type)].winners;
    const auto found = winners.find(name);
    const Entry* entry = found == winners.end() ? nullptr : found->second;
    if (on_lookup_) {
        on_lookup_(type, name, entry != nullptr ? std::optional(describe_entry(*entry)) : std::nullopt);
    }
    return entry;
}

std::optional<std::string_view> Catalog::nearest(DeclType type, std::string_view name) const {
    // In characters compared. To start on a candidate costs as much as many of them.
    constexpr std::uint64_t kMostWork = std::uint64_t{1} << 31;
    constexpr std::uint64_t kWorkToStart = 64;
    const std::vector<std::string_view>& candidates = names_[static_cast<std::size_t>(type)].in_order;
    // The built-in materials are few, and last as long as the process.
    constexpr std::size_t kFew = 256;
    if (candidates.size() > kFew &&
        search_work_.fetch_add(candidates.size() * (kWorkToStart + name.size())) > kMostWork) {
        return std::nullopt;
    }
    const std::string canonical = canonical_name(name);
    NearestName nearest(canonical);
    for (const std::string_view candidate : candidates) {
        nearest.consider(candidate);
    }
    if (!nearest.best()) {
        return std::nullopt;
    }
    const Entry& entry = *names_[static_cast<std::size_t>(type)].winners.at(*nearest.best());
    const std::string_view as_written = entry.file->source.text(entry.name_span);
    return equals_ignoring_case(as_written, entry.name) ? as_written : std::string_view(entry.name);
}

}  // namespace decl
