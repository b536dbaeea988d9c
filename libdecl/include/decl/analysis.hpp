#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "decl/library.hpp"
#include "decl/mention.hpp"

namespace decl {

/// A declaration as it stands in its file, whether or not it wins its name. The views last until that file changes.
struct Symbol {
    DeclType type;
    std::string_view name;  ///< As it is written, without quotes.
    Span name_span;
    Span span;  ///< From its name to the end of its body.
};

/// A Library whose files change as they are edited. It gives the faults that Library::check() would give for the same
/// texts, but parses again only the declarations that an edit can have affected. Use it from one thread.
class Analysis {
public:
    explicit Analysis(Library library);
    Analysis(const Analysis&) = delete;
    Analysis& operator=(const Analysis&) = delete;
    ~Analysis();

    /// What its look-ups return lasts only until the next change.
    [[nodiscard]] const Library& library() const;

    [[nodiscard]] std::vector<FileId> files() const;
    [[nodiscard]] const Source& source(FileId file) const;

    /// Adds an empty file after all the others.
    FileId add(std::string name, DeclType default_type);

    /// Gives a file a new text. Returns the other files whose faults may have changed.
    std::vector<FileId> replace(FileId file, Source source);

    /// The faults of one file, in no particular order. They last until the next change.
    [[nodiscard]] std::vector<const Diagnostic*> faults(FileId file);

    /// In the file's order.
    [[nodiscard]] std::vector<Symbol> symbols(FileId file) const;

    /// The mentions that hold this offset or end at it, the narrowest first. A declaration's own name is one.
    [[nodiscard]] std::vector<Mention> mentions_at(FileId file, std::size_t offset) const;

    /// The file's mentions of declarations and files that pass the test. `name` is what the test is looking for, which
    /// spares parsing the declarations that do not hold it.
    [[nodiscard]] std::vector<Mention> find_mentions(FileId file, std::string_view name,
                                                     const std::function<bool(const Mention&)>& test) const;

    [[nodiscard]] Expected expected_at(FileId file, std::size_t offset) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace decl
