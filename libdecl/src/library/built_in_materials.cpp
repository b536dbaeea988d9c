#include "library/built_in_materials.hpp"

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
    Family{"common/caulk ", "forceOpaque"},
    Family{"common/shadowcaulk ", "forceOpaque forceShadows"},
    Family{"common/nodraw common/nodrawnonsolid common/nodrop ", "nonSolid"},
    Family{"common/nodrawsolid ", ""},
    Family{"common/shadow common/shadow2 ", "nonSolid forceShadows"},
    Family{"common/collision ", "collision"},
    Family{"common/clip ", "nonSolid noImpact playerClip monsterClip"},
    Family{"common/clip_plusmovables ", "nonSolid noImpact playerClip monsterClip moveableClip"},
    Family{"common/full_clip common/fullclip common/weapclip ", "playerClip monsterClip moveableClip ikClip"},
    Family{"common/player_clip common/playerclip ", "nonSolid noImpact playerClip"},
    Family{"common/monster_clip common/monsterclip common/botclip ", "nonSolid noImpact monsterClip"},
    Family{"common/moveable_clip ", "nonSolid noImpact moveableClip"},
    Family{"common/ik_clip ", "nonSolid noImpact ikClip"},
    Family{"common/ladder ", "nonSolid noImpact playerClip monsterClip ladder"},
    Family{"common/trigger common/trigmulti common/trigonce common/trigtimer common/trigrelay common/trighurt "
           "common/trigfade common/triggui common/trigair common/trigentityname common/trigentityname_once ",
           "nonSolid trigger"},
    Family{"common/trigflashlight ", "nonSolid flashlight_trigger"},
    Family{"editor/aassolid ", "nonSolid aasSolid"},
    Family{"editor/aasobstacle ", "nonSolid aasObstacle"},
    Family{"common/hint ", "nonSolid hint"},
    Family{"common/skip common/hintskip ", "nonSolid skip"},
    Family{"common/origin ", "origin"},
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

}  // namespace

const Catalog& built_in_materials() {
    static const auto catalog = declare_all();
    return *catalog;
}

}  // namespace decl
