#include "library/built_in_materials.hpp"

#include <fmt/core.h>

#include <array>
#include <memory>
#include <string>

namespace decl {
namespace {

struct Family {
    std::string_view names;  ///< Below textures/, with a space after each.
    std::string_view body;
};

constexpr std::array kFamilies{
    Family{"editor/visportal common/areaportal common/visportal ", "areaportal"},
    Family{"common/caulk skip null bevel bevelhint solidhint black_hidden noclip nullnoclip contentsolid ",
           "forceOpaque"},
    Family{"common/skycaulk contentsky ", "forceOpaque sky"},
    Family{"common/watercaulk contentwater ", "water"},
    Family{"common/slimecaulk ", "slime"},
    Family{"common/lavacaulk ", "lava"},
    Family{"common/shadowcaulk ", "forceOpaque forceShadows"},
    Family{"common/nodraw common/nodrawnonsolid common/nodrop common/clusterportal common/donotenter common/antiportal "
           "common/lightgrid ",
           "nonSolid"},
    Family{"common/nodrawsolid common/tdm_nodrawsolid_carpet common/tdm_nodrawsolid_cloth common/tdm_nodrawsolid_dirt "
           "common/tdm_nodrawsolid_glass common/tdm_nodrawsolid_grass common/tdm_nodrawsolid_metal "
           "common/tdm_nodrawsolid_stone common/tdm_nodrawsolid_tile common/tdm_nodrawsolid_wood ",
           ""},
    Family{"common/slick ", "slick"},
    Family{"common/cushion ", "noDamage"},
    Family{"common/shadow common/shadow2 ", "nonSolid forceShadows"},
    Family{"common/collision ", "collision"},
    Family{"common/clip common/metalclip clip clipbevel clipbevelbrush cliphull1 cliphull2 cliphull3 ",
           "nonSolid noImpact playerClip monsterClip"},
    Family{"common/clip_plusmovables ", "nonSolid noImpact playerClip monsterClip moveableClip"},
    Family{"common/full_clip common/fullclip common/weapclip common/missileclip ",
           "playerClip monsterClip moveableClip ikClip"},
    Family{"common/player_clip common/playerclip ", "nonSolid noImpact playerClip"},
    Family{"common/monster_clip common/monsterclip common/botclip ", "nonSolid noImpact monsterClip"},
    Family{"common/moveable_clip ", "nonSolid noImpact moveableClip"},
    Family{"common/ik_clip ", "nonSolid noImpact ikClip"},
    Family{"common/ladder common/ladder_metal common/ladder_wood ", "nonSolid noImpact playerClip monsterClip ladder"},
    Family{"trigger aaatrigger common/trigger common/trigmulti common/trigonce common/trigtimer common/trigrelay "
           "common/trighurt "
           "common/trigfade common/triggui common/trigair common/trigentityname common/trigentityname_once ",
           "nonSolid trigger"},
    Family{"common/trigflashlight ", "nonSolid flashlight_trigger"},
    Family{"editor/aassolid ", "nonSolid aasSolid"},
    Family{"editor/aasobstacle ", "nonSolid aasObstacle"},
    Family{"common/hint common/hintlocal common/subtlehint hint splitface contentempty boundingbox region antiregion ",
           "nonSolid hint"},
    Family{"common/skip common/hintskip ", "nonSolid skip"},
    Family{"hintskip ", "nonSolid hint skip"},
    Family{"common/origin origin ", "origin"},
};

std::unique_ptr<const Catalog> declare_all() {
    // An engine does not start without this one, so every game has it.
    std::string text = "_default { { map _default } }\n";
    for (const Family& family : kFamilies) {
        for (std::string_view names = family.names; !names.empty(); names.remove_prefix(names.find(' ') + 1)) {
            text.append("textures/").append(names.substr(0, names.find(' ')));
            text.append(" { noShadows ").append(family.body).append(" }\n");
        }
    }
    auto catalog = std::make_unique<Catalog>(dialect(DialectId::native));
    catalog->add(Source("<built in>", std::move(text)), DeclType::material);
    return catalog;
}

struct QuakeName {
    std::string_view prefix;
    std::string_view keywords;
    std::string_view stage;  ///< Nothing is drawn where this is empty.
};

constexpr std::string_view kLiquidStage = "blend blend alpha 0.6 map";

/// The first that fits applies.
constexpr std::array kQuakePatterns{
    QuakeName{"*waterskip", "water noShadows", ""},
    QuakeName{"*slimeskip", "slime noShadows", ""},
    QuakeName{"*lavaskip", "lava noShadows", ""},
    QuakeName{"*slime", "slime twoSided translucent", kLiquidStage},
    QuakeName{"*lava", "lava twoSided translucent", kLiquidStage},
    QuakeName{"*", "water twoSided translucent", kLiquidStage},
    QuakeName{"{", "", "blend diffuseMap alphaTest 0.5 map"},
    QuakeName{"sky", "sky noShadows noImpact forceOpaque", "map"},
};

}  // namespace

std::optional<Source> quake_material(std::string_view canonical) {
    constexpr std::string_view kFolder = "textures/";
    if (!canonical.starts_with(kFolder) || canonical.find_first_of("/\"\n", kFolder.size()) != std::string_view::npos) {
        return std::nullopt;
    }
    std::string name(canonical.substr(kFolder.size()));
    // A file's name cannot hold a star.
    const std::string image = name.starts_with('*') ? '#' + name.substr(1) : name;
    // Half-Life marks its liquids with another sign.
    if (name.starts_with('!')) {
        name[0] = '*';
    }
    for (const QuakeName& pattern : kQuakePatterns) {
        if (name.starts_with(pattern.prefix)) {
            const std::string stage =
                pattern.stage.empty() ? "" : fmt::format(R"({{ {} "textures/{}" }})", pattern.stage, image);
            return Source("<built in>", fmt::format(R"("{}" {{ {} {} }})", canonical, pattern.keywords, stage));
        }
    }
    return std::nullopt;
}

const Catalog& built_in_materials() {
    static const auto catalog = declare_all();
    return *catalog;
}

}  // namespace decl
