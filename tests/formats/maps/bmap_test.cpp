#include "formats/bmap.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <functional>
#include <limits>
#include <random>
#include <sstream>

#include "bmap/records.hpp"
#include "formats/bmap_provenance.hpp"
#include "formats/bmap_textures.hpp"

namespace bmap {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Has a record in every section.
Map sample() {
    const auto program = [](std::uint32_t first, std::uint32_t count = 1) { return Program{{first, count}}; };
    Map map;
    map.strings = "wall" + std::string(200, ' ');
    map.nodes = {{{1, 0, 0, -8}, {1, -1}}, {{0, 1, 0, 0}, {-2, -3}}};
    map.leaves = {{-1, -1}, {0, 0}, {1, 1}};
    map.areas = {{{0, 1}, {0, 1}, {0, 1}}, {{1, 0}, {1, 1}, {1, 1}}};
    map.chunks = {{.area = 0, .clusters = {0, 1}, .visible = {0, 1}},
                  {.area = 1, .clusters = {1, 0}, .visible = {1, 2}}};
    map.visible_runs = {{0, 2}, {0, 1}, {1, 1}};
    map.chunk_clusters = {0};
    map.clusters = {{.indices = {0, 3}, .coarser = 1}, {.indices = {3, 3}, .distance = 64}};
    map.terrains = {{{0, 0, 8}, {4, 4}, {1, 1}, {0, 4}, {0, 1}, {0, 1}}};
    map.terrain_holes = {1};
    map.terrain_layers = {{0, 64}};
    map.terrain_tiles = {{0, 1, {0, 1}}};
    map.layer_shares = {{}};
    map.heights = {1, 2, 3, 4};
    map.areas[0].terrain = 0;
    map.area_portals = {0, 0};
    map.portals = {{0, 1, {0, 1, 0, 0}, {0, 3}}};
    map.portal_points = {{8, 0, 0}, {8, 0, 8}, {16, 0, 0}};
    map.meshes = {{{{0, 4}}, {1, 1}}};
    map.lods = {{0, 0}};
    map.shapes = {{.kind = Shape::Kind::mesh, .points = {0, 3}, .indices = {0, 3}}};
    map.shape_points = {{0, 0, 0}, {0, 8, 0}, {0, 0, 8}};
    map.shape_indices = {0, 1, 2};
    map.objects = {{.lods = {0, 1}, .shape = 0}};
    map.variants = {{}};
    map.pools = {{.instances = {0, 1}}, {.instances = {1, 0}}, {.instances = {1, 0}}};
    map.instances = {{}};
    map.reaches = {{0, 2}};
    map.reach_chunks = {0, 1};
    map.surfaces = {{0, {0, 3}, {0, 3}, {8, 0, 0}, {{{0, 0, 0}, {0, 8, 8}}}}};
    map.surfaces.push_back(map.surfaces[0]);
    map.vertices = {{{0, 0, 0}, {0, 0}, {1, 0, 0}}, {{0, 8, 0}, {1, 0}, {1, 0, 0}}, {{0, 0, 8}, {0, 0.5F}, {1, 0, 0}}};
    map.indices = {0, 1, 2, 1, 2, 0};
    map.materials = {{.name = {{0, 4}}, .sort = 2, .flags = 1ULL << 40U, .stages = {0, 1}, .properties = {0, 1}}};
    map.stages = {
        {.condition = program(0), .color = {program(1), program(2), program(3), program(4)}, .transforms = {0, 1}}};
    map.transforms = {{decl::TextureTransform::Kind::scale, program(5), program(6)}};
    map.properties = {{{{0, 1}}, {0, 1}}};
    map.arguments = {{{}, program(7, 2)}};
    map.instructions.assign(8, decl::Instruction::constant(1));
    map.instructions.push_back({decl::Opcode::table, 0});
    map.tables = {{{1, 2, 3}, decl::TableRange::clamp, true}};
    map.entities = {{{0, 1}, 0, -1}, {{1, 0}, 5, 0}};
    map.key_values = {{{{0, 2}}, {{2, 2}}}};
    map.lights = {{.entity = 1, .kind = Light::Kind::parallel, .beams = {0, 2}}};
    map.beams = {{0, -1, 1}, {1, 0, 0, {0, 1}}};
    map.beam_planes = {{0, -1, 0, 0}};
    map.textures = {{.name = {{0, 4}}, .width = 3, .height = 2, .levels = {0, 2}, .streamed_levels = 1}};
    append_level(map, store_level(std::string(24, 'a'), Compression::zlib));
    append_level(map, store_level("rgba", Compression::zlib));
    map.texture_needs = {{0, 0.5F, 0.25F}};
    map.chunks[0].texture_needs = {0, 1};
    map.chunks[1].texture_needs = {1, 0};
    map.mesh_textures = {{0, 0.01F}};
    map.meshes[0].textures = {0, 1};
    map.stages[0].texture = 0;
    map.collision = {.bodies = {{{0, 1}, {0, 1}}},
                     .volumes = {{1, {0, 1}, {0, 3}}},
                     .sides = {{{1, 0, 0, -8}, 0, {0, 1}}},
                     .corners = {{2, 0}},
                     .triangles = {{{0, 1, 2}, 0, 1}},
                     .points = map.portal_points,
                     .terrains = {{0, 1}},
                     .materials = {{{{0, 4}}}},
                     .layer_materials = {0}};
    return map;
}

std::vector<Section> sections_of(const Map& map) {
    std::uint32_t version = 0;
    return unpack(input_of(write(map)), version);
}

std::string error_of(const std::vector<Section>& sections) {
    return read(pack(sections, Compression::none)).error;
}

std::string version_1_file() {
    std::ostringstream stored;
    stored << std::ifstream(BSPC_VERSION_1_FILE, std::ios::binary).rdbuf();
    return stored.str();
}

/// As a later release might have it.
struct LaterLod : Lod {
    float fade = 0.5F;
    std::array<std::uint64_t, 128> more{};
};

auto added_fields_of(Is<LaterLod> auto& r) {
    return std::tie(r.fade, r.more);
}

/// A map whose schema has gained those fields and a section.
struct LaterMap {
    Map map;
    StoredTables tables;
    std::vector<LaterLod> lods;
    std::vector<Range> volumes;

    template <class Visit>
    void for_each(Visit& visit) {
        for_each_section(map, tables, [&](const char* tag, auto& array, auto... presence) {
            std::string_view(tag) == "LODS" ? visit(tag, lods) : visit(tag, array, presence...);
        });
        visit("VOLS", volumes, Presence::optional);
    }

    explicit LaterMap(const std::string& bytes) {
        std::uint32_t version = 0;
        SectionReader reader(unpack(input_of(bytes), version), bytes.size());
        for_each(reader);
        map.texels = reader.take(kTexelsTag).bytes;
        reader.finish();
    }

    std::string write() {
        std::vector<Section> sections;
        const SectionWriter writer(sections);
        for_each(writer);
        sections.push_back({.tag = kTexelsTag, .bytes = map.texels, .streamed = true});
        return pack(sections, Compression::none);
    }
};

TEST(Bmap, ReadsWhatItWrote) {
    for (const Compression compression : {Compression::none, Compression::zlib}) {
        const ReadResult file = read(write(sample(), compression));

        ASSERT_EQ(file.error, "");
        EXPECT_EQ(file.format_version, 1);
        EXPECT_EQ(file.map->text(file.map->materials[0].name), "wall");
        EXPECT_EQ(file.map->materials[0].flags, 1ULL << 40U);
        EXPECT_EQ(file.map->tables, sample().tables);
        EXPECT_TRUE(write(*file.map) == write(sample()));
    }
    EXPECT_LT(write(sample(), Compression::zlib).size(), write(sample()).size());
}

/// The file is never made again: every later reader must open it, and lose none of its fields.
TEST(Bmap, AStoredFileOfVersion1OpensWhole) {
    const std::string bytes = version_1_file();
    const ReadResult file = read(bytes);
    ASSERT_EQ(file.error, "");

    std::uint32_t version = 0;
    const std::vector<Section> now = sections_of(*file.map);
    for (const Section& old : unpack(input_of(bytes), version)) {
        if (old.tag == "PROV") {
            continue;
        }
        const Section& kept = now.at(std::ranges::find(now, old.tag, &Section::tag) - now.begin());
        ASSERT_EQ(kept.count, old.count) << old.tag;
        for (std::size_t record = 0; record < old.count; ++record) {
            EXPECT_EQ(kept.bytes.substr(record * kept.record_size, old.record_size),
                      old.bytes.substr(record * old.record_size, old.record_size))
                << old.tag;
        }
    }
    EXPECT_EQ(version, 1);
    EXPECT_EQ(read_provenance(bytes).value_or(Provenance{}).revision, "first");
    EXPECT_EQ(read_level(*file.map, 0, 1).bytes, "rgba");
}

TEST(Bmap, AStoredFileOfVersion1OpensInAReaderThatHasGainedASectionAndFields) {
    const Map today = read(version_1_file()).map.value();
    LaterMap later(version_1_file());

    ASSERT_EQ(later.lods.size(), today.lods.size());
    EXPECT_EQ(later.lods.at(0).distance, today.lods[0].distance);
    EXPECT_EQ(later.lods[0].fade, 0.5F);
    EXPECT_TRUE(later.volumes.empty());
    EXPECT_EQ(later.map.strings, today.strings);
    EXPECT_EQ(later.write().find("VOLS"), std::string::npos);

    later.lods[0].fade = 8;
    later.volumes = {{3, 4}};
    const LaterMap again(later.write());
    EXPECT_EQ(again.lods[0].fade, 8);
    EXPECT_EQ(again.volumes.at(0).count, 4);
    EXPECT_TRUE(write(read(later.write()).map.value()) == write(today)) << "today's reader passes over both";
}

TEST(Bmap, AReaderThatHasGainedFieldsStillTrustsNoSize) {
    const auto error_with = [](std::uint32_t record_size, std::uint32_t count, char byte = 0) -> std::string {
        std::vector<Section> sections = sections_of(sample());
        *std::ranges::find(sections, "LODS", &Section::tag) = {"LODS", true, record_size, count,
                                                               std::string(std::size_t{record_size} * count, byte)};
        try {
            return LaterMap(pack(sections, Compression::zlib)).lods.size() == count ? "" : "records are lost";
        } catch (const Damaged& damage) {
            return damage.what();
        }
    };

    EXPECT_EQ(error_with(8, 2), "");
    EXPECT_EQ(error_with(12, 2), "");
    EXPECT_THAT(error_with(12, 2, '\xff'), HasSubstr("not finite"));
    for (const std::uint32_t size : {4, 10, 20}) {
        EXPECT_THAT(error_with(size, 2), HasSubstr("too short")) << size;
    }
    EXPECT_THAT(error_with(0, 0xffff'ffff), HasSubstr("too short"));
    EXPECT_THAT(error_with(8, 300'000), HasSubstr("more than the limit")) << "2.4 MB would become 311 MB";
}

TEST(Bmap, TheLayoutIsWhatTheDocsSay) {
    std::string sizes;
    for (const Section& section : sections_of(sample())) {
        EXPECT_GT(section.bytes.size(), 0) << section.tag;
        sizes += section.tag + " " + std::to_string(section.record_size) + ", ";
    }
    EXPECT_EQ(
        sizes,
        "STRS 1, NODE 40, LEAF 8, AREA 32, APRT 4, PORT 48, PPNT 24, CHNK 104, VISI 8, CCLU 4, CLUS 44, "
        "SURF 72, VERT 36, INDX 2, TERR 72, HGTS 4, MESH 28, LODS 8, SHAP 48, SPNT 12, SIDX 4, OBJS 92, "
        "VARI 52, POOL 80, INST 60, RECH 8, RCHK 4, "
        "MATL 96, STAG 120, XFRM 20, PROP 16, ARGS 16, EXPR 8, TABL 16, TVAL 4, TEXR 40, TLEV 16, TLOD 12, MTEX 12, "
        "ENTS 80, KEYS 16, LITE 200, BEAM 20, BPLN 32, "
        "BODY 16, VOLU 20, VSID 44, VCOR 4, CTRI 20, CPNT 24, CTER 8, CMAT 24, "
        "CLAY 4, THOL 1, TLAY 8, TTIL 16, TSHA 12, TEXL 0, ");
    EXPECT_EQ(write(sample()).substr(0, 12), std::string("BMAP\r\n\x1a\n\1\0\0\0", 12));

    const auto numbers =
        std::apply([](auto... last) { return std::vector{static_cast<int>(last)...}; }, kLastEnumerators);
    EXPECT_THAT(numbers, ElementsAre(2, 3, 15, 10, 2, 11, 5, 3, 2, 4, 22, 2, 2, 1, 2, 4, 4, 1));
}

TEST(Bmap, RefusesWhatIsBeyondItsLimitsBeforeUnpackingIt) {
    std::vector<Section> sections = sections_of(sample());
    sections.resize(1024, {.tag = "MORE", .required = false});
    EXPECT_EQ(error_of(sections), "");

    sections.back() = {.tag = "HUGE", .required = false, .record_size = 1 << 20, .count = 300};
    EXPECT_THAT(error_of(sections), HasSubstr("limit of 256 MiB and 100 times its size"));

    sections.push_back(sections.front());
    EXPECT_EQ(error_of(sections), "it has 1025 sections; the limit is 1024");
}

TEST(Bmap, InstancesCannotShareAReachWithoutBound) {
    Map map = sample();
    map.instances.resize(1 << 12);
    map.pools = {{.instances = {0, 1 << 12}}, {.instances = {1 << 12, 0}}, {.instances = {1 << 12, 0}}};
    map.reach_chunks.resize((1 << 16) + 1);
    map.reaches = {{0, 1 << 16}};
    EXPECT_EQ(read(write(map)).error, "");
    ++map.reaches[0].count;
    EXPECT_THAT(read(write(map)).error, HasSubstr("more than the limit"));
}

TEST(Bmap, AnyChangedByteOrLengthIsRefused) {
    for (const Compression compression : {Compression::none, Compression::zlib}) {
        const std::string whole = write(sample(), compression);
        for (std::size_t at = 0; at < whole.size(); ++at) {
            std::string changed = whole;
            changed[at] = static_cast<char>(changed[at] ^ (1 << at % 8));
            EXPECT_NE(read(changed).error, "") << at;
            EXPECT_NE(read(whole.substr(0, at)).error, "") << at;
        }
        EXPECT_NE(read(whole + '\0').error, "");
    }
}

TEST(Bmap, ALaterVersionMayAddOptionalSectionsAndFields) {
    std::vector<Section> sections = sections_of(sample());
    Section& lights = *std::ranges::find(sections, "LITE", &Section::tag);
    lights.bytes += "more";
    lights.record_size += 4;
    sections.push_back({"NEXT", false, 3, 1, "abc"});
    EXPECT_TRUE(write(read(pack(sections, Compression::none)).map.value()) == write(sample()));

    sections.back().required = true;
    EXPECT_THAT(error_of(sections), HasSubstr("NEXT"));
    sections.resize(sections.size() - 2);
    EXPECT_THAT(error_of(sections), HasSubstr("is missing"));
}

TEST(Bmap, SoundChecksumsDoNotExcuseBadContents) {
    const std::vector<std::pair<const char*, std::function<void(Map&)>>> faults = {
        {"child", [](Map& map) { map.nodes[1].children[0] = 0; }},
        {"child", [](Map& map) { map.nodes[1].children[1] = std::numeric_limits<std::int32_t>::min(); }},
        {"not finite", [](Map& map) { map.vertices[0].position[0] = std::numeric_limits<float>::quiet_NaN(); }},
        {"enumerator", [](Map& map) { map.lights[0].kind = Light::Kind{3}; }},
        {"leaf", [](Map& map) { map.leaves[0].area = 2; }},
        {"leaf", [](Map& map) { map.leaves[1].chunk = 1; }},
        {"area's chunks", [](Map& map) { map.chunks[1].area = 0; }},
        {"order or range", [](Map& map) { map.visible_runs[0].count = 3; }},
        {"order or range", [](Map& map) { std::swap(map.visible_runs[1], map.visible_runs[2]); }},
        {"cluster that", [](Map& map) { map.chunk_clusters[0] = 2; }},
        {"only stands in", [](Map& map) { map.chunk_clusters[0] = 1; }},
        {"not a later one", [](Map& map) { map.clusters[1].coarser = 1; }},
        {"whole triangles", [](Map& map) { map.indices[5] = 3; }},
        {"fill its grid", [](Map& map) { map.terrains[0].cells[0] = 2; }},
        {"fill its grid", [](Map& map) { map.terrains[0].cell_size[1] = 0; }},
        {"holes do not fill", [](Map& map) { map.terrains[0].holes.first = 1; }},
        {"tiles do not fill", [](Map& map) { map.terrains[0].tiles.count = 2; }},
        {"tiles are out of place", [](Map& map) { map.terrain_tiles[0].terrain = 1; }},
        {"too many samples", [](Map& map) { map.terrain_tiles[0].samples_per_cell = 5; }},
        {"layers are out of place", [](Map& map) { map.terrain_tiles[0].shares.count = 0; }},
        {"names a layer", [](Map& map) { map.layer_shares[0].layer = 1; }},
        {"samples do not fill", [](Map& map) { map.layer_shares[0].samples.count = 1; }},
        {"terrain names a material", [](Map& map) { map.terrain_layers[0].material = 99; }},
        {"less than a unit", [](Map& map) { map.terrain_layers[0].texture_size = 0; }},
        {"each layer of terrain", [](Map& map) { map.collision.layer_materials[0] = 1; }},
        {"names a tile", [](Map& map) { map.surfaces[0].tile = 1; }},
        {"names a terrain", [](Map& map) { map.areas[1].terrain = 1; }},
        {"a beam's", [](Map& map) { map.beams[0].descendants = 2; }},
        {"a beam's", [](Map& map) { map.beams[1].portal = 1; }},
        {"whole triangles", [](Map& map) { map.clusters[0].indices.count = 2; }},
        {"two areas", [](Map& map) { map.portals[0].back_area = 0; }},
        {"vertices", [](Map& map) { map.surfaces[0].vertices = {0xFFFFFFFF, 3}; }},
        {"vertex outside", [](Map& map) { map.indices[2] = 3; }},
        {"string", [](Map& map) { map.key_values[0].value.count = 999; }},
        {"malformed", [](Map& map) { map.instructions[8].operand = 1; }},
        {"malformed", [](Map& map) { map.instructions[0].opcode = decl::Opcode::add; }},
        {"an object or", [](Map& map) { map.entities[1].object = 1; }},
        {"child of two", [](Map& map) { map.nodes[0].children[1] = 1; }},
        {"vertex outside", [](Map& map) { map.surfaces[1].vertices.count = 2; }},
        {"levels of detail", [](Map& map) { map.objects[0].lods.count = 0; }},
        {"a shape's", [](Map& map) { map.shape_indices[2] = 3; }},
        {"a pool for each", [](Map& map) { map.pools.pop_back(); }},
        {"a variant or", [](Map& map) { map.instances[0].reach = 1; }},
        {"reaches a chunk", [](Map& map) { map.reach_chunks[1] = 2; }},
        {"texture's size", [](Map& map) { map.textures[0].width = 1U << 20U; }},
        {"texture's size", [](Map& map) { map.textures[0].faces = 6; }},
        {"texture's levels", [](Map& map) { map.textures[0].width = 4; }},
        {"texture's levels", [](Map& map) { map.textures[0].streamed_levels = 2; }},
        {"level's bytes", [](Map& map) { map.texture_levels[1].offset = 0; }},
        {"level's bytes", [](Map& map) { map.texels += "more"; }},
        {"fails its checksum", [](Map& map) { map.texels.back() = 'b'; }},
        {"does not decompress", [](Map& map) { map.textures[0].height = 3; }},
        {"names a texture", [](Map& map) { map.stages[0].texture = 1; }},
        {"names a texture", [](Map& map) { map.materials[0].falloff_texture = -2; }},
        {"names a texture", [](Map& map) { map.texture_needs[0].texture = 1; }},
        {"names a texture", [](Map& map) { map.mesh_textures[0].texture = 1; }},
    };
    for (const auto& [message, plant] : faults) {
        Map map = sample();
        plant(map);
        EXPECT_THAT(read(write(map)).error, HasSubstr(message));
    }
}

/// Under the sanitizers, this also shows that checking reads nothing out of bounds.
TEST(Bmap, RandomDamageUnderSoundChecksumsGivesAnErrorOrAMapThatReadsBack) {
    std::mt19937 random(1);
    const std::vector<Section> sound = sections_of(sample());
    for (int trial = 0; trial < 3000; ++trial) {
        std::vector<Section> sections = sound;
        std::string& bytes = sections[random() % sections.size()].bytes;
        bytes[random() % bytes.size()] = static_cast<char>(random() % 2 == 0 ? random() : random() % 4);
        const ReadResult file = read(pack(sections, Compression::none));

        ASSERT_NE(file.map.has_value(), !file.error.empty());
        ASSERT_TRUE(!file.map || read(write(*file.map)).map);
    }
}

}  // namespace
}  // namespace bmap
