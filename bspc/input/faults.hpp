#pragma once

#include <optional>
#include <string>

#include "decl/diagnostics.hpp"
#include "formats/map.hpp"
#include "geometry/vector.hpp"

namespace bspc {

namespace rules {

using decl::Rule;
using decl::Severity;

// faults.cpp lists these for map_rules(), and docs/rules.md explains them.
inline constexpr Rule kLeak{"leak", Severity::error, "An entity can reach the outside of the map."};
inline constexpr Rule kLeakCause{"leak-cause", Severity::note, "A leak passes through a brush that does not seal."};
inline constexpr Rule kLeakEdge{"leak-edge", Severity::note, "The brushes round the hole of a leak."};
inline constexpr Rule kMoreLeaks{"more-leaks", Severity::note, "A map has more leaks than one run traces."};
inline constexpr Rule kEmptyRoom{"empty-room", Severity::warning, "A sealed room is filled in for having no entity."};
inline constexpr Rule kEntityInSolid{"entity-in-solid", Severity::warning, "An entity is inside an opaque brush."};
inline constexpr Rule kStartWithoutFloor{"start-without-floor", Severity::warning,
                                         "A player start has only sky, or nothing, under it."};
inline constexpr Rule kDuplicateEntityName{"duplicate-entity-name", Severity::warning, "Two entities have one name."};
inline constexpr Rule kDuplicateBrush{"duplicate-brush", Severity::warning, "A brush lies exactly on another."};
inline constexpr Rule kNoEntityInside{"no-entity-inside", Severity::error, "No entity stands in open space."};
inline constexpr Rule kInvalidBrush{"invalid-brush", Severity::warning, "A brush has no volume, or no end."};
inline constexpr Rule kInvalidPatch{"invalid-patch", Severity::warning, "A patch has a bad size or no area."};
inline constexpr Rule kBeyondEngineLimit{"beyond-engine-limit", Severity::warning,
                                         "Geometry lies further out than the dialect's engine allows."};
inline constexpr Rule kFirstSideIgnored{"first-side-ignored", Severity::warning,
                                        "A brush seals only because the engine ignores its first side."};
inline constexpr Rule kUndeclaredMaterial{"undeclared-material", Severity::warning,
                                          "A map uses a material that has no declaration."};
inline constexpr Rule kBrokenMaterial{"broken-material", Severity::warning,
                                      "A map uses a material that the engine rejects."};
inline constexpr Rule kInvalidKey{"invalid-key", Severity::warning, "An entity's key has a value that cannot be used."};
inline constexpr Rule kModelName{"model-name", Severity::warning,
                                 "An entity with brushes or patches has no usable name of its own."};
inline constexpr Rule kBadTerrain{"bad-terrain", Severity::error,
                                  "A map's terrain or scatter rule is undeclared, broken or too large."};
inline constexpr Rule kTerrainBuried{"terrain-buried", Severity::warning, "Much of a terrain is in no area."};
inline constexpr Rule kBadSettlement{"bad-settlement", Severity::error,
                                     "A map's road, town or rule for sites is undeclared, broken or too large."};
inline constexpr Rule kTooFewSites{"too-few-sites", Severity::warning, "A rule finds fewer sites than it asks for."};
inline constexpr Rule kTooFewPlots{"too-few-plots", Severity::warning, "A town has no room for all its houses."};
inline constexpr Rule kTownsOverlap{"towns-overlap", Severity::error, "Two towns grow into each other."};
inline constexpr Rule kNoRoute{"no-route", Severity::error, "No road can reach a town or a waypoint."};
inline constexpr Rule kNeedsBridge{"needs-bridge", Severity::warning,
                                   "A road crosses ground that is all but impassable."};
inline constexpr Rule kRoadTooSteep{"road-too-steep", Severity::warning,
                                    "A road cannot keep to its gradient between two fixed heights."};
inline constexpr Rule kNoOpenCl{"no-opencl", Severity::error, "OpenCL was asked for, and cannot be used."};
inline constexpr Rule kBadAgent{"bad-agent", Severity::error, "An agent that a map asks for is undeclared or broken."};
inline constexpr Rule kAgentFitsNowhere{"agent-fits-nowhere", Severity::warning,
                                        "An agent's navigation mesh is empty."};
inline constexpr Rule kNavigationLeak{"navigation-leak", Severity::error, "An AI can reach the outside of the map."};
inline constexpr Rule kBadAasSize{"bad-aas-size", Severity::error,
                                  "The entityDef of a size of AI is broken, or an AI is larger than its size."};
inline constexpr Rule kUnknownAasSize{"unknown-aas-size", Severity::warning,
                                      "An AI has no navigation, since its size is not declared."};
inline constexpr Rule kAasLimit{"aas-limit", Severity::error, "An .aas is larger than the engine can load."};
inline constexpr Rule kAiWithoutFloor{"ai-without-floor", Severity::warning, "An AI stands on no floor of its size."};
inline constexpr Rule kUnreachablePoint{"unreachable-point", Severity::warning,
                                        "An AI cannot walk to a point of its patrol."};
inline constexpr Rule kLightBounded{"light-bounded", Severity::warning,
                                    "A light passes through too many areaportals to follow."};
inline constexpr Rule kShadowsLeftOut{"shadows-left-out", Severity::warning,
                                      "The lights touch too many triangles for each to get a shadow volume."};
inline constexpr Rule kCannotBake{"cannot-bake", Severity::error,
                                  "Embree is not installed, or a map's lightmaps do not fit in the atlas."};
inline constexpr Rule kBadModel{"bad-model", Severity::warning, "A model is damaged, or in a format that is not read."};
inline constexpr Rule kBadClip{"bad-clip", Severity::warning, "An animation's file is missing or damaged."};
inline constexpr Rule kUnknownClip{"unknown-clip", Severity::error, "A key names a clip that its model does not have."};
inline constexpr Rule kUnknownJoint{"unknown-joint", Severity::error,
                                    "A clip or a key names a joint that its model does not have."};
inline constexpr Rule kInlinedModelUnread{"inlined-model-unread", Severity::error,
                                          "A model that is to go into the .proc is missing or cannot be read."};
inline constexpr Rule kBadImage{"bad-image", Severity::warning,
                                "An image is damaged, or in a format that is not read."};
inline constexpr Rule kMissingWad{"missing-wad", Severity::warning, "A wad that a map needs is not found."};
inline constexpr Rule kBadWad{"bad-wad", Severity::warning, "A wad, or a texture in one, is damaged."};
inline constexpr Rule kMissingPalette{"missing-palette", Severity::warning,
                                      "A map uses Quake's wads, and its game has no palette."};
inline constexpr Rule kModelDiffers{"model-differs", Severity::note,
                                    "The dialect's engine would drop part of a model."};
inline constexpr Rule kGroupOriginLost{"group-origin-lost", Severity::warning,
                                       "The engine will move a func_group to the world without its origin."};
inline constexpr Rule kTextureSizeUnknown{"texture-size-unknown", Severity::warning,
                                          "A face is textured in texels, and its image is missing."};
inline constexpr Rule kTerrainNotBlended{"terrain-not-blended", Severity::warning,
                                         "The image that places a Quake 3 terrain's layers cannot be used."};
inline constexpr Rule kOriginBrushIgnored{"origin-brush-ignored", Severity::warning,
                                          "An origin brush is in the world, or is its entity's second."};
inline constexpr Rule kWorldspawnNotFirst{"worldspawn-not-first", Severity::error,
                                          "A map's first entity is not worldspawn."};
inline constexpr Rule kIgnoredKey{"ignored-key", Severity::warning,
                                  "A key, class or texture changes geometry in another compiler, but not in bspc."};
inline constexpr Rule kBadPrefab{"bad-prefab", Severity::error, "A misc_external_map cannot be placed."};
inline constexpr Rule kInvalidTextureAxes{"invalid-texture-axes", Severity::warning,
                                          "A face's texture axes stretch its texture into lines."};
inline constexpr Rule kPortalBypassed{"portal-bypassed", Severity::warning,
                                      "An areaportal has the same area on both sides."};
inline constexpr Rule kPortalBuried{"portal-buried", Severity::warning, "An areaportal touches no area on one side."};
inline constexpr Rule kPortalOverlap{"portal-overlap", Severity::warning, "An areaportal repeats another."};
inline constexpr Rule kPortalSeveralFaces{"portal-several-faces", Severity::warning,
                                          "A brush has several areaportal faces in open space."};
inline constexpr Rule kPortalInEntity{"portal-in-entity", Severity::warning,
                                      "An areaportal is part of a brush entity."};
inline constexpr Rule kLocationOverlap{"location-overlap", Severity::warning, "Two locations are in one region."};
inline constexpr Rule kLocationInSolid{"location-in-solid", Severity::warning, "A location is in no area."};
inline constexpr Rule kMisplacedSeparator{"misplaced-separator", Severity::warning,
                                          "A location separator does not have one areaportal to itself."};
inline constexpr Rule kTooManyModels{"too-many-models", Severity::warning,
                                     "A map has more collision models than the dialect's engine holds."};
inline constexpr Rule kVisibilityBounded{"visibility-bounded", Severity::note,
                                         "Some chunks have a looser visible set, to bound the time taken."};

}  // namespace rules

/// Reports faults at their place in a map. One with no position of its own takes its primitive's or its entity's.
/// Not for several threads: each takes a sink of its own.
class Faults {
public:
    Faults(const formats::Map& map, decl::Diagnostics& sink) : map_(map), sink_(sink) {}

    void report(const decl::Rule& rule, const formats::MapPrimitive& primitive, std::string message,
                const std::optional<Vec3>& position = std::nullopt);
    /// At the key's value where the entity has that key, and otherwise at its opening brace.
    void report(const decl::Rule& rule, int entity, std::string_view key, std::string message,
                const std::optional<Vec3>& position = std::nullopt);

    /// Passes on the errors of a declaration as notes on the fault just reported.
    void explain_with(const decl::Diagnostics& causes);

    [[nodiscard]] const formats::Map& map() const { return map_; }
    [[nodiscard]] decl::Diagnostics& sink() const { return sink_; }
    /// How many diagnostics the sink holds, which is the index of the next.
    [[nodiscard]] std::size_t count() const { return sink_.list().size(); }
    /// The fault just reported.
    [[nodiscard]] const decl::Diagnostic& last() const { return sink_.list().back(); }

private:
    decl::Diagnostic& add(const decl::Rule& rule, decl::Span span, std::string message);

    const formats::Map& map_;
    decl::Diagnostics& sink_;
};

/// As "(64 -8 0.5)", to a tenth of a unit.
std::string describe(const Vec3& point);

/// As "entity 0 primitive 12", which is how an editor finds it.
std::string describe(const formats::MapPrimitive& primitive);

/// As "light 'light_3'".
std::string describe_entity(const formats::Map& map, int entity);

}  // namespace bspc
