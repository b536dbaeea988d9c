#pragma once

#include <optional>
#include <string_view>

#include "decl/image.hpp"
#include "parse/parser.hpp"

namespace decl {

/// Reads an image program, and has its files looked for.
Image read_image(Parser& parser, ImageLayout layout = ImageLayout::flat);

Image built_in_image(std::string_view name);

std::optional<std::string_view> nearest_built_in_image(std::string_view name, const Dialect& dialect);

Dialects dialects_with_built_in_image(std::string_view name);

}  // namespace decl
