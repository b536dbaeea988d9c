#include <gmock/gmock.h>

#include "libdecl/sample.hpp"

namespace decl {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Optional;

TEST(SettlementDeclarations, ReadEveryStatementInEveryDialect) {
    for (const Dialect& each : dialects()) {
        const Library library = library_of(each.id, R"(
            road Lanes {
                width 100  gradient 9  cell 200  maxSlope 30  height 5 to 50  slopeCost 2
                costMap maps\Marsh.png  cost 3  seed 4  reuse 0.25  bank 45
            }
            town Village {
                building Houses/Cottage weight 3
                building houses/barn
                houses 5 to 9  streetWidth 64  yard 8  setback 32  maxSlope 15  radius 4000  loops 0.5  seed 6
            }
            sites Farms {
                town Village weight 2
                count 7  spacing 9000  threshold 0.25  slope 1 to 8  height 0 to 99  seed 3
                noise ridged 400  octaves 2  resourceMap a.png  noise plain 800  gain 0.25  lacunarity 3
            })",
                                           DeclType::terrain);
        const auto noise = [](Noise::Kind kind, int wavelength) {
            return FieldsAre("", Optional(FieldsAre(kind, wavelength, 2, 0.25, 3)), 0);
        };

        EXPECT_THAT(library.road("lanes").value, FieldsAre("lanes", 100, 9, 200.0F, 30, FieldsAre(5, 50), 2,
                                                           FieldsAre("maps/Marsh.png", testing::_, 4), 3, 0.25, 45))
            << each.name;
        EXPECT_THAT(library.town("village").value,
                    FieldsAre("village", ElementsAre(FieldsAre("houses/cottage", 3), FieldsAre("houses/barn", 1)),
                              ElementsAre(5, 9), 64, 8, 32, 15, 4000.0F, 0.5, 6));
        EXPECT_THAT(library.sites("farms").value,
                    FieldsAre("farms", ElementsAre(FieldsAre("village", 2)), 7, 9000,
                              ElementsAre(noise(Noise::Kind::ridged, 400), FieldsAre("a.png", testing::_, 0),
                                          noise(Noise::Kind::plain, 800)),
                              0.25, FieldsAre(1, 8), FieldsAre(0, 99), 3));
    }
}

TEST(SettlementDeclarations, ReportEachFault) {
    const std::string sites = "sites s { town village\n count 1\n spacing 9\n";
    std::string resources;
    for (int i = 0; i < 17; ++i) {
        resources += "noise plain 9\n";
    }
    const std::vector<std::array<std::string, 3>> faults = {
        {"road r { width 99 width 99 }", "invalid-road", "already set"},
        {"road r { gradient 0.12 }", "out-of-range", "from 1 to 100"},
        {"road r { cell 100 }", "out-of-range", "at least the road's width of 192"},
        {"road r { cost 5 }", "suspicious-value", "does nothing"},
        {"road r { gradeint 5 }", "unknown-keyword", "did you mean 'gradient'"},
        {"town t { houses 5 }", "invalid-town", "has no building"},
        {"town t { building o }", "invalid-town", "has no houses"},
        {"town t { building oo\n houses 5 }", "unknown-object", "'oo' is not declared"},
        {"town t { building o\n houses 5001 }", "out-of-range", "5000"},
        {"town t { building o\n houses 9 to 5 }", "out-of-range", "greatest number of houses"},
        {"sites s { count 1 spacing 9 }", "invalid-sites", "has no town"},
        {"sites s { town village\n count 257 spacing 9 }", "out-of-range", "256"},
        {sites + "town vilage }", "unknown-town", "did you mean 'village'"},
        {sites + "threshold 0.6 }", "invalid-sites", "has no noise"},
        {sites + "octaves 2 }", "suspicious-value", "does nothing"},
        {sites + resources + "}", "invalid-sites", "the limit is 16"},
    };
    for (const auto& [text, rule, message] : faults) {
        const Diagnostics found = check_first(
            library_of(DialectId::native, text + "\ntown village { building o\n houses 5 }\nobject o { model a.lwo }",
                       DeclType::terrain));

        EXPECT_EQ(rules_of(found), rule) << text;
        EXPECT_THAT(messages_of(found), HasSubstr(message));
    }
}

TEST(SettlementDeclarations, LeaveTheirWordsFreeAsNamesOfMaterials) {
    const Library library = library_of(DialectId::native, "road { noShadows } town { noShadows } sites { noShadows }");

    for (const char* name : {"road", "town", "sites"}) {
        EXPECT_EQ(library.material(name).status, Status::declared);
    }
}

}  // namespace
}  // namespace decl
