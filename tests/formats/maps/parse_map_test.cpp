#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <span>

#include "formats/map.hpp"

namespace formats {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kSample = R"(Version 2
// entity 0
{
"classname" "worldspawn"
{
brushDef3
{
( 0 0 1 -64 ) ( ( 0.5 0 0.25 ) ( 0 -1e-05 2 ) ) "textures/base/wall" 0 0 0
( 0 0 -1 0 ) ( ( 1 0 0 ) ( 0 1 0 ) ) "textures/base/floor" 0 0 0
}
}
}
{
"classname" "func_static"
"origin" "10 20 30"
{
patchDef3
{
"textures/base/wall"
( 1 2 4 5 0 0 0 )
(
( ( 11 22 33 0 0.5 ) ( 12 24 36 1 1.5 ) )
)
}
}
{
brushDef3
{
( 1 0 0 -8 ) ( ( 1 0 0 ) ( 0 1 0 ) ) "textures/base/floor" 0 0 0
}
}
}
)";

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
    std::string text(original);
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

Map parse(std::string_view text) {
    decl::Diagnostics diagnostics;
    return parse_map(decl::Source("a.map", std::string(text)), diagnostics).value();
}

void expect_the_sample(const Map& map) {
    ASSERT_EQ(map.entities.size(), 2);
    EXPECT_THAT(map.materials, ElementsAre("textures/base/wall", "textures/base/floor"));

    const MapBrush& brush = map.entities[0].brushes.at(0);
    ASSERT_EQ(brush.sides.size(), 2);
    EXPECT_EQ(brush.line, 6);
    EXPECT_THAT(brush.sides[0].plane, ElementsAre(0, 0, 1, -64));
    EXPECT_THAT(brush.sides[0].texture, ElementsAre(ElementsAre(0.5, 0, 0.25), ElementsAre(0, -1e-5, 2)));
    EXPECT_EQ(brush.sides[1].material, 1);

    const MapPatch& patch = map.entities[1].patches.at(0);
    EXPECT_EQ(patch.line, 17);
    EXPECT_THAT(patch.subdivisions.value(), ElementsAre(4, 5));
    EXPECT_THAT(patch.points.at(1).position, ElementsAre(2, 4, 6));
    EXPECT_THAT(patch.points.at(1).texture, ElementsAre(1, 1.5));
}

TEST(ParseMap, ReadsBrushesAndPatches) {
    expect_the_sample(parse(kSample));
}

TEST(ParseMap, NumbersPrimitivesAsEditorsDo) {
    const MapEntity entity = parse(kSample).entities[1];

    EXPECT_EQ(entity.patches[0].entity, 1);
    EXPECT_EQ(entity.patches[0].primitive, 0);
    EXPECT_EQ(entity.brushes[0].primitive, 1);
    EXPECT_THAT(entity.brushes[0].texture_origin, ElementsAre(10, 20, 30));
}

TEST(ParseMap, Version3HasNoFlagsAfterASide) {
    const Map map = parse(replaced(replaced(kSample, "Version 2", "Version 3"), "\" 0 0 0", "\""));

    EXPECT_EQ(map.version, 3);
    expect_the_sample(map);
}

TEST(ParseMap, APatchDef2HasNoSubdivisions) {
    const Map map = parse(replaced(replaced(kSample, "patchDef3", "patchDef2"), "1 2 4 5", "1 2"));

    EXPECT_EQ(map.entities[1].patches[0].subdivisions, std::nullopt);
    EXPECT_EQ(map.entities[1].patches[0].points.size(), 2);
}

TEST(ParseMap, ReadsTheSameHoweverItWasSaved) {
    std::string utf16 = "\xFF\xFE";
    for (const char c : kSample) {
        utf16 += {c, '\0'};
    }
    for (const std::string& text :
         {replaced(kSample, "\n", "\r\n"), replaced(kSample, "\n", "\r"), "\xEF\xBB\xBF" + std::string(kSample), utf16,
          replaced(kSample, "entity 0", "entit\xE9 0"), std::string(kSample) + '\0',
          std::string(kSample.substr(0, kSample.size() - 1)), replaced(kSample, " ( ", "\t(")}) {
        expect_the_sample(parse(text));
    }
}

TEST(ParseMap, ReadsNumbersAndPlacesAlikeWithACommentAmongThem) {
    for (const char* number : {"-0", "007", "123456789", "12345678901", "0.1", "-1.740829702612245e-13", "5.", ".5",
                               "+2", "0x10", "1.5f", "1e-999", "9007199254740993"}) {
        const std::string plain = replaced(replaced(kSample, "0.25", number), "1.5 )", number + std::string(")"));
        const Map quick = parse(replaced(plain, "( (", "(     ("));
        const Map slow = parse(replaced(plain, "( (", "(/* */("));

        const MapSide& side = quick.entities[0].brushes.at(0).sides.at(0);
        EXPECT_EQ(side.texture, slow.entities[0].brushes.at(0).sides.at(0).texture) << number;
        EXPECT_EQ(side.span, slow.entities[0].brushes[0].sides[0].span);
        EXPECT_EQ(quick.entities[1].patches.at(0).points.at(1).texture[1], side.texture[0][2]) << number;
        EXPECT_EQ(quick.entities[1].brushes.at(0).line, slow.entities[1].brushes.at(0).line);
    }
}

TEST(ParseMap, ReadsALongFileInPartsAndPassesOverBrushesInComments) {
    const std::string_view entity = kSample.substr(kSample.find("{\n\"classname\" \"func"));
    std::string text(kSample);
    for (int count = 0; count < 1000; ++count) {
        text.append("/*\n").append(replaced(entity, "-8", "-9")).append("*/").append(entity);
    }
    const auto backwards = [](std::size_t count, const auto& work) {
        EXPECT_GT(count, 1);
        while (count > 0) {
            work(--count);
        }
    };
    decl::Diagnostics diagnostics;

    const Map map = parse_map(decl::Source("a.map", text), diagnostics, backwards).value();

    ASSERT_EQ(map.entities.size(), 1002);
    for (const MapEntity& each : std::span(map.entities).subspan(1)) {
        const MapBrush& brush = each.brushes.at(0);
        ASSERT_THAT(brush.sides.at(0).plane, ElementsAre(1, 0, 0, -8));
        ASSERT_EQ(brush.line, map.source.locate(brush.span.offset).line);
        ASSERT_THAT(each.patches.at(0).points.at(1).position, ElementsAre(2, 4, 6));
    }
}

TEST(ParseMap, KeysIgnoreCaseKeepTheirLastValueAndHoldBackslashes) {
    const Map map = parse("{ \"Name\" \"a\"\n\"model\" \"models\\new\\\"\n\"NAME\" \"b // c\" }");

    EXPECT_EQ(map.entities[0].properties.size(), 2);
    EXPECT_EQ(map.entities[0].find("name")->value, "b // c");
    EXPECT_EQ(map.entities[0].find("model")->value, "models\\new\\");
    EXPECT_EQ(map.entities[0].find("origin"), nullptr);
}

TEST(ParseMap, TakesTheHugeMatricesThatEditorsLeaveOnHiddenSides) {
    EXPECT_EQ(parse(replaced(kSample, "0.25", "3.1e+30")).entities[0].brushes[0].sides[0].texture[0][2], 3.1e30);
}

TEST(ParseMap, ASyntaxErrorHasItsPlaceAndCause) {
    struct Case {
        std::string text;
        int line;
        int column;
        const char* cause;
    };
    const std::vector<Case> cases = {
        {"", 1, 1, "worldspawn"},
        {replaced(kSample, "1 -64", "1 x64"), 8, 9, "a number of a plane"},
        {replaced(kSample, "1 -64", "1 nan"), 8, 9, "a number of a plane"},
        {replaced(kSample, "1 -64", "1 1e99"), 8, 9, "too large"},
        {replaced(kSample, "1 -64 )", "1 )"), 8, 9, "a number of a plane"},
        {replaced(kSample, "\"worldspawn\"", "\"worldspawn"), 4, 13, "closing quote"},
        {replaced(kSample, " \"worldspawn\"", ""), 4, 1, "no value"},
        {replaced(kSample, "}\n}\n}\n{\n\"class", "}\n}\n{\n\"class"), 3, 1, "no closing '}'"},
        {replaced(kSample, "( 1 2 4", "( 1 3 4"), 22, 41, "patch point"},
        {replaced(kSample, "( 1 2 4", "( 99999 2 4"), 20, 3, "patch width"},
        {replaced(kSample, "patchDef3", "terrainDef"), 17, 1, "'brushDef3'"},
        {std::string(kSample.substr(0, kSample.find("( 0 0 -1"))), 7, 1, "ends before"},
    };
    for (const Case& bad : cases) {
        SCOPED_TRACE(bad.text);
        decl::Diagnostics diagnostics;
        EXPECT_FALSE(parse_map(decl::Source("a.map", bad.text), diagnostics));
        ASSERT_EQ(diagnostics.list().size(), 1);
        const decl::Diagnostic& error = diagnostics.list()[0];
        EXPECT_EQ(error.file, "a.map");
        EXPECT_EQ(error.line, bad.line);
        EXPECT_EQ(error.column, bad.column);
        EXPECT_THAT(error.message, HasSubstr(bad.cause));
    }
}

TEST(ParseMap, AFileCutShortAnywhereInAnEntityIsAnError) {
    for (std::size_t length = kSample.find("func_static"); length + 1 < kSample.size(); ++length) {
        decl::Diagnostics diagnostics;
        EXPECT_FALSE(parse_map(decl::Source("a.map", std::string(kSample.substr(0, length))), diagnostics)) << length;
        EXPECT_EQ(diagnostics.list()[0].entity, 1);
    }
}

TEST(ParseNumbers, StopsAtTheFirstWordThatIsNotOne) {
    EXPECT_THAT(parse_numbers(" 64 -8\t+.5 1e2 north 3"), ElementsAre(64, -8, 0.5, 100));
    EXPECT_THAT(parse_numbers("1 inf"), ElementsAre(1));
}

}  // namespace
}  // namespace formats
