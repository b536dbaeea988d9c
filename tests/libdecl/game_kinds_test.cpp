// Particles, effects and models, and what they and entityDefs refer to.

#include <gmock/gmock.h>

#include <array>

#include "decl/references.hpp"
#include "sample.hpp"

namespace decl {
namespace {

using testing::HasSubstr;

std::optional<std::string_view> find_game_file(std::string_view path) {
    for (const std::string_view file : {"m/a.md5mesh", "m/idle.md5anim", "m/box.ase", "t/dust.tga", "s/bang.ogg"}) {
        if (equals_ignoring_case(file, path)) {
            return file;
        }
    }
    return std::nullopt;
}

Diagnostics check_in_game(const std::string& text, DialectId id = DialectId::doom3) {
    Library library(dialect(id), find_game_file);
    library.add({"a.def", text}, DeclType::entity_def);
    library.add({"b.def", "table grow { { 0, 1 } } particle smoke { } fx fx/pop { } skin red { } entityDef ball { }"},
                DeclType::entity_def);
    return check_first(library);
}

struct KindCase {
    const char* text;
    const char* rules;
    DialectId dialect = DialectId::doom3;
};

void expect_rules(std::initializer_list<KindCase> cases) {
    for (const auto& [text, rules, id] : cases) {
        const Diagnostics faults = check_in_game(text, id);
        EXPECT_EQ(rules_of(faults), rules) << text << '\n' << messages_of(faults);
    }
}

TEST(Particle, IsReadAsTheEnginesReadIt) {
    expect_rules({
        {R"(particle p { depthHack 1 { count 5 material t/dust
            distribution rect 1 2 3
            speed "-5" to "10.0" size grow gravity world -1.5 color 1 1 1 1
            } })",
         ""},
        {"particle p { { cuont 5 time 1 } }", "unknown-keyword"},
        {"particle p { { color 1 1 1\n time 1 } }", "syntax"},
        {"particle p { { material t/gone size shrink } }", "unknown-material unknown-table"},
        {"particle p { { speed -5 } }", "engine-rejects"},
        {"particle p { { speed -5 direction cone 5 } }", "", DialectId::native},
        {"particle p { { direction cone -5\n } }", "engine-misreads"},
        {"particle p { { direction cone 5 } }", "engine-rejects"},
        {"particle p { { direction cone 1 2 3 4 5\n } }", "syntax"},
        {"particle p { { worldAxis } }", "wrong-dialect"},
        {"particle p { { worldAxis mapLayout texture 8 8 cutoffTimeMap t/gone } }", "missing-image",
         DialectId::darkmod},
        {"particle p { anything }", "", DialectId::xreal},
    });
}

TEST(Effect, IsFollowedAndNeverAnError) {
    expect_rules({
        {"fx f { bindto head { light t/dust, 1, 1, 1, 50 } { model smoke.prt sound s/bang launch ball } }", ""},
        {"fx f { { model smoek.prt sound quiet decal t/gone launch bat model m/box.lwo } }",
         "unknown-particle unknown-sound unknown-material unknown-class missing-model"},
    });
    const Diagnostics faults = check_in_game("fx f { { dealy 1 offset 1 2 3\n name a-b } }");
    EXPECT_EQ(rules_of(faults), "unknown-keyword syntax engine-misreads");
    EXPECT_FALSE(faults.has_errors());
}

TEST(ModelDef, IsReadAsTheEnginesReadIt) {
    expect_rules({
        {R"(model m { mesh m/a.md5mesh skin red offset ( 0 0 -1 ) channel torso ( *waist -*hips )
            anim idle m/idle.md5anim, m/idle.md5anim { ai_no_turn
                frame 1 sound_body snd_step
                frame 2 skin none
                frame 3 fx fx/pop
            } })",
         ""},
        {"model m { inherit gone anim a m/gone.md5anim { frame 1 melee bat } }",
         "unknown-parent missing-model unknown-class"},
        {"model m { anim a m/idle.md5anim }", "syntax"},
        {"model m { Mesh m/a.md5mesh }", "engine-rejects"},
        {"model m { mesh m/box.ase }", "engine-rejects"},
        {"model m { mesh m/a.md5mesh anim a m/idle.md5anim anim a m/idle.md5anim }", "engine-rejects"},
        {"model m { inherit m anim a m/idle.md5anim anim a m/idle.md5anim }", ""},
        {"model m { mesh m/a.md5mesh anim a m/idle.md5anim { frame 1 fotstep } }", "unknown-keyword"},
        {"model m { mesh m/a.md5mesh anim a m/idle.md5anim { frame 1 pause } }", "wrong-dialect"},
        {"model m { options -scale 2\n mesh [ -keep a ] m/a.md5mesh }", "", DialectId::bfg},
    });
}

TEST(EntityDefKeys, AreFollowedAsTheGameFollowsThem) {
    expect_rules({
        {R"(entityDef e { "model" "m/box.ase" "snd_a" "s/bang" "smoke_fly" "smoke.prt-hips" "def_drop" "ball"
            "fx" "fx/pop.fx" "fx_bind" "0" "fx_orient" "player" "smoke_joint" "hips" "skin" "" "def_attach" "-"
            "mtr_a" "_white" "gui_parm1" "text" "modelscale" "x" "target" "someone" "default_x" "y" })",
         ""},
        {R"(entityDef e { "model" "m/box.lwo" })", "missing-model"},
        {R"(entityDef e { "model" "m/box.lwo" })", "", DialectId::darkmod},
        {R"(entityDef e { "model" "M/Box.ase" "gui2" "a.gui" "ragdoll" "r" "set skin on hat" "blue" })",
         "file-case missing-gui unknown-declaration unknown-skin"},
    });
    EXPECT_THAT(messages_of(check_in_game(R"(entityDef e { "model" "smoek.prt" })")),
                HasSubstr("did you mean 'smoke'"));
}

}  // namespace
}  // namespace decl
