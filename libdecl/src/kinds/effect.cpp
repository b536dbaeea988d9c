#include "kinds/kinds.hpp"
#include "kinds/signatures.hpp"

namespace decl {

void parse_effect(Parser& parser) {
    static const KeywordTable<Arguments> keywords{{"bindTo", kEvery, "w"}};
    static const KeywordTable<Arguments> action_keywords{
        {"name", kEvery, "w"},
        {"fire", kEvery, "w"},
        {"delay", kEvery, "n"},
        {"random", kEvery, "n,n"},
        {"duration", kEvery, "n"},
        {"restart", kEvery, "n"},
        {"fadeIn", kEvery, "n"},
        {"fadeOut", kEvery, "n"},
        {"size", kEvery, "n"},
        {"rotate", kEvery, "n"},
        {"offset", kEvery, "n,n,n"},
        {"axis", kEvery, "n,n,n"},
        {"angle", kEvery, "n,n,n"},
        {"trackOrigin", kEvery, "n"},
        {"noShadows", kEvery, ""},
        {"ignoreMaster", kEvery, ""},
        {"particleTrackVelocity", kEvery, ""},
        {"shake", kEvery, "n,n,n,n,n"},
        {"light", kEvery, "M,n,n,n,n"},
        {"useLight", kEvery, "w"},
        {"attachLight", kEvery, "M"},
        {"model", kEvery, "m"},
        {"useModel", kEvery, "w"},
        {"particle", kEvery, "m"},
        {"attachEntity", kEvery, "w"},
        {"decal", kEvery, "M"},
        {"sound", kEvery, "s"},
        {"launch", kEvery, "c"},
        {"shockwave", kEvery, "c"},
    };
    read_body(parser, keywords, "fx keyword", action_keywords, "fx action keyword");
}

}  // namespace decl
