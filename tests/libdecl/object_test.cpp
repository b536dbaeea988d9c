#include <gmock/gmock.h>

#include <cmath>

#include "decl/text.hpp"
#include "libdecl/sample.hpp"

namespace decl {
namespace {

using enum DialectId;
using testing::ElementsAre;
using testing::HasSubstr;

Lookup<Object> object_of(const std::string& statements) {
    return library_of(native, "o { model a.lwo\n" + statements + "\n}", DeclType::object).object("o");
}

TEST(Object, ReadsEveryStatementInEveryDialect) {
    for (const Dialect& each : dialects()) {
        const auto [status, object, diagnostics] = library_of(each.id, R"(
            object Props/Oil-Drum {
                model Models\oil-drum.lwo
                skin "Skins/Rusty"
                size 32, 32, 48 to 40 40 60
                MOBILE
                upAxis Y
                collision model "models/drum cm.obj"
                lod 900 simplify 0.25
                lod 300 model models/low.ase  // Any order will do.
                cullDistance 2000  normalMapDistance never
            })",
                                                              DeclType::object)
                                                       .object("props/oil-drum");
        EXPECT_EQ(status, Status::declared) << each.name;
        EXPECT_EQ(messages_of(diagnostics), "");
        EXPECT_EQ(object.model, "Models/oil-drum.lwo");
        EXPECT_EQ(object.skin, "skins/rusty");
        EXPECT_EQ(object.size, (ObjectSize{ObjectSize::Kind::box, {32, 32, 48}, {40, 40, 60}}));
        EXPECT_TRUE(object.mobile);
        EXPECT_EQ(object.up_axis, UpAxis::y);
        EXPECT_EQ(object.collision, CollisionShape::model);
        EXPECT_EQ(object.collision_model, "models/drum cm.obj");
        EXPECT_THAT(object.lods, ElementsAre(ObjectLod{300, "models/low.ase"}, ObjectLod{900, "", 0.25F}));
        EXPECT_EQ(object.cull_distance, 2000);
        EXPECT_EQ(object.normal_map_distance, INFINITY);
    }
}

TEST(Object, CollidesAsItsMeshUnlessItMovesOrSaysOtherwise) {
    using enum CollisionShape;
    EXPECT_FALSE(object_of("").value.mobile);
    EXPECT_EQ(object_of("").value.cull_distance, std::nullopt);
    for (const auto& [statements, shape] : std::initializer_list<std::pair<const char*, CollisionShape>>{
             {"static", mesh},
             {"mobile", hull},
             {"collision mesh mobile", mesh},
             {"collision none", none},
             {"collision box", box},
             {"collision cylinder", cylinder},
             {"collision sphere", sphere},
             {"collision hull", hull},
         }) {
        EXPECT_EQ(object_of(statements).value.collision, shape) << statements;
    }
}

TEST(Object, ScalesAModelToItsSize) {
    const auto scale = [](const char* size, float draw) {
        return object_of(size).value.size.scale_for({10, 0, 40}, draw);
    };
    EXPECT_THAT(scale("", 0.5F), ElementsAre(1, 1, 1));
    EXPECT_THAT(scale("size 20 7 10", 0.5F), ElementsAre(2, 1, 0.25F));
    EXPECT_THAT(scale("scale 3", 0.5F), ElementsAre(3, 3, 3));
    EXPECT_THAT(scale("scale 1 to 5", 0.25F), ElementsAre(2, 2, 2));
    EXPECT_THAT(scale("height 20 to 80", 1), ElementsAre(2, 2, 2));
    EXPECT_THAT(scale("maxHeight 20", 0), ElementsAre(0.5F, 0.5F, 0.5F));
    EXPECT_THAT(scale("maxHeight 80", 0), ElementsAre(1, 1, 1));
}

TEST(Object, ReportsEachFaultOnceAndWhereItIs) {
    for (const auto& [statements, place] : std::initializer_list<std::pair<const char*, const char*>>{
             {"scale 0", "2:7 out-of-range"},
             {"height 4 to -1", "2:13 out-of-range"},
             {"size 1 2\nmobile", "2:1 syntax"},
             {"scale 2 height 3", "2:9 invalid-object"},
             {"static mobile", "2:8 invalid-object"},
             {"model b.lwo", "2:1 invalid-object"},
             {"skin\nmobile", "2:1 syntax"},
             {"collision\nmobile", "2:1 syntax"},
             {"collision cilinder", "2:11 unknown-keyword"},
             {"collision model \"\"", "2:17 syntax"},
             {"cullDistanse 5", "2:1 unknown-keyword"},
             {"lod 5 low.lwo", "2:7 syntax"},
             {"lod 5 simplify 50", "2:16 out-of-range"},
             {"lod 0 model low.lwo", "2:5 out-of-range"},
             {"lod 5 simplify .5 lod 5 simplify .2", "2:19 invalid-object"},
         }) {
        const auto [status, object, diagnostics] = object_of(statements);
        EXPECT_THAT(places_of(diagnostics), ElementsAre(place)) << statements << '\n' << messages_of(diagnostics);
        EXPECT_EQ(status, Status::broken) << statements;
        EXPECT_EQ(object.model, "");
    }
    EXPECT_EQ(rules_of(object_of("lod 9 simplify .5 cullDistance 9").diagnostics), "suspicious-value");
    EXPECT_EQ(rules_of(check_first(library_of(native, "object o { mobile }"))), "invalid-object");
    EXPECT_EQ(rules_of(check_first(library_of(native, "object o { modle a.lwo }"))), "unknown-keyword");
}

TEST(Object, HasItsFilesAndItsSkinLookedFor) {
    Library library(dialect(native), [](std::string_view path) -> std::optional<std::string_view> {
        return to_lower(path) == "a.ase" ? std::optional("a.ASE") : std::nullopt;
    });
    library.add(Source("test", "o { model a.ase\nlod 9 model a.lwo\nskin rusti }\nskin rusty { }"), DeclType::object);
    const Diagnostics faults = check_first(library);
    EXPECT_THAT(places_of(faults), ElementsAre("1:11 file-case", "2:13 missing-model", "3:6 unknown-skin"));
    EXPECT_THAT(messages_of(faults), HasSubstr("did you mean 'a.ASE'?"));
    EXPECT_THAT(messages_of(faults), HasSubstr("did you mean 'rusty'?"));
}

TEST(Object, IsKeptOutOfTheFilesThatAnEngineReads) {
    const Diagnostics faults = check_first(library_of(doom3, "object o { model a.lwo }", DeclType::entity_def));
    EXPECT_EQ(rules_of(faults), "wrong-dialect engine-rejects");
    EXPECT_THAT(messages_of(faults), HasSubstr("move this one to a .object file"));
    for (const DialectId id : {native, doom3}) {
        const Library library = library_of(id, "object { translucent }");
        EXPECT_EQ(library.material("object").status, Status::declared);
        EXPECT_EQ(messages_of(check_first(library)), "");
    }
}

}  // namespace
}  // namespace decl
