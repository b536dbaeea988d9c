#include "cli/declaration_json.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

#include "decl/text.hpp"
#include "project/json.hpp"

namespace bspc::cli {
namespace {

/// Spells an enum's values, given in order with a space after each. `-` stands for a number that has no value.
template <typename Enum>
std::string_view spell(Enum value, std::string_view names) {
    for (auto i = static_cast<int>(value); i > 0 && !names.empty(); --i) {
        names.remove_prefix(names.find(' ') + 1);
    }
    return names.substr(0, names.find(' '));
}

template <typename Enum>
Json spell(decl::Flags<Enum> flags, std::string_view names) {
    Json list = Json::array();
    for (std::uint64_t bits = flags.bits(); bits != 0; bits &= bits - 1) {
        list.push_back(spell(std::countr_zero(bits), names));
    }
    return list;
}

/// Writes the members of the declaration's types, each under its own name.
class Writer {
public:
    explicit Writer(const decl::Library& library) : library_(library) {}

    /// By way of its shortest digits, so that 0.1 is not 0.10000000149011612.
    static Json of(float value) {
        constexpr float kLargestWhole = 1e9F;
        if (!std::isfinite(value)) {
            return fmt::format("{}", value);
        }
        if (value == std::trunc(value) && std::abs(value) < kLargestWhole) {
            return static_cast<int>(value);
        }
        const std::string digits = fmt::format("{}", value);
        double widened = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), widened);
        return widened;
    }

    static Json of(const std::string& text) { return decl::to_utf8(text); }
    static Json of(const decl::Image& image) { return of(to_string(image)); }

    [[nodiscard]] Json of(const decl::Expression& expression) const {
        return expression.constant() ? of(*expression.constant()) : of(library_.to_string(expression));
    }

    [[nodiscard]] Json of(const decl::Property& property) const {
        Json json = Json::array({of(property.keyword)});
        for (const decl::Property::Argument& argument : property.arguments) {
            json.push_back(std::visit([this](const auto& value) { return this->of(value); }, argument));
        }
        return json;
    }

    [[nodiscard]] Json of(const decl::TextureTransform& transform) const {
        Json json = Json::array({spell(transform.kind, "translate scale center_scale shear rotate "), of(transform.s)});
        if (transform.kind != decl::TextureTransform::Kind::rotate) {
            json.push_back(of(transform.t));
        }
        return json;
    }

    static Json of(const decl::Texture& texture) {
        Json json;
        json["image"] = of(texture.image);
        json["layout"] = spell(texture.layout, "flat cube camera_cube quake_cube single_cube panorama ");
        json["wrap"] = spell(texture.wrap, "repeat clamp zero_clamp alpha_zero_clamp ");
        json["filter"] = spell(texture.filter, "mipmapped linear nearest ");
        json["high_quality"] = texture.high_quality;
        json["no_picmip"] = texture.no_picmip;
        return json;
    }

    [[nodiscard]] Json of(const decl::Program& program) const {
        Json json;
        json["vertex"] = of(program.vertex);
        json["fragment"] = of(program.fragment);
        json["parameters"] = json["maps"] = Json::object();
        for (const decl::Program::Parameter& parameter : program.parameters) {
            json["parameters"][std::to_string(parameter.index)] = list(parameter.value);
        }
        for (const decl::Program::Map& map : program.maps) {
            json["maps"][std::to_string(map.index)] = of(map.texture);
        }
        return json;
    }

    [[nodiscard]] Json of(const decl::Stage& stage) const {
        Json json;
        json["kind"] = to_string(stage.kind);
        json.update(of(stage.texture));
        json["blend"] = Json::array({to_string(stage.blend.source), to_string(stage.blend.destination)});
        json["condition"] = of(stage.condition);
        json["color"] = list(stage.color);
        json["alpha_test"] = maybe(stage.alpha_test);
        json["vertex_color"] = spell(stage.vertex_color, "ignore modulate inverse_modulate ");
        json["tex_gen"] = spell(stage.tex_gen,
                                "none normal reflect reflect2 skybox wobble_sky screen screen2 glass_warp "
                                "environment lightmap vector ");
        json["transforms"] = list(stage.transforms);
        json["polygon_offset"] = of(stage.polygon_offset);
        json["flags"] = spell(stage.flags,
                              "mask_red mask_green mask_blue mask_alpha mask_depth ignore_alpha_test "
                              "ignore_depth depth_write inverse_alpha_test generated implicit ");
        json["program"] = maybe(stage.program);
        json["properties"] = list(stage.properties);
        return json;
    }

    [[nodiscard]] Json of(const decl::Material& material) const {
        Json json;
        json["coverage"] = to_string(material.coverage);
        json["sort"] = of(material.sort);
        json["solid"] = material.solid();
        json["areaportal"] = material.areaportal();
        json["drawn"] = material.drawn();
        json["casts_shadow"] = material.casts_shadow();
        json["discrete"] = material.discrete();
        json["contents"] = content_names(material.contents.bits());
        json["flags"] = spell(material.flags,
                              "no_shadows no_self_shadow force_shadows no_overlays force_overlays no_fog no_portal_fog "
                              "unsmoothed_tangents suppress_in_subview portal_sky fog_light blend_light ambient_light "
                              "discrete no_fragment slick collision no_impact no_damage ladder no_steps null_normal "
                              "no_draw sky hint skip ");
        json["cull"] = spell(material.cull, "front_sided back_sided two_sided duplicated ");
        json["polygon_offset"] = maybe(material.polygon_offset);
        json["spectrum"] = material.spectrum;
        json["surface_type"] = of(material.surface_type);
        json["description"] = of(material.description);
        json["editor_image"] = of(material.editor_image);
        json["gui"] = maybe(material.gui);
        json["light_falloff"] = maybe(material.light_falloff);
        json["deforms"] = list(material.deforms);
        json["properties"] = list(material.properties);
        json["stages"] = list(material.stages);
        return json;
    }

    [[nodiscard]] Json of(const decl::Table& table) const {
        Json json;
        json["snap"] = table.snap;
        json["clamp"] = table.range != decl::TableRange::wrap;
        json["values"] = list(table.values);
        return json;
    }

    [[nodiscard]] Json of(const decl::SoundShader& sound) const {
        Json json;
        json["min_distance"] = of(sound.min_distance);
        json["max_distance"] = of(sound.max_distance);
        json["volume"] = of(sound.volume);
        json["leadin_volume"] = of(sound.leadin_volume);
        json["shakes"] = of(sound.shakes);
        json["min_samples"] = sound.min_samples;
        json["sound_class"] = sound.sound_class;
        json["flags"] = keywords_of(sound.flags);
        json["description"] = of(sound.description);
        json["alt_sound"] = of(sound.alt_sound);
        json["video_material"] = of(sound.video_material);
        json["samples"] = list(sound.samples);
        json["leadins"] = list(sound.leadins);
        return json;
    }

    static Json of(const decl::Skin::Remap& remap) { return Json::array({of(remap.from), of(remap.to)}); }

    [[nodiscard]] Json of(const decl::Skin& skin) const {
        Json json;
        json["models"] = list(skin.models);
        json["remaps"] = list(skin.remaps);
        return json;
    }

    static Json of(const decl::ObjectLod& lod) {
        Json json;
        json["distance"] = of(lod.distance);
        json["model"] = of(lod.model);
        json["fraction"] = of(lod.fraction);
        return json;
    }

    [[nodiscard]] Json of(const decl::Object& object) const {
        Json json;
        json["model"] = of(object.model);
        json["skin"] = of(object.skin);
        json["size"]["kind"] = spell(object.size.kind, "as_modelled box scale height max_height ");
        json["size"]["from"] = list(object.size.from);
        json["size"]["to"] = list(object.size.to);
        json["mobile"] = object.mobile;
        json["collision"] = spell(object.collision, "none box cylinder sphere hull mesh model ");
        json["collision_model"] = of(object.collision_model);
        json["lods"] = list(object.lods);
        json["cull_distance"] = maybe(object.cull_distance);
        json["normal_map_distance"] = maybe(object.normal_map_distance);
        json["up_axis"] = spell(object.up_axis, "as_format y z ");
        return json;
    }

    static Json of(const decl::Interval& interval) { return {of(interval.from), of(interval.to)}; }

    static Json of(const decl::Noise& noise) {
        Json json;
        json["kind"] = spell(noise.kind, "plain ridged ");
        json["wavelength"] = of(noise.wavelength);
        json["octaves"] = noise.octaves;
        json["gain"] = of(noise.gain);
        json["lacunarity"] = of(noise.lacunarity);
        return json;
    }

    [[nodiscard]] Json of(const decl::Pattern& pattern) const {
        return {{"image", of(pattern.image)}, {"noise", maybe(pattern.noise)}, {"seed", pattern.seed}};
    }

    [[nodiscard]] Json of(const decl::TerrainLayer& layer) const {
        return {{"material", of(layer.material)},
                {"texture_size", of(layer.texture_size)},
                {"slope", of(layer.slope)},
                {"slope_fade", of(layer.slope_fade)},
                {"height", of(layer.height)},
                {"height_fade", of(layer.height_fade)},
                {"pattern", of(layer.pattern)},
                {"threshold", maybe(layer.threshold)},
                {"threshold_fade", of(layer.threshold_fade)},
                {"on", layer.works ? Json(spell(*layer.works, "roads streets plots ")) : Json()},
                {"on_fade", of(layer.works_fade)}};
    }

    [[nodiscard]] Json of(const decl::Terrain& terrain) const {
        return {{"material", of(terrain.material)},   {"extent", list(terrain.extent)},
                {"cell", of(terrain.cell)},           {"texture_size", of(terrain.texture_size)},
                {"pattern", of(terrain.pattern)},     {"height", of(terrain.height)},
                {"max_error", of(terrain.max_error)}, {"layers", list(terrain.layers)},
                {"hole_map", of(terrain.hole_map)}};
    }

    static Json of(const decl::Scatter::Choice& choice) {
        return {{"object", of(choice.object)}, {"weight", of(choice.weight)}};
    }

    [[nodiscard]] Json of(const decl::Scatter& scatter) const {
        return {{"objects", list(scatter.objects)},
                {"density", of(scatter.density)},
                {"spacing", of(scatter.spacing)},
                {"pattern", of(scatter.pattern)},
                {"threshold", maybe(scatter.threshold)},
                {"slope", of(scatter.slope)},
                {"height", of(scatter.height)},
                {"yaw", of(scatter.yaw)},
                {"scale", of(scatter.scale)}};
    }

    [[nodiscard]] Json of(const decl::Road& road) const {
        return {{"width", of(road.width)},     {"gradient", of(road.gradient)},
                {"cell", maybe(road.cell)},    {"max_slope", of(road.max_slope)},
                {"height", of(road.height)},   {"slope_cost", of(road.slope_cost)},
                {"pattern", of(road.pattern)}, {"cost", of(road.cost)},
                {"reuse", of(road.reuse)},     {"bank", of(road.bank)}};
    }

    static Json of(const decl::Weighted& choice) { return {{"name", of(choice.name)}, {"weight", of(choice.weight)}}; }

    [[nodiscard]] Json of(const decl::Town& town) const {
        return {{"buildings", list(town.buildings)},
                {"houses", town.houses},
                {"street_width", of(town.street_width)},
                {"yard", of(town.yard)},
                {"setback", of(town.setback)},
                {"max_slope", of(town.max_slope)},
                {"radius", maybe(town.radius)},
                {"loops", of(town.loops)},
                {"seed", town.seed}};
    }

    [[nodiscard]] Json of(const decl::Sites& sites) const {
        return {{"towns", list(sites.towns)},       {"count", sites.count},
                {"spacing", of(sites.spacing)},     {"resources", list(sites.resources)},
                {"threshold", of(sites.threshold)}, {"slope", of(sites.slope)},
                {"height", of(sites.height)},       {"seed", sites.seed}};
    }

    [[nodiscard]] Json of(const decl::Agent& agent) const {
        return {{"radius", of(agent.radius)},
                {"height", of(agent.height)},
                {"step", of(agent.step)},
                {"slope", of(agent.slope)},
                {"clip", agent.clip == decl::Agent::Clip::player ? "player" : "monster"},
                {"cell", maybe(agent.cell)}};
    }

    [[nodiscard]] Json of(const decl::EntityDef& definition) const {
        Json json;
        json["parents"] = list(definition.parents);
        Json& keys = json["keys"];
        for (const decl::EntityDef::Pair& pair : definition.pairs) {
            keys[decl::to_utf8(pair.key)] = of(pair.value);
        }
        return json;
    }

    template <typename T>
    void add(Json& json, const decl::Lookup<T>& lookup) const {
        json["valid"] = lookup.status == decl::Status::declared;
        json.update(of(lookup.value));
    }

private:
    template <typename Range>
    [[nodiscard]] Json list(const Range& items) const {
        Json json = Json::array();
        for (const auto& item : items) {
            json.push_back(of(item));
        }
        return json;
    }

    template <typename T>
    [[nodiscard]] Json maybe(const std::optional<T>& value) const {
        return value ? of(*value) : Json();
    }

    const decl::Library& library_;
};

}  // namespace

std::string declaration_json(const decl::Library& library, const decl::Declaration& declaration) {
    Json json;
    json["type"] = to_string(declaration.type);
    json["name"] = decl::to_utf8(declaration.name);
    json["valid"] = declaration.loaded;
    json["file"] = decl::to_utf8(declaration.source->name());
    json["line"] = declaration.line;
    const Writer writer(library);
    switch (declaration.type) {
        case decl::DeclType::table:
            writer.add(json, library.table(declaration.name));
            break;
        case decl::DeclType::material:
            writer.add(json, library.material(declaration.name));
            break;
        case decl::DeclType::skin:
            writer.add(json, library.skin(declaration.name));
            break;
        case decl::DeclType::sound:
            writer.add(json, library.sound(declaration.name));
            break;
        case decl::DeclType::terrain:
            writer.add(json, library.terrain(declaration.name));
            break;
        case decl::DeclType::scatter:
            writer.add(json, library.scatter(declaration.name));
            break;
        case decl::DeclType::road:
            writer.add(json, library.road(declaration.name));
            break;
        case decl::DeclType::town:
            writer.add(json, library.town(declaration.name));
            break;
        case decl::DeclType::sites:
            writer.add(json, library.sites(declaration.name));
            break;
        case decl::DeclType::agent:
            writer.add(json, library.agent(declaration.name));
            break;
        case decl::DeclType::object:
            writer.add(json, library.object(declaration.name));
            break;
        case decl::DeclType::entity_def:
        case decl::DeclType::map_def:
            writer.add(json, library.entity_def(declaration.name, declaration.type));
            break;
        default:
            break;
    }
    return to_text(json);
}

std::vector<std::string_view> content_names(std::uint64_t contents) {
    constexpr std::string_view kNames =
        "solid opaque water player_clip monster_clip moveable_clip ik_clip blood - - - - trigger aas_solid "
        "aas_obstacle flashlight_trigger - - - - areaportal no_carve origin slime lava fog detail structural ladder ";
    std::vector<std::string_view> names;
    for (; contents != 0; contents &= contents - 1) {
        if (const std::string_view name = spell(std::countr_zero(contents), kNames); name.size() > 1) {
            names.push_back(name);
        }
    }
    return names;
}

}  // namespace bspc::cli
