#pragma once

#include <span>

#include "decl/diagnostics.hpp"

namespace decl::rules {

// Syntax
inline constexpr Rule kSyntax{"syntax", Severity::error, "Text that does not fit the grammar."};
inline constexpr Rule kUnclosedBrace{"unclosed-brace", Severity::error, "A brace that is never closed."};
inline constexpr Rule kUnknownType{"unknown-type", Severity::error, "A declaration of no known type."};
inline constexpr Rule kUnknownKeyword{"unknown-keyword", Severity::error,
                                      "A word that no dialect knows in this place."};
inline constexpr Rule kWrongDialect{"wrong-dialect", Severity::error, "A word that only other dialects know."};
inline constexpr Rule kOutOfRange{"out-of-range", Severity::error, "A number that cannot be used here."};
inline constexpr Rule kSuspiciousValue{"suspicious-value", Severity::warning,
                                       "A value that is accepted, but is out of its useful range or is missing."};
inline constexpr Rule kInvalidObject{"invalid-object", Severity::error,
                                     "An object with no model, or with statements that contradict each other."};
inline constexpr Rule kInvalidTerrain{"invalid-terrain", Severity::error,
                                      "A terrain that lacks a statement, repeats one, or has too many cells."};
inline constexpr Rule kInvalidScatter{"invalid-scatter", Severity::error,
                                      "A scatter rule that lacks a statement, or repeats one."};
inline constexpr Rule kInvalidRoad{"invalid-road", Severity::error, "A road that repeats a statement."};
inline constexpr Rule kInvalidTown{"invalid-town", Severity::error, "A town that lacks a statement, or repeats one."};
inline constexpr Rule kInvalidSites{"invalid-sites", Severity::error,
                                    "A rule for sites that lacks a statement, repeats one, or has too many resources."};
inline constexpr Rule kInvalidAgent{"invalid-agent", Severity::error,
                                    "An agent that lacks a statement, repeats one, or steps higher than it is."};
inline constexpr Rule kBeyondLimit{"beyond-limit", Severity::error,
                                   "Text that is larger, or has more of something, than bspc takes."};

// Names
inline constexpr Rule kUnknownTable{"unknown-table", Severity::error, "A table that is not declared."};
inline constexpr Rule kUnknownVariable{"unknown-variable", Severity::error,
                                       "A name in an expression that is no variable."};
inline constexpr Rule kUnknownGuide{"unknown-guide", Severity::error, "A guide that is not declared."};
inline constexpr Rule kUnknownMaterial{"unknown-material", Severity::warning,
                                       "A material that a declaration names, but none declares."};
inline constexpr Rule kUnknownSound{"unknown-sound", Severity::warning, "A sound shader that is not declared."};
inline constexpr Rule kUnknownSkin{"unknown-skin", Severity::warning, "A skin that is not declared."};
inline constexpr Rule kUnknownObject{"unknown-object", Severity::warning,
                                     "An object descriptor that is undeclared or broken."};
inline constexpr Rule kUnknownTown{"unknown-town", Severity::warning, "A town that is not declared."};
inline constexpr Rule kUnknownParticle{"unknown-particle", Severity::warning, "A particle that is not declared."};
inline constexpr Rule kUnknownParent{"unknown-parent", Severity::warning,
                                     "An inherited entityDef that is not declared."};
inline constexpr Rule kInheritanceCycle{"inheritance-cycle", Severity::error,
                                        "An entityDef that inherits from itself."};
inline constexpr Rule kDuplicateName{"duplicate-name", Severity::warning,
                                     "A declaration that loses to an earlier one of the same name."};
inline constexpr Rule kDuplicateKey{"duplicate-key", Severity::warning, "A key that an entityDef sets twice."};
inline constexpr Rule kUnreachableRemap{"unreachable-remap", Severity::warning,
                                        "A line of a skin that an earlier line hides."};

// Files
inline constexpr Rule kMissingImage{"missing-image", Severity::warning, "An image that is not in the game folders."};
inline constexpr Rule kMissingEditorImage{"missing-editor-image", Severity::warning,
                                          "An editor's image that is not in the game folders."};
inline constexpr Rule kMissingSound{"missing-sound", Severity::warning, "A sample that is not in the game folders."};
inline constexpr Rule kMissingModel{"missing-model", Severity::warning, "A model that is not in the game folders."};
inline constexpr Rule kMissingGui{"missing-gui", Severity::warning, "A GUI that is not in the game folders."};
inline constexpr Rule kMissingProgram{"missing-program", Severity::warning,
                                      "A GPU program that is not in the game folders."};
inline constexpr Rule kFileCase{"file-case", Severity::warning, "A file whose name is spelt in another letter case."};
inline constexpr Rule kEmptyStage{"empty-stage", Severity::warning, "A stage with no image."};

// Engines
inline constexpr Rule kEngineRejects{"engine-rejects", Severity::error,
                                     "Text whose meaning is plain, but for which the engine discards the declaration."};
inline constexpr Rule kEngineMisreads{"engine-misreads", Severity::warning,
                                      "Text that the engine accepts, but not as it was meant."};
inline constexpr Rule kNonPortableExpression{"non-portable-expression", Severity::warning,
                                             "An expression whose value differs between engines."};
inline constexpr Rule kNonPortableShader{
    "non-portable-shader", Severity::warning,
    "A word that some Quake 3 engines pass over, and for which others discard the shader."};
inline constexpr Rule kEncoding{"encoding", Severity::warning, "A file saved in a way that the engines cannot read."};

/// Every rule above.
std::span<const Rule> all();

}  // namespace decl::rules
