#include "input/face_style.hpp"

#include <algorithm>
#include <cmath>

#include "decl/maths.hpp"
#include "input/materials.hpp"
#include "input/quake/conversions.hpp"
#include "input/quake/light_keys.hpp"

namespace bspc {
namespace {

/// In degrees: what `_phong` alone stands for. It leaves right angles sharp.
constexpr float kPhongAngle = 89;

/// In degrees. Beyond this, the two sides of a thin wall would be blended.
constexpr float kWidestSmoothing = 120;

void read_qbsp_keys(const LightKeys& keys, const LightKeys& world, FaceStyle& style) {
    const auto inherited = [&](std::string_view key) { return keys.number({key}, world.number({key}, 0)); };
    const float angle = inherited("phong_angle");
    style.smoothing_angle = angle == 0 && inherited("phong") > 0 ? kPhongAngle : angle;
    style.concave_angle = keys.number({"phong_angle_concave"}, 0);
    style.smoothing_group = static_cast<std::int32_t>(std::clamp(keys.number({"phong_group"}, 0), -1e9F, 1e9F));
    style.merges = keys.number({"noclipfaces"}, 0) == 0;
    style.is_mirrored = keys.number({"mirrorinside"}, 0) != 0;
    style.order = keys.number({"chop_order", "zhlt_coplanarpriority"}, 0);
    const float shadow = keys.number({"shadow"}, 0);
    style.casts_shadow = style.role == EntityRole::illusionary ? shadow > 0 : shadow >= 0;
}

void read_q3map2_keys(const LightKeys& keys, FaceStyle& style) {
    const float phong = keys.number({"phong"}, 0) > 0 ? kPhongAngle : 0;
    style.smoothing_angle = keys.number({"shadeangle", "smoothnormals", "sn", "sa", "smooth", "phong_angle"}, phong);
    style.casts_shadow = keys.number({"castShadows", "cs"}, 1) > 0;
}

double cosine_of_smoothing(float degrees) {
    return degrees > 0 ? maths::cos(to_radians(std::min(degrees, kWidestSmoothing))) : 1;
}

}  // namespace

FaceStyle read_face_style(const Input& input, int entity, EntityRole role) {
    FaceStyle style{input.conventions->overlaps, role};
    const LightKeys keys(input.map(), entity);
    if (style.overlaps == Overlaps::as_qbsp) {
        read_qbsp_keys(keys, LightKeys(input.map(), 0), style);
    } else if (style.overlaps == Overlaps::as_q3map2) {
        read_q3map2_keys(keys, style);
    }
    // A brush entity's shadow is that of its whole model.
    style.casts_shadow = style.casts_shadow || role == EntityRole::own;
    return style;
}

Smoothing smoothing_of(const FaceStyle& style, const MaterialTraits& material) {
    if (style.overlaps == Overlaps::kept) {
        return {};
    }
    const std::vector<float> own =
        LightKeys::light_numbers(directive(*material.declaration, "q3map_shadeAngle").value_or(""));
    const float angle = !own.empty() && own[0] > 0 ? own[0] : style.smoothing_angle;
    return {cosine_of_smoothing(angle), cosine_of_smoothing(style.concave_angle > 0 ? style.concave_angle : angle),
            style.smoothing_group};
}

}  // namespace bspc
