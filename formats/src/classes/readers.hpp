#pragma once

#include <functional>

#include "formats/editor_classes.hpp"

namespace formats {

/// Where a reader puts what it finds.
struct ClassSink {
    /// Takes a class, and the span of its name. Returns whether there is room for more.
    std::function<bool(EditorClass found, decl::Span name)> add;
    /// Returns whether more faults are wanted.
    std::function<bool(decl::Span span, std::string message)> report;
};

/// Returns the names after `@include`.
std::vector<std::string> read_fgd(const decl::Source& file, const ClassSink& sink);

void read_quaked(const decl::Source& file, const ClassSink& sink);

}  // namespace formats
