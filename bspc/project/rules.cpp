#include "project/rules.hpp"

#include <array>
#include <vector>

#include "bspc/rules.hpp"
#include "decl/rules.hpp"
#include "formats/editor_classes.hpp"
#include "formats/game_files.hpp"
#include "verify/verify.hpp"

namespace bspc {

std::span<const decl::Rule> all_rules() {
    static const std::vector<decl::Rule> rules = [] {
        constexpr std::array kOwn{kNothingToRead,
                                  kUnknownFileType,
                                  kFileNotLoaded,
                                  kPointfile,
                                  kStaleOutput,
                                  kBadBmap,
                                  kBadQuestion,
                                  kBmapStructure,
                                  kTriangleSpansAreas,
                                  kTriangleNotListed,
                                  kMissedSightLine,
                                  kOptionIgnored,
                                  kCacheUnusable,
                                  kNoSuchAsset,
                                  kMapOverridden,
                                  kKeepsNothing,
                                  kPackDiffers,
                                  kLinkNotFollowed,
                                  kSettingIgnored,
                                  kNoBaseGame,
                                  kEngineFileRemoved,
                                  kEngineLoadsOther,
                                  kStaleNavigation,
                                  kAlwaysRebuilt,
                                  kStaleCollision,
                                  kNoAasTypes,
                                  kUnknownEntity,
                                  kLoneTeam,
                                  formats::rules::kBadClassFile};
        const std::initializer_list<std::span<const decl::Rule>> tables{
            decl::rules::all(),
            formats::rules::game_file_rules(),
            map_rules(),
            kOwn,
        };
        std::vector<decl::Rule> joined;
        for (const auto table : tables) {
            joined.insert(joined.end(), table.begin(), table.end());
        }
        return joined;
    }();
    return rules;
}

}  // namespace bspc
