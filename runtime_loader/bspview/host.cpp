#include "bspview/host.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "decl/text.hpp"
#include "loader/mover.hpp"

namespace bspview {
namespace calls {
namespace {

using bmap::contents_of;
using decl::Content;

static_assert(BSPVIEW_SOLID == loader::kSolid && BSPVIEW_TRIGGER == loader::kTrigger &&
              BSPVIEW_LADDER == loader::kLadder && BSPVIEW_WATER == contents_of(Content::water) &&
              BSPVIEW_SLIME == contents_of(Content::slime) && BSPVIEW_LAVA == contents_of(Content::lava) &&
              BSPVIEW_PLAYER_CLIP == contents_of(Content::player_clip) &&
              BSPVIEW_MONSTER_CLIP == contents_of(Content::monster_clip));

// From the module's values to the loader's. Each throws for a value that the loader must not be given.

double checked(double number) {
    if (std::isnan(number) || std::abs(number) > loader::kFurthestQuery) {
        throw std::invalid_argument("a number is NaN, or beyond a billion");
    }
    return number;
}

double checked_size(double number) {
    if (checked(number) < 0) {
        throw std::invalid_argument("a size or a time is negative");
    }
    return number;
}

template <class Pointed>
Pointed* checked(Pointed* pointer) {
    if (pointer == nullptr) {
        throw std::invalid_argument("a pointer is NULL");
    }
    return pointer;
}

bmap::Point from_c(const BspviewVector& vector) {
    return {checked(vector.x), checked(vector.y), checked(vector.z)};
}

bmap::Placement from_c(const BspviewPlacement& placement) {
    const auto axis = [](const BspviewVector& vector) {
        const auto [x, y, z] = from_c(vector);
        if (x == 0 && y == 0 && z == 0) {
            throw std::invalid_argument("an axis of the placement has no length");
        }
        return bmap::Vector{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    };
    return {from_c(placement.origin), {axis(placement.forward), axis(placement.left), axis(placement.up)}};
}

// An instance's index is stored plus one, so that 0 is none.
loader::InstanceId id_of(BspviewInstance instance) {
    return {static_cast<std::uint32_t>(instance) - 1, static_cast<std::uint32_t>(instance >> 32U)};
}

loader::InstanceId existing(const Host& host, BspviewInstance instance) {
    try {
        std::ignore = host.world.object_of(id_of(instance));
    } catch (const std::out_of_range&) {
        throw std::invalid_argument(instance == 0 ? "the instance is 0" : "the instance does not exist");
    }
    return id_of(instance);
}

loader::Mover mover_of(const BspviewShape& shape) {
    const auto [x, y, z] = shape.half_size;
    return {.shape = {{checked_size(x), checked_size(y), checked_size(z)}, checked_size(shape.radius)},
            .filter = {shape.mask, shape.ignored != 0 ? std::optional(id_of(shape.ignored)) : std::nullopt}};
}

loader::Entity entity_of(const Host& host, BspviewEntity number) {
    if (const std::optional<loader::Entity> entity = host.entities.numbered(static_cast<std::uint32_t>(number))) {
        return *entity;
    }
    throw std::invalid_argument(fmt::format("the compiled map has no entity {}", number));
}

std::uint32_t checked_portal(const Host& host, std::uint32_t portal) {
    if (const std::size_t count = host.world.map().portals.size(); portal >= count) {
        throw std::invalid_argument(fmt::format("there is no portal {}: the map has {}, from 0", portal, count));
    }
    return portal;
}

const loader::Collision& collision_of(const Host& host) {
    if (host.world.collision() == nullptr) {
        throw std::runtime_error("the map holds no collision; compile it again");
    }
    return *host.world.collision();
}

bmap::Vector color_of(BspviewColor color) {
    const auto part = [&](unsigned shift) { return static_cast<float>(color >> shift & 255U) / 255; };
    return {part(16), part(8), part(0)};
}

// From the loader's values to the module's.

template <class Number>
BspviewVector to_c(const std::array<Number, 3>& vector) {
    return {vector[0], vector[1], vector[2]};
}

BspviewPlacement to_c(const bmap::Placement& placement) {
    return {to_c(placement.origin), to_c(placement.axes[0]), to_c(placement.axes[1]), to_c(placement.axes[2])};
}

BspviewInstance to_c(loader::InstanceId id) {
    return BspviewInstance{id.generation} << 32U | (id.index + 1);
}

const char* to_c(Host& host, std::string_view text) {
    const auto found = host.texts.find(text);
    return (found != host.texts.end() ? found : host.texts.emplace(text).first)->c_str();
}

BspviewEntity next_among(std::span<const loader::Entity> entities, BspviewEntity after) {
    const auto number_of = [](const loader::Entity& each) { return static_cast<BspviewEntity>(each.record().number); };
    const auto next = std::ranges::upper_bound(entities, after, {}, number_of);
    return next != entities.end() ? number_of(*next) : 0;
}

// The functions of BspviewHost, in its order.

BspviewEntity next_of_class(Host& host, const char* classname, BspviewEntity after) {
    return next_among(host.entities.of_class(checked(classname)), after);
}

BspviewEntity next_named(Host& host, const char* name, BspviewEntity after) {
    return next_among(host.entities.named(checked(name)), after);
}

const char* entity_text(Host& host, BspviewEntity entity, const char* key) {
    return to_c(host, entity_of(host, entity).text(checked(key)).value_or(""));
}

double entity_number(Host& host, BspviewEntity entity, const char* key, double fallback) {
    return entity_of(host, entity).number(checked(key)).value_or(fallback);
}

BspviewVector entity_vector(Host& host, BspviewEntity entity, const char* key, BspviewVector fallback) {
    const std::optional<bmap::Point> vector = entity_of(host, entity).vector(checked(key));
    return vector ? to_c(*vector) : fallback;
}

BspviewPlacement entity_placement(Host& host, BspviewEntity entity) {
    return to_c(entity_of(host, entity).record().placement);
}

BspviewInstance entity_instance(Host& host, BspviewEntity entity) {
    const std::int32_t index = entity_of(host, entity).record().instance;
    return index < 0 ? 0 : to_c(loader::InstanceId{static_cast<std::uint32_t>(index)});
}

std::int32_t area_at(Host& host, BspviewVector point) {
    return host.world.locate(from_c(point)).area;
}

std::size_t portals_in(Host& host, BspviewBox box, std::uint32_t* portals, std::size_t capacity) {
    const std::vector<std::uint32_t> found = host.world.portals_in(from_c(box.low), from_c(box.high));
    for (std::size_t i = 0; i < std::min(found.size(), capacity); ++i) {
        checked(portals)[i] = found[i];
    }
    return found.size();
}

bool is_portal_open(Host& host, std::uint32_t portal) {
    return host.world.is_open(checked_portal(host, portal));
}

void set_portal_open(Host& host, std::uint32_t portal, bool is_open) {
    host.portals_before.try_emplace(portal, is_portal_open(host, portal));
    host.world.set_open(portal, is_open);
}

BspviewTrace trace(Host& host, BspviewVector from, BspviewVector to, BspviewShape shape) {
    const loader::Mover mover = mover_of(shape);
    const loader::Trace found = collision_of(host).trace(from_c(from), from_c(to), mover.shape, mover.filter);
    const bmap::Map& map = host.world.map();
    return {.fraction = found.fraction,
            .end = to_c(found.end),
            .start_solid = found.start_solid,
            .normal = to_c(found.normal),
            .contents = found.contents,
            .material = found.hit() ? to_c(host, map.text(map.collision.materials.at(found.material).name)) : "",
            .entity = found.entity,
            .instance = found.instance ? to_c(*found.instance) : 0};
}

std::uint32_t contents_at(Host& host, BspviewVector point) {
    return collision_of(host).contents(from_c(point));
}

std::size_t overlapping(Host& host, BspviewBox box, std::uint32_t mask, BspviewOverlap* found, std::size_t capacity) {
    std::vector<loader::Overlap> overlaps(capacity);
    const std::size_t count = collision_of(host).overlapping(from_c(box.low), from_c(box.high), mask, overlaps);
    for (std::size_t i = 0; i < std::min(count, capacity); ++i) {
        checked(found)[i] = {overlaps[i].entity, to_c(overlaps[i].instance)};
    }
    return count;
}

void move_character(Host& host, BspviewCharacter* character, double seconds) {
    loader::Mover mover = mover_of(checked(character)->shape);
    mover.step_height = checked_size(character->step_height);
    mover.gravity = checked(character->gravity);
    const loader::Motion motion = loader::advance(
        collision_of(host), mover, {from_c(character->position), from_c(character->velocity)}, checked_size(seconds));
    character->position = to_c(motion.position);
    character->velocity = to_c(motion.velocity);
    character->is_on_floor = motion.floor.has_value();
    character->is_stuck = motion.is_stuck;
}

BspviewPath find_path(Host& host, const char* agent, BspviewVector from, BspviewVector to) {
    auto known = host.agents.find(checked(agent));
    if (known == host.agents.end()) {
        auto [mesh, error] = navigation::open(host.world.map(), agent);
        if (!mesh) {
            throw std::runtime_error(error);
        }
        for (const std::uint32_t door : host.closed_doors) {
            mesh->set_open(door, false);
        }
        known = host.agents.try_emplace(agent, std::move(*mesh)).first;
    }
    const navigation::Path path = known->second.finder.find_path(from_c(from), from_c(to));
    host.path.resize(path.points.size());
    std::ranges::transform(path.points, host.path.begin(), to_c<double>);
    return {host.path.data(), host.path.size(), static_cast<bool>(path)};
}

void set_door_open(Host& host, BspviewEntity door, bool is_open) {
    const std::uint32_t number = entity_of(host, door).record().number;
    if (is_open) {
        host.closed_doors.erase(number);
    } else {
        host.closed_doors.insert(number);
    }
    for (auto& [name, agent] : host.agents) {
        agent.mesh.set_open(number, is_open);
    }
}

BspviewInstance add_instance(Host& host, const char* object, BspviewPlacement placement, const float* parameters) {
    const std::optional<std::uint32_t> index = host.world.find_object(decl::to_lower(checked(object)));
    if (!index) {
        throw std::invalid_argument(
            fmt::format("the map holds no object '{}'; name it in the worldspawn's bake_objects", object));
    }
    bmap::Parameters given{1, 1, 1, 1};
    for (std::size_t i = 0; parameters != nullptr && i < given.size(); ++i) {
        given[i] = static_cast<float>(checked(double{parameters[i]}));
    }
    return to_c(host.world.add(*index, from_c(placement), given));
}

void move_instance(Host& host, BspviewInstance instance, BspviewPlacement placement) {
    host.world.move(existing(host, instance), from_c(placement));
}

void remove_instance(Host& host, BspviewInstance instance) {
    host.world.remove(existing(host, instance));
}

BspviewPlacement instance_placement(Host& host, BspviewInstance instance) {
    return to_c(host.world.placement_of(existing(host, instance)));
}

BspviewBox instance_bounds(Host& host, BspviewInstance instance) {
    const loader::InstanceId id = existing(host, instance);
    const bmap::PlacedBox box(host.world.map().objects[host.world.object_of(id)].bounds, host.world.placement_of(id));
    const auto [x, y, z] = box.centre;
    const auto [width, depth, height] = box.half_size();
    return {{x - width, y - depth, z - height}, {x + width, y + depth, z + height}};
}

void play_clip(Host& host, BspviewInstance instance, const char* clip, double fade, bool loops) {
    host.world.play(existing(host, instance), checked(clip), host.time, static_cast<float>(checked_size(fade)), loops);
}

void set_pose(Host& host, BspviewInstance instance, BspviewClipTime first, BspviewClipTime second, double blend) {
    const loader::InstanceId id = existing(host, instance);
    const auto held = [&](const BspviewClipTime& moment) {
        return loader::Playback{.clip = host.world.skeleton_of(id).clip(checked(moment.clip)),
                                .position = checked(moment.seconds),
                                .rate = 0};
    };
    host.world.set_animation(id, {held(first), held(second), static_cast<float>(checked(blend))});
}

double clip_seconds(Host& host, BspviewInstance instance, const char* clip) {
    const loader::Skeleton skeleton = host.world.skeleton_of(existing(host, instance));
    return skeleton.clips()[skeleton.clip(checked(clip))].duration;
}

BspviewPlacement joint_placement(Host& host, BspviewInstance instance, const char* joint) {
    return to_c(host.world.joint_placement(existing(host, instance), checked(joint), host.time));
}

BspviewCamera get_camera(Host& host) {
    const Camera& own = host.camera;
    return {to_c(own.position), own.yaw, own.pitch};
}

void set_camera(Host& host, BspviewCamera wanted) {
    Camera turned{from_c(wanted.position)};
    turned.turn(checked(wanted.yaw), checked(wanted.pitch));
    host.camera = turned;
    host.has_set_camera = true;
}

void draw_line(Host& host, BspviewVector from, BspviewVector to, BspviewColor color) {
    host.lines.push_back({from_c(from), from_c(to), color_of(color)});
}

void draw_box(Host& host, BspviewBox box, BspviewColor color) {
    const std::array ends{from_c(box.low), from_c(box.high)};
    const auto corner = [&](unsigned bits) {
        return bmap::Point{ends[bits & 1U][0], ends[bits >> 1U & 1U][1], ends[bits >> 2U][2]};
    };
    for (unsigned bits = 0; bits < 8; ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((bits & axis) == 0) {
                host.lines.push_back({corner(bits), corner(bits | axis), color_of(color)});
            }
        }
    }
}

void draw_text(Host& host, BspviewVector place, const char* text) {
    host.labels.emplace_back(from_c(place), checked(text));
}

void say(Host& host, const char* text) {
    host.messages.push_back({decl::to_utf8(checked(text))});
}

void fail(Host& host, const char* text) {
    host.report(checked(text));
}

template <std::size_t size>
struct Name {
    constexpr Name(const char (&text)[size]) { std::ranges::copy(text, letters.begin()); }

    std::array<char, size> letters{};
};

/// The function as the module calls it. No exception may cross into C, so one becomes a message.
template <Name name, auto function, class Result, class... Arguments>
Result guarded(const BspviewHost* table, Arguments... arguments) {
    // The table is a part of a Host, and only the module is to leave it unchanged.
    Host& host = const_cast<Host&>(static_cast<const Host&>(*table));
    try {
        return function(host, arguments...);
    } catch (const std::exception& error) {
        host.report(fmt::format("in the module's call of {}: {}", name.letters.data(), error.what()));
    }
    if constexpr (std::is_same_v<Result, const char*>) {
        return "";
    } else if constexpr (std::is_same_v<Result, BspviewTrace>) {
        return {.material = ""};
    } else {
        return Result();
    }
}

#define BSPVIEW_CALL(name) .name = guarded<#name, name>

constexpr BspviewHost kTable{
    BSPVIEW_CALL(next_of_class),
    BSPVIEW_CALL(next_named),
    BSPVIEW_CALL(entity_text),
    BSPVIEW_CALL(entity_number),
    BSPVIEW_CALL(entity_vector),
    BSPVIEW_CALL(entity_placement),
    BSPVIEW_CALL(entity_instance),
    BSPVIEW_CALL(area_at),
    BSPVIEW_CALL(portals_in),
    BSPVIEW_CALL(is_portal_open),
    BSPVIEW_CALL(set_portal_open),
    BSPVIEW_CALL(trace),
    BSPVIEW_CALL(contents_at),
    BSPVIEW_CALL(overlapping),
    BSPVIEW_CALL(move_character),
    BSPVIEW_CALL(find_path),
    BSPVIEW_CALL(set_door_open),
    BSPVIEW_CALL(add_instance),
    BSPVIEW_CALL(move_instance),
    BSPVIEW_CALL(remove_instance),
    BSPVIEW_CALL(instance_placement),
    BSPVIEW_CALL(instance_bounds),
    BSPVIEW_CALL(play_clip),
    BSPVIEW_CALL(set_pose),
    BSPVIEW_CALL(clip_seconds),
    BSPVIEW_CALL(joint_placement),
    BSPVIEW_CALL(get_camera),
    BSPVIEW_CALL(set_camera),
    BSPVIEW_CALL(draw_line),
    BSPVIEW_CALL(draw_box),
    BSPVIEW_CALL(draw_text),
    BSPVIEW_CALL(say),
    BSPVIEW_CALL(fail),
};

#undef BSPVIEW_CALL

}  // namespace
}  // namespace calls

Host::Host(const Playground& playground) : BspviewHost(calls::kTable), Playground(playground) {}

void Host::report(const std::string& error) {
    if (reported.insert(error).second) {
        messages.push_back({decl::to_utf8(error), true});
    }
}

}  // namespace bspview
