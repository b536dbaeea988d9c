#pragma once

// Reads the program's JSON, and spares each test the cost of compiling a JSON library.

#include <string>
#include <vector>

namespace support {

/// The value at a JSON pointer such as `/diagnostics/0/rule`: a string's own text, or else compact JSON.
/// Throws if the document is malformed or has no such value.
std::string json_at(const std::string& document, const std::string& pointer);

/// As json_at(), for one member of each element of an array: `json_column(out, "/diagnostics", "rule")`.
std::vector<std::string> json_column(const std::string& document, const std::string& array, const std::string& member);

}  // namespace support
