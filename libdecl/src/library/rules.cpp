#include "decl/rules.hpp"

#include <array>

#include "decl/references.hpp"

namespace decl::rules {

std::span<const Rule> all() {
    static constexpr std::array kAll{
        kSyntax,        kUnclosedBrace,      kUnknownType,           kUnknownKeyword,     kWrongDialect,
        kOutOfRange,    kSuspiciousValue,    kInvalidObject,         kInvalidTerrain,     kInvalidScatter,
        kInvalidAgent,  kUnknownTable,       kUnknownVariable,       kUnknownGuide,       kUnknownMaterial,
        kUnknownSound,  kUnknownSkin,        kUnknownObject,         kUnknownParticle,    kUnknownEffect,
        kUnknownClass,  kUnknownDeclaration, kUnknownParent,         kInheritanceCycle,   kDuplicateName,
        kDuplicateKey,  kUnreachableRemap,   kMissingImage,          kMissingEditorImage, kMissingSound,
        kMissingModel,  kMissingGui,         kMissingProgram,        kFileCase,           kEmptyStage,
        kEngineRejects, kEngineMisreads,     kNonPortableExpression, kNonPortableShader,  kEncoding,
        kBeyondLimit,   kInvalidRoad,        kInvalidTown,           kInvalidSites,       kUnknownTown,
    };
    return kAll;
}

}  // namespace decl::rules
