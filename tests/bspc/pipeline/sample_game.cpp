#include "bspc/pipeline/sample_game.hpp"

#include "bspc/support/outdoors.hpp"
#include "formats/image.hpp"
#include "formats/models/rig_files.hpp"

namespace bspc::testing {

std::string SampleMap::text() const {
    TestMap map = two_rooms();
    map.add_room({0, 600, 0}, {128, 728, 128}).add(box({pillar_x, 60, 0}, {pillar_x + 16, 76, 128}, kTrim));
    if (has_portal) {
        map.add(doorway_portal());
    }
    if (lights_the_closet) {
        map.add_light({64, 664, 64});
    }
    if (leaks) {
        map.add_light({0, 0, 999});
    }
    return map.add(prop({prop_x, 0, 0}, {{"model", "models/crate.obj"}, {"skin", skin}}))
        .add(prop({100, 40, 0}, {{"object", "barrel"}}))
        .add(TestEntity{{{"classname", "speaker"}, {"s_shader", "hum"}}, Vec3(-64, 0, 64)})
        .add(TestEntity{{{"classname", "monster"}}, Vec3(-64, 32, 8)})
        .add(TestEntity{{{"classname", "func_emitter"}, {"model", "smoke.prt"}}, Vec3(-64, -32, 8)})
        .text();
}

std::string plain_image(std::uint8_t red, std::uint32_t side) {
    return formats::write_png({side, side, std::vector(std::size_t{side} * side, formats::Rgba{red, 90, 200, 255})});
}

support::Files sample_files() {
    support::Files files{
        {"maps/a.map", SampleMap().text()},
        {"maps/a.script", "void main() { sys.cacheSoundShader(\"alarm\"); } // unused_sound"},
        {"maps/hills.map", outdoors(600, {{"scatter", "stones"}}).text()},
        {"materials/a.mtr",
         "wall { qer_editorimage textures/wall_ed\n diffusemap textures/wall }\n"
         "floor { { blend diffusemap\n map textures/floor\n rgb pulse[time] } }\n"
         "trim { diffusemap textures/trim\n bumpmap heightmap(textures/bumps, 2) }\n"
         "unused_material { diffusemap textures/unused_image }\n"},
        {"materials/props.mtr",
         "crate { diffusemap textures/crate }\nred { diffusemap textures/red }\n"
         "puff { { map textures/puff } }\nhide { diffusemap textures/hide }\n"},
        {"materials/tables.mtr", "table pulse { { 0, 1 } }\ntable unused_table { { 1 } }\n"},
        {"materials/unused.mtr", "unused_too { diffusemap textures/wall }\n"},
        {"skins/a.skin", "skin red { crate red }\nskin unused_skin { crate wall }\n"},
        {"sound/a.sndshd",
         "hum { sound/hum.wav }\ngrowl { sound/growl.wav }\nalarm { sound/alarm.wav }\n"
         "unused_sound { sound/unused.wav }\n"},
        {"def/a.def",
         "entityDef beast { \"snd_sight\" \"growl\" \"model\" \"beast_body\" }\n"
         "entityDef monster { \"inherit\" \"beast\" }\nmodel beast_body { mesh models/beast.md5mesh }\n"},
        {"def/a.object",
         "object barrel { model models/barrel.obj  lod 200 simplify 0.5  collision hull }\n"
         "object stone { model models/stone.obj }\n"},
        {"def/a.terrain",
         "terrain land { material floor  extent 1000 1000  heightMap textures/heights.png  height 0 to 50 }\n"
         "scatter stones { object stone  density 20  densityMap textures/density.png }\n"},
        {"particles/a.prt", "particle smoke { { count 4 material puff } }\n"},
        {"models/crate.obj", box_model({-8, -4, 0}, {8, 4, 32}, "crate")},
        {"models/barrel.obj", box_model({-8, -8, 0}, {8, 8, 24}, "trim")},
        {"models/stone.obj", box_model({-4, -4, 0}, {4, 4, 4}, "wall")},
        {"models/unused.obj", box_model({-4, -4, 0}, {4, 4, 4}, "wall")},
        {"models/beast.md5mesh", formats::replaced(formats::kArmMesh, "crate", "hide")},
    };
    for (const char* sample : {"hum.ogg", "growl.wav", "alarm.wav", "unused.wav"}) {
        files.emplace_back(std::string("sound/") + sample, sample);
    }
    for (const char* image : {"wall", "wall_ed", "floor", "trim", "bumps", "crate", "red", "puff", "hide", "heights",
                              "density", "unused_image"}) {
        files.emplace_back(std::string("textures/") + image + ".png",
                           plain_image(static_cast<std::uint8_t>(files.size() * 7)));
    }
    return files;
}

std::string contents_of(const std::string& compiled) {
    return bmap::write(bmap::read(compiled).map.value());
}

int misses_of(const std::string& report, const std::string& stage) {
    const std::vector<std::string> names = json_column(report, "/stages", "name");
    const std::string index = std::to_string(std::ranges::find(names, stage) - names.begin());
    return std::stoi(json_at(report, "/stages/" + index + "/counts/cache_misses"));
}

}  // namespace bspc::testing
