#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "decl/source.hpp"

namespace decl {

enum class Severity : std::uint8_t { note, warning, error };

std::string_view to_string(Severity severity);

/// One kind of fault. Each library keeps its rules as constants and lists them in a table, as decl/rules.hpp does.
struct Rule {
    std::string_view name;  ///< Stable: users write it in options and baselines.
    Severity severity;      ///< The default.
    std::string_view summary;
};

/// Replaces the characters from `start` up to, but not including, `end`. A line end in `text` is an LF.
struct Edit {
    Location start;
    Location end;
    std::string text;

    bool operator==(const Edit&) const = default;
};

/// The edit that replaces a span of a source.
Edit edit_at(const Source& source, Span span, std::string text);

/// One way to mend a fault, in the diagnostic's own file.
struct Fix {
    std::string title;        ///< An imperative, such as "Write 'blend'".
    std::vector<Edit> edits;  ///< In the order of the text, and not overlapping.
    bool certain = false;     ///< It is what the author meant, so it may be applied without asking.

    bool operator==(const Fix&) const = default;
};

struct Diagnostic {
    Severity severity = Severity::error;
    std::string rule;
    std::string message;

    std::string file;  ///< Empty if the fault is in no file.
    int line = 0;      ///< From 1; 0 if the fault is the whole file's.
    int column = 0;    ///< From 1, in characters.
    int length = 0;    ///< Characters to underline.

    std::string source_line;  ///< The line, or the part around the fault if the line is very long.
    int source_column = 1;    ///< The column at which source_line starts.

    std::optional<std::string> decl;
    std::optional<int> entity;
    std::optional<int> primitive;
    std::optional<std::array<double, 3>> position;

    std::vector<Fix> fixes;  ///< The likeliest first.

    bool operator==(const Diagnostic&) const = default;
};

/// Collects diagnostics in the order they are reported. Give each thread its own list, and append the lists later.
/// The references that it returns are for filling in further fields, and last until the next addition.
class Diagnostics {
public:
    Diagnostics() = default;
    explicit Diagnostics(std::vector<Diagnostic> list) : list_(std::move(list)) {}

    Diagnostic& add(Diagnostic diagnostic);

    /// A fault at a place in a source.
    Diagnostic& add(const Rule& rule, const Source& source, Span span, std::string message);

    /// A fault of a whole file, or a fault that is in no file if `file` is empty.
    Diagnostic& add(const Rule& rule, std::string file, std::string message);

    void append(const Diagnostics& other);

    /// Sorts the diagnostics by line and column. Meant for the diagnostics of a single file.
    void sort_by_place();

    /// Hands over the list, and leaves this object empty.
    [[nodiscard]] std::vector<Diagnostic> take();

    [[nodiscard]] std::span<const Diagnostic> list() const { return list_; }
    [[nodiscard]] bool empty() const { return list_.empty(); }
    [[nodiscard]] std::size_t count(Severity severity) const;
    [[nodiscard]] bool has_errors() const { return count(Severity::error) > 0; }

private:
    std::vector<Diagnostic> list_;
};

}  // namespace decl
