// When light is baked, and what the commands and the reader make of it.

#include "bspc/cache.hpp"
#include "bspc/ledger.hpp"
#include "bspc/lighting/baking/baked_world.hpp"
#include "support/json.hpp"

namespace bspc::testing {
namespace {

using support::GameFolder;
using support::json_at;
using ::testing::HasSubstr;

std::string lit_room(const Keys& world_keys = {}, const std::string& others = "") {
    return quake_map(TestMap().add_room({-128, -128, 0}, {128, 128, 160}).add(box({20, 20, 0}, {50, 70, 40})),
                     world_keys, quake_lamp({}) + others);
}

/// What `info` says of the quality, after a compile with these options.
std::string quality_of(const support::Files& files, std::vector<std::string> options = {}) {
    const GameFolder game(files);
    options.insert(options.end(), {"maps/a.map", "--no-cache"});
    EXPECT_EQ(game.run(options).status, 0);
    const std::string info = game.run({"info", "maps/a.bmap", "--json"}).out;
    return json_at(info, "/baked_light") == "null" ? "none" : json_at(info, "/baked_light/quality");
}

TEST(LightStage, TheOptionBeatsWorldspawnWhichBeatsTheConfigurationWhichBeatsTheGame) {
    const std::pair<std::string, std::string> never{"bspc.cfg", "light = none"};
    EXPECT_THAT(quality_of({{"maps/a.map", lit_room()}}), HasSubstr("fast"));
    EXPECT_EQ(quality_of({{"maps/a.map", lit_room()}, never}), "none");
    EXPECT_THAT(quality_of({{"maps/a.map", lit_room({{"baked_light", "full"}})}, never}), HasSubstr("full"));
    EXPECT_EQ(quality_of({{"maps/a.map", lit_room({{"baked_light", "full"}})}}, {"--light", "none"}), "none");
    EXPECT_EQ(quality_of({{"maps/a.map", quake_map(hall(), {}, "")}}), "none");
    EXPECT_EQ(quality_of({{"maps/a.map", one_room().text()}}), "none");
    EXPECT_THAT(quality_of({{"maps/a.map", one_room().set_world_key("baked_light", "fast").text()}}),
                HasSubstr("fast"));
}

TEST(LightStage, AProcIsMadeWithoutIt) {
    decl::Diagnostics diagnostics;
    const CompileResult result = bspc::compile(
        parse(lit_room()), test_library(), {.emit_bmap = false, .emit_proc = true, .light = Baking::full}, diagnostics);
    EXPECT_EQ(std::ranges::count(result.stages, "light", &StageReport::name), 0);
}

TEST(LightStage, TheBytesAreTheSameOnAnyNumberOfThreadsAndFromTheCache) {
    const GameFolder game{{"maps/a.map", lit_room()}};
    const auto bytes = [&](const std::string& option) {
        EXPECT_EQ(game.run({"maps/a.map", option, "--report=r.json"}).status, 0);
        return game.read("maps/a.bmap");
    };
    const std::string first = bytes("--cache-dir=cache");
    EXPECT_TRUE(bytes("--cache-dir=cache") == first);
    for (const char* threads : {"1", "3", "8"}) {
        game.write("bspc.cfg", fmt::format("threads = {}", threads));
        EXPECT_TRUE(bytes("--no-cache") == first) << threads;
    }
}

TEST(LightStage, ItReportsProgressAndCanBeStoppedAndIsNotRepeatedForAMovedMonster) {
    const GameFolder folder;
    Cache cache(folder.path(), std::uint64_t{1} << 30);
    std::vector<double> shares;
    const auto compile_with = [&](const char* monster, bool goes_on) {
        shares.clear();
        decl::Diagnostics diagnostics;
        const auto on_baking = [&](double share) {
            shares.push_back(share);
            return goes_on || share < 0.2;
        };
        return bspc::compile(parse(lit_room({}, entity("monster_dog", keys_text({{"origin", monster}})))),
                             test_library(), {.cache = &cache, .on_baking = on_baking}, diagnostics);
    };
    const CompileResult stopped = compile_with("0 0 24", false);
    EXPECT_TRUE(stopped.succeeded && stopped.lacks_light);
    EXPECT_EQ(bmap::bake_of(bmap::read(stopped.bmap).map.value()), nullptr);

    EXPECT_FALSE(compile_with("0 0 24", true).lacks_light);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_GT(shares.back(), 0.85);
    EXPECT_FALSE(compile_with("-50 0 24", false).lacks_light);
    EXPECT_THAT(shares, ::testing::IsEmpty());
}

TEST(LightStage, AFileWhoseBakeWasStoppedIsStale) {
    const GameFolder game{{"maps/a.map", lit_room()}};
    decl::Diagnostics diagnostics;
    const formats::GameFiles files(std::array{game.path()}, diagnostics);
    Ledger ledger(files, decl::dialect(decl::DialectId::native), "", diagnostics);
    ledger.begin({"maps/a.map", hash_of(lit_room())});
    const CompileOptions stopping{
        .files = &ledger.files(), .ledger = &ledger, .on_baking = [](double) { return false; }};
    game.write("maps/a.bmap", bspc::compile(parse(lit_room()), ledger.library(), stopping, diagnostics).bmap);
    EXPECT_THAT(game.run({"info", "maps/a.bmap"}).out, HasSubstr("It is stale:\n  unfinished: baked light\n"));

    ASSERT_EQ(game.run({"maps/a.map"}).status, 0);
    EXPECT_THAT(game.run({"info", "maps/a.bmap"}).out, HasSubstr("It is up to date."));
}

TEST(LightStage, QueryAnswersOrSaysWhyItCannotAndVerifyPasses) {
    const GameFolder game{{"maps/a.map", lit_room()}};
    ASSERT_EQ(game.run({"maps/a.map", "--no-cache"}).status, 0);
    const auto ask = [&](const char* line) { return game.run({"query", "maps/a.bmap"}, line).out; };
    EXPECT_NEAR(std::stod(json_at(ask("light 0 0 0.5 0 0 9"), "/direct/0")), 172.0 / 255, 0.01);
    EXPECT_GT(std::stod(json_at(ask("light -60 0 80 1 0 0"), "/bounced/2")), 0);
    EXPECT_EQ(ask("light 0 0 1e300 0 0 1"), "{\"direct\":[0,0,0],\"bounced\":[0,0,0]}\n");
    EXPECT_THAT(ask("light 0 0 0 0 0 0"), HasSubstr("the normal has no direction"));
    EXPECT_THAT(ask("light 0 0 0"), HasSubstr("expected six numbers"));
    EXPECT_EQ(game.run({"verify", "maps/a.bmap", "--rays=100"}).status, 0);

    ASSERT_EQ(game.run({"maps/a.map", "--no-cache", "--light=none"}).status, 0);
    EXPECT_THAT(ask("light 0 0 0.5 0 0 1"), HasSubstr("holds no baked light"));
    EXPECT_THAT(game.run({"info", "maps/a.bmap"}).out, HasSubstr("holds no baked light"));
}

TEST(LightStage, AbsurdKeysGiveAFileThatLoads) {
    for (const char* value : {"1e300 -1e300 1e300", "-1e30", "1e-30 1e-30 1e-30", "words"}) {
        std::string lamps;
        for (const char* key : {"light", "wait", "delay", "_color", "mangle", "_deviance", "_falloff", "_cone"}) {
            lamps += quake_lamp({{key, value}});
        }
        const Keys keys{{"_sunlight", value},      {"_sun_mangle", value}, {"_dist", value},
                        {"lightmap_texel", value}, {"_dirt", "1"},         {"_dirtgain", value}};
        EXPECT_TRUE(std::isfinite(BakedWorld(lit_room(keys, lamps), test_library()).total({0, 0, 0}))) << value;
    }
}

TEST(BakedLightFile, TheReaderRefusesWhatIsOutOfRange) {
    const bmap::Map sound =
        BakedWorld(lit_room({}, quake_lamp({{"style", "1"}, {"origin", "0 0 32"}})), test_library()).map();
    using Damage = void (*)(bmap::BakedLight&);
    const std::initializer_list<Damage> damages{
        [](bmap::BakedLight& light) { light.bakes.clear(); },
        [](bmap::BakedLight& light) { light.bakes[0].height += 4; },
        [](bmap::BakedLight& light) { light.bakes[0].probe_nodes[1] = 0; },
        [](bmap::BakedLight& light) { light.bakes[0].probe_spacing = 0; },
        [](bmap::BakedLight& light) { light.coordinates.pop_back(); },
        [](bmap::BakedLight& light) { light.coordinates[0][1] = 2; },
        [](bmap::BakedLight& light) { light.bounced.pop_back(); },
        [](bmap::BakedLight& light) { light.live.push_back(0); },
        [](bmap::BakedLight& light) { light.directions.clear(); },
        [](bmap::BakedLight& light) { light.probes.back().node = 1 << 30; },
        [](bmap::BakedLight& light) { light.probes.assign(100, light.probes[0]); },
        [](bmap::BakedLight& light) { light.styles.clear(); },
        [](bmap::BakedLight& light) { light.styles[0].pattern = {{1 << 30, 1}}; },
        [](bmap::BakedLight& light) { light.styled_texels.back().texel = 1 << 30; },
        [](bmap::BakedLight& light) { light.styled_texels[1] = light.styled_texels[0]; },
        [](bmap::BakedLight& light) { light.styled_probes.back().probe = 1 << 30; },
    };
    for (const Damage& damage : damages) {
        bmap::Map map = sound;
        damage(map.baked_light);
        EXPECT_FALSE(bmap::read(bmap::write(map)).map) << &damage - damages.begin();
    }
}

TEST(BakedLightFile, PackedLightKeepsNineBitsAtAnyBrightness) {
    for (const float light : {0.001F, 0.3F, 0.9995F, 1.0F, 77.7F, 60000.0F}) {
        const bmap::Rgb read = bmap::unpack_light(bmap::pack_light({light, light / 2, -1}));
        EXPECT_NEAR(read[0], light, light / 256);
        EXPECT_NEAR(read[1], light / 2, light / 256);
        EXPECT_EQ(read[2], 0);
    }
    // As the specification of GL_RGB9_E5 gives it.
    EXPECT_EQ(bmap::pack_light({1, 0, 0}), 256U | 16U << 27);
}

}  // namespace
}  // namespace bspc::testing
