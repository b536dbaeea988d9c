#pragma once

#include <vector>

#include "project/declaration_inputs.hpp"

namespace bspc {

/// Whether it is about a name or a file that is missing, which a base game may well have.
bool is_unresolved_reference(const decl::Diagnostic& fault);

/// If so much is missing from an id Tech 4 game that its base game must be absent, replaces the faults that the base
/// game could mend with one that says so.
void sum_up_missing_base_game(const Settings& settings, const decl::Library& library, const formats::GameFiles& files,
                              std::vector<decl::Diagnostic>& faults);

}  // namespace bspc
