#include "bspc/support/quake_text.hpp"
#include "formats/editor_classes.hpp"
#include "limits/limits.hpp"

namespace bspc::testing {
namespace {

TEST(ClassLimits, AMapHasAtMost256FilesWithThoseThatTheyInclude) {
    const GameFolder game{{"bspc.cfg", ""}, {"maps/a.map", map_text(brushes_text(one_room()))}};
    support::Files included;
    included.reserve(256);
    for (int i = 0; i < 256; ++i) {
        included.emplace_back(fmt::format("more/{}.fgd", i), "");
    }
    game.write_archive("a.pk3", included);
    const auto faults_with = [&](std::size_t files) {
        game.write("a.fgd", numbered("@include \"more/#.fgd\"\n", files - 1));
        return printed_lines(game.run({"check", "maps/a.map"}));
    };

    EXPECT_THAT(faults_with(256), Not(Contains(is_fault("bad-class-file", ""))));
    EXPECT_THAT(faults_with(257), Contains(is_fault("bad-class-file", "more than 256 such files")));
}

TEST(ClassLimits, ClassesHaveAtMostTwoMillionKeysAndBasesInAll) {
    formats::EditorClasses classes;
    decl::Diagnostics faults;
    classes.add({"a.fgd", numbered("@PointClass = c# [" + repeated("k(s)", 1000) + "]\n", 2000)}, faults);
    EXPECT_TRUE(faults.empty());

    classes.add({"b.fgd", "@PointClass base(c0) = beyond []\n@PointClass = later []"}, faults);
    EXPECT_THAT(fault_lines(faults.list()), ElementsAre(is_fault("bad-class-file", "2000000 keys")));
    EXPECT_EQ(classes.all().size(), 2000);
}

TEST(ClassLimits, OnlyTheNearest256BasesLendTheirKeys) {
    std::string text;
    for (int i = 0; i <= 257; ++i) {
        text += fmt::format("@BaseClass base(c{1}) = c{0} [ key{0}(string) ]\n", i, i + 1);
    }
    formats::EditorClasses classes;
    decl::Diagnostics faults;
    classes.add({"a.fgd", text}, faults);
    const auto keys = classes.keys_of(*classes.find("c0"));

    EXPECT_TRUE(keys.contains("key256"));
    EXPECT_FALSE(keys.contains("key257"));
}

}  // namespace
}  // namespace bspc::testing
