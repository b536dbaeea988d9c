#include "formats/editor_classes.hpp"

#include <gmock/gmock.h>

namespace formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> keys_of_class(const EditorClasses& classes, std::string_view name) {
    std::vector<std::string> keys;
    for (const auto& [key, described] : classes.keys_of(*classes.find(name))) {
        keys.push_back(key + ' ' + described->type + (described->lists_numbers ? " numbers" : ""));
    }
    return keys;
}

TEST(Fgd, GivesEachClassItsKeysAndItsBases) {
    EditorClasses classes;
    decl::Diagnostics faults;
    const auto includes = classes.add({"a.FGD", R"fgd(@include "more.fgd"
@mapsize(-4096, 4096)
@baseclass base(Door) = Named [ targetname(target_source) : "Name" speed(string) ]// @PointClass = no []
@SolidClass base(Named) model({{ a == 1 -> { "path": "x" }, "y" }}) = Door : "A \"door\" (or not) " +
"on two
lines"
[
    Speed(Float) : "In c:\"
    style(choices) : "Style" : 0 = [ 0 : "Gold" -1 : "Silver" : "It shines" ]
    lock(choices) = [ 0 : "None" "gold" : "Gold" ]
    spawnflags(flags) = [ 1 : "Open" : 0 ]
])fgd"},
                                      faults);

    EXPECT_TRUE(faults.empty());
    EXPECT_THAT(includes, ElementsAre("more.fgd"));
    EXPECT_EQ(classes.all().size(), 2U);
    EXPECT_TRUE(classes.find("named")->is_base);
    EXPECT_EQ(classes.find("DOOR")->place.line, 4);
    EXPECT_THAT(keys_of_class(classes, "door"), ElementsAre("lock choices", "spawnflags flags numbers", "speed float",
                                                            "style choices numbers", "targetname target_source"));
}

TEST(Fgd, GoesOnAtTheNextClassAfterAFault) {
    EditorClasses classes;
    decl::Diagnostics faults;
    classes.add({"a.fgd", "@PointClass = a [ x(string)\n@PointClass b []\n@PointClass = c []"}, faults);
    ASSERT_EQ(faults.list().size(), 2U);
    EXPECT_THAT(faults.list()[0].message, HasSubstr("'a' lack their ']'"));
    EXPECT_EQ(faults.list()[1].line, 2);
    EXPECT_TRUE(classes.find("a") != nullptr && classes.find("c") != nullptr);
}

TEST(Fgd, StopsAtItsLimits) {
    std::string many;
    std::string broken;
    for (std::size_t i = 0; i <= kMostEditorClasses; ++i) {
        many.append("@Class=c").append(std::to_string(i)).append("[]");
        broken += "@Class ";
    }
    for (const auto& [text, count] : {std::pair(many, std::size_t{1}), std::pair(broken, kMostClassFileFaults)}) {
        EditorClasses classes;
        decl::Diagnostics faults;
        classes.add({"a.fgd", text}, faults);
        EXPECT_LE(classes.all().size(), kMostEditorClasses);
        ASSERT_EQ(faults.list().size(), count);
        EXPECT_THAT(faults.list().back().message, HasSubstr("not read"));
    }
}

TEST(QuakedDef, GivesTheNamesOfItsClasses) {
    EditorClasses classes;
    decl::Diagnostics faults;
    classes.add({"entities.def", "// Ours\n/*QUAKED light (0 1 0) ? OFF\nShines.\n*/\n/*QUAKED\tfunc_door(0 0 1) ?*/"},
                faults);
    EXPECT_TRUE(faults.empty());
    EXPECT_EQ(classes.all().size(), 2U);
    EXPECT_THAT(classes.find("light")->description, HasSubstr("Shines."));
    EXPECT_EQ(classes.find("func_door")->place.line, 5);
}

}  // namespace
}  // namespace formats
