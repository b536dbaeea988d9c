// Whether anything is between a light and a place.

// 0 for a light that has no map.
uniform int shadow_layers;
// To each layer's clip space. A place is looked up in the first layer that holds it.
uniform mat4 to_shadow[6];
// Each layer then lies within the next.
uniform bool has_cascades;
uniform sampler2DArrayShadow shadow_map;
// Where the layers start again, without the casters that are noSelfShadow. 0 if there are no such casters.
uniform int first_plain_layer;
// For a light that has no map: whether the tree's solid space stops it.
uniform bool is_traced;

// renderer::kShadowMargin
const float kShadowMargin = 5.0;

float look_up_layer(int layer, Place place, vec3 face, vec3 toward, float texel) {
    // The filter reads texels up to one and a half away. The place is lifted until its own plane is behind it in them
    // all, so a surface does not shade itself. Casters are not moved, so no light gets under a wall.
    const float kReach = 1.5;
    mat4 to_clip_space = to_shadow[layer];
    float depth = (to_clip_space * vec4(place.position, 1.0)).w;
    mat3 steps = inverse(mat3(to_clip_space)) * (2.0 * texel * depth);
    float lift = kReach * (abs(dot(face, steps[0])) + abs(dot(face, steps[1])));
    // For a curved surface, but less than any wall is thick; and for the rounding of depths, which grows with distance.
    float slack = min(0.25 * length(steps[0]), 0.25) + 0.02 + 2e-7 * depth * depth;
    vec4 clip = to_clip_space * vec4(place.position + lift * face + slack * toward, 1.0);
    vec3 point = clip.xyz / clip.w * 0.5 + 0.5;
    vec4 middle = vec4(point.xy, float(layer + (place.shadows_itself ? 0 : first_plain_layer)), point.z);
    vec4 aside = vec4(0.5, -0.5, 0.0, 0.0) * texel;
    return 0.25 * (texture(shadow_map, middle + aside.xxzz) + texture(shadow_map, middle + aside.xyzz) +
                   texture(shadow_map, middle + aside.yxzz) + texture(shadow_map, middle + aside.yyzz));
}

float look_up(Place place, vec3 face, vec3 toward) {
    // The share of a cascade, from its edge, over which it gives way to the next.
    const float kBlendedShare = 0.15;
    float texel = 1.0 / float(textureSize(shadow_map, 0).x);
    int layer = 0;
    float blend = 0.0;
    for (; layer < shadow_layers - 1; ++layer) {
        vec4 clip = to_shadow[layer] * vec4(place.position, 1.0);
        float room = clip.w * (1.0001 - 2.0 * kShadowMargin * texel) - max(abs(clip.x), abs(clip.y));
        if (room >= 0.0) {
            blend = has_cascades ? max(1.0 - room / kBlendedShare, 0.0) : 0.0;
            break;
        }
    }
    float share = look_up_layer(layer, place, face, toward, texel);
    return blend > 0.0 ? mix(share, look_up_layer(layer + 1, place, face, toward, texel), blend) : share;
}

// Goes from leaf to leaf along a line in the world. Having no stack, it finds each leaf from the root.
bool crosses_solid(vec3 from, vec3 to) {
    const int kMostLeaves = 128;
    // In units: past each plane, and short of a light that lies on a wall.
    const float kStep = 0.05;
    const float kShort = 0.5;
    vec3 way = unit(to - from);
    float end = length(to - from) - kShort;
    float at = 0.0;
    int link = 0;
    for (int leaves = 0; leaves < kMostLeaves && at < end && link != -1; ++leaves) {
        float leaving = end;
        for (link = 0; link >= 0;) {
            vec4 plane = intBitsToFloat(texelFetch(tree, 2 * link));
            float height = dot(plane, vec4(from + at * way, 1.0));
            float rate = dot(plane.xyz, way);
            leaving = (height > 0.0 ? rate < 0.0 : rate > 0.0) ? min(leaving, at - height / rate) : leaving;
            ivec2 children = texelFetch(tree, 2 * link + 1).xy;
            link = height > 0.0 ? children.x : children.y;
        }
        at = leaving + kStep;
    }
    return link == -1 || at < end;
}

// From 0 in a shadow to 1. `face` is the normal of the place's triangle, and `toward` is the way to the light.
float unshadowed_share(Place place, vec3 face, vec3 toward, vec3 light_position) {
    const float kLift = 0.5;
    if (shadow_layers > 0) {
        return look_up(place, face, toward);
    }
    if (is_traced) {
        return crosses_solid(eye + place.position + kLift * face, eye + light_position) ? 0.0 : 1.0;
    }
    return 1.0;
}
