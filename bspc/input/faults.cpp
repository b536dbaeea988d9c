#include "input/faults.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "bspc/rules.hpp"
#include "input/positions.hpp"
#include "input/rigs.hpp"

namespace bspc {
namespace {

std::array<double, 3> rounded(const Vec3& point, double steps_per_unit) {
    // Adding zero turns a negative zero into a plain one.
    return to_array((point * steps_per_unit).array().round() / steps_per_unit + 0.0);
}

void set_position(decl::Diagnostic& diagnostic, const std::optional<Vec3>& position) {
    if (position) {
        diagnostic.position = rounded(*position, 1000);
    }
}

}  // namespace

std::span<const decl::Rule> map_rules() {
    using namespace rules;
    static constexpr std::array kRules = {
        formats::rules::kMapSyntax,
        kLeak,
        kLeakCause,
        kLeakEdge,
        kMoreLeaks,
        kEmptyRoom,
        kEntityInSolid,
        kStartWithoutFloor,
        kDuplicateEntityName,
        kDuplicateBrush,
        kNoEntityInside,
        kInvalidBrush,
        kInvalidPatch,
        kBeyondEngineLimit,
        kFirstSideIgnored,
        kUndeclaredMaterial,
        kBrokenMaterial,
        kInvalidKey,
        kModelName,
        kBadTerrain,
        kTerrainBuried,
        kBadSettlement,
        kTooFewSites,
        kTooFewPlots,
        kTownsOverlap,
        kNoRoute,
        kNeedsBridge,
        kRoadTooSteep,
        kNoOpenCl,
        kBadAgent,
        kAgentFitsNowhere,
        kNavigationLeak,
        kBadAasSize,
        kUnknownAasSize,
        kAasLimit,
        kAiWithoutFloor,
        kUnreachablePoint,
        kLightBounded,
        kShadowsLeftOut,
        kCannotBake,
        kBadModel,
        kBadClip,
        kUnknownClip,
        kUnknownJoint,
        kAnimationReduced,
        kInlinedModelUnread,
        kBadImage,
        kMissingWad,
        kBadWad,
        kMissingPalette,
        kModelDiffers,
        kGroupOriginLost,
        kTextureSizeUnknown,
        kTerrainNotBlended,
        kOriginBrushIgnored,
        kWorldspawnNotFirst,
        kIgnoredKey,
        kBadPrefab,
        kInvalidTextureAxes,
        kPortalBypassed,
        kPortalBuried,
        kPortalOverlap,
        kPortalSeveralFaces,
        kPortalInEntity,
        kLocationOverlap,
        kLocationInSolid,
        kMisplacedSeparator,
        kTooManyModels,
        kVisibilityBounded,
    };
    return kRules;
}

decl::Diagnostic& Faults::add(const decl::Rule& rule, decl::Span span, std::string message) {
    const auto [source, within] = map_.place_of(span);
    return sink_.add(rule, source, within, std::move(message));
}

void Faults::report(const decl::Rule& rule, const formats::MapPrimitive& primitive, std::string message,
                    const std::optional<Vec3>& position) {
    decl::Diagnostic& diagnostic = add(rule, primitive.span, std::move(message));
    diagnostic.entity = primitive.entity;
    diagnostic.primitive = primitive.primitive;
    set_position(diagnostic, position ? position : position_of(map_, primitive));
}

void Faults::report(const decl::Rule& rule, int entity, std::string_view key, std::string message,
                    const std::optional<Vec3>& position) {
    const formats::MapEntity& source = map_.entities[entity];
    const auto* property = source.find(key);
    decl::Diagnostic& diagnostic = add(rule, property != nullptr ? property->span : source.span, std::move(message));
    diagnostic.entity = entity;
    set_position(diagnostic, position ? position : position_of(map_, entity));
}

void Faults::explain_with(const decl::Diagnostics& causes) {
    for (const decl::Diagnostic& cause : causes.list()) {
        if (cause.severity == decl::Severity::error) {
            sink_.add(cause).severity = decl::Severity::note;
        }
    }
}

std::string describe_entity(const formats::Map& map, int entity) {
    const auto* classname = map.entities[entity].find("classname");
    const auto* name = map.entities[entity].find("name");
    const std::string_view kind = classname != nullptr ? std::string_view(classname->value) : "an entity";
    return name != nullptr ? fmt::format("{} '{}'", kind, name->value) : std::string(kind);
}

std::string describe(const formats::MapPrimitive& primitive) {
    return fmt::format("entity {} primitive {}", primitive.entity, primitive.primitive);
}

std::string describe(const Vec3& point) {
    const auto [x, y, z] = rounded(point, 10);
    return fmt::format("({} {} {})", x, y, z);
}

}  // namespace bspc
