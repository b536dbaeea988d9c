#include "decl/rules.hpp"

#include <array>

namespace decl::rules {

std::span<const Rule> all() {
    static constexpr std::array kAll{
        kSyntax,          kUnclosedBrace,   kUnknownType,           kUnknownKeyword,  kWrongDialect,
        kOutOfRange,      kSuspiciousValue, kUnknownTable,          kUnknownVariable, kUnknownGuide,
        kUnknownMaterial, kUnknownSound,    kUnknownParticle,       kUnknownParent,   kInheritanceCycle,
        kDuplicateName,   kDuplicateKey,    kUnreachableRemap,      kMissingImage,    kMissingEditorImage,
        kMissingSound,    kMissingGui,      kMissingProgram,        kFileCase,        kEmptyStage,
        kEngineRejects,   kEngineMisreads,  kNonPortableExpression, kEncoding,
    };
    return kAll;
}

}  // namespace decl::rules
