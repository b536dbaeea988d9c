#include "loader/entities.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bspc/support/prop_game.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Optional;

/// The room's light is entity 1, so the first of these is entity 2.
bmap::Map map_with(const std::vector<Keys>& entities) {
    TestMap map = one_room();
    for (const Keys& keys : entities) {
        map.add(TestEntity{keys, Vec3(0, 0, 32)});
    }
    return PropGame(R"(
        entityDef monster { "health" "100" "size" "32 32 56" "editor_usage" "Bites." "sleeps" "1" }
        entityDef monster_ogre { "inherit" "monster" "health" "200" }
        entityDef unused { "secret" "1" })")
        .compile(map)
        .map;
}

std::vector<std::uint32_t> numbers_of(std::span<const loader::Entity> entities) {
    std::vector<std::uint32_t> numbers;
    for (const loader::Entity& entity : entities) {
        numbers.push_back(entity.record().number);
    }
    return numbers;
}

TEST(Entities, AreFoundByClassNameAndTarget) {
    const bmap::Map map = map_with({
        {{"classname", "trigger_relay"}, {"name", "Relay"}, {"target", "gate"}, {"target1", "GATE"}, {"target2", "x"}},
        {{"classname", "Monster_Ogre"}, {"targetname", "gate"}, {"target_speed", "relay"}},
        {{"classname", "monster_ogre"}, {"targetname", "Gate"}, {"target0", "relay"}},
    });
    const loader::Entities entities(map);

    EXPECT_EQ(entities.all().front().classname(), "worldspawn");
    EXPECT_THAT(numbers_of(entities.of_class("MONSTER_ogre")), ElementsAre(3, 4));
    EXPECT_THAT(numbers_of(entities.named("gate")), ElementsAre(3, 4));
    EXPECT_THAT(entities.find("relay").value().targets(), ElementsAre("gate", "GATE", "x"));
    EXPECT_THAT(numbers_of(entities.targets_of(entities.find("relay").value())), ElementsAre(3, 4));
    EXPECT_THAT(numbers_of(entities.targeting("gate")), ElementsAre(2));
    EXPECT_THAT(numbers_of(entities.targeting("relay")), ElementsAre(4));
    EXPECT_EQ(entities.numbered(4).value().name(), "Gate");
    EXPECT_THAT(entities.of_class("monster"), IsEmpty());
    EXPECT_FALSE(entities.find("") || entities.find("x") || entities.numbered(5));
}

TEST(Entities, ReadTheirOwnKeysAndThenTheirEntityDefs) {
    const bmap::Map map = map_with({
        {{"classname", "monster_ogre"}, {"Speed", " +1.5e1 fast"}, {"word", "inf"}, {"pair", "1 2"}},
        {{"classname", "Monster_Ogre"}, {"health", "7"}, {"sleeps", "0"}, {"size", ""}},
    });
    const loader::Entities entities(map);
    const loader::Entity plain = entities.numbered(2).value();
    const loader::Entity changed = entities.numbered(3).value();

    EXPECT_EQ(plain.number("HEALTH"), 200);
    EXPECT_THAT(plain.vector("size"), Optional(ElementsAre(32, 32, 56)));
    EXPECT_EQ(plain.number("speed"), 15);
    EXPECT_TRUE(plain.flag("sleeps"));
    EXPECT_FALSE(plain.text("absent") || plain.number("word") || plain.vector("pair") || plain.flag("absent"));
    EXPECT_EQ(changed.text("health"), "7");
    EXPECT_EQ(changed.text("size"), "");
    EXPECT_FALSE(changed.flag("sleeps"));
}

TEST(Entities, AFileHoldsEachUsedEntityDefOnceWithoutItsEditorKeys) {
    const bmap::Map map = map_with({{{"classname", "monster_ogre"}}, {{"classname", "MONSTER_OGRE"}}});

    ASSERT_EQ(map.entity_classes.size(), 1);
    EXPECT_EQ(map.text(map.entity_classes[0].name), "monster_ogre");
    EXPECT_EQ(map.entity_classes[0].keys.count, 4) << "its class, health, size and sleeps";
    EXPECT_EQ(map.strings.find("Bites"), std::string::npos);
}

}  // namespace
}  // namespace bspc::testing
