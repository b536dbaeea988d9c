#include "decl/model_def.hpp"

#include <gmock/gmock.h>

#include "libdecl/sample.hpp"

namespace decl {
namespace {

using ::testing::ElementsAre;

constexpr const char* kGuardModel = R"(model guard {
    mesh m\guard.md5mesh  skin Skins/Red  offset ( 0 0 -2 )
    anim idle m/idle.md5anim, m/idle_b.md5anim { frame 1 footstep }
    anim walk1 m/walk1.md5anim  anim walk2 m/walk2.md5anim  anim run1 m/run1.md5anim  anim run2 m/run2.md5anim
})";

Lookup<ModelDef> model_after_guard(const std::string& body) {
    return library_of(DialectId::doom3, std::string(kGuardModel) + "\nmodel child { " + body, DeclType::entity_def)
        .model_def("Child");
}

TEST(ModelDef, InheritsReplacesAndRemovesAsTheEnginesDo) {
    const auto [status, model, faults] = model_after_guard(R"(skin forgotten  offset ( 1 1 1 )  inherit guard
        remove walk  remove run1  mesh m/child.md5mesh  anim wave m/wave.md5anim  anim idle m/bored.md5anim })");

    EXPECT_EQ(status, Status::declared);
    EXPECT_EQ(model.mesh, "m/child.md5mesh");
    EXPECT_EQ(model.skin, "skins/red");
    EXPECT_THAT(model.offset, ElementsAre(0, 0, -2));
    EXPECT_THAT(model.animations, ElementsAre(ModelAnimation{"idle", "m/bored.md5anim", "m/child.md5mesh"},
                                              ModelAnimation{"run2", "m/run2.md5anim", "m/guard.md5mesh"},
                                              ModelAnimation{"wave", "m/wave.md5anim", "m/child.md5mesh"}));
    EXPECT_EQ(model_after_guard("inherit guard }").value.animations.at(0).file, "m/idle.md5anim");
}

TEST(ModelDef, IsBrokenIfAnAncestorIsButNotByACycle) {
    const Lookup<ModelDef> broken = model_after_guard("inherit b }\nmodel b { inherit c }\nmodel c { mesh a.lwo }");
    EXPECT_EQ(broken.status, Status::broken);
    EXPECT_EQ(broken.value.mesh, "");
    EXPECT_THAT(messages_of(broken.diagnostics), ::testing::HasSubstr("inherits from 'c'"));

    EXPECT_EQ(model_after_guard("inherit b }\nmodel b { inherit child mesh a.md5mesh }").value.mesh, "a.md5mesh");
}

}  // namespace
}  // namespace decl
