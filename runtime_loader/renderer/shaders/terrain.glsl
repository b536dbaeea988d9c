// A terrain's layer is drawn over its whole tile, and counts at each place by its share. It is projected from above,
// and where the ground is steep from the sides too. Any other surface has one projection: its own coordinates.

// 0 for a surface that is not terrain, 1 for a gentle tile and 3 for a steep one.
uniform int ground_projections;
// The eye, from a place where the layer's image starts; and the width of one repeat.
uniform vec4 ground_frame;
uniform bool has_shares;
uniform sampler2D shares;
// From a position to its coordinates in `shares`: a factor in x and y, and an offset in z and w.
uniform vec4 to_shares;

int projection_count() {
    return max(ground_projections, 1);
}

vec2 projected_coordinates(int projection) {
    if (ground_projections == 0) {
        return surface.st;
    }
    vec3 place = (ground_frame.xyz + surface.position) / ground_frame.w;
    return projection == 0 ? vec2(place.x, -place.y) : vec2(projection == 1 ? place.y : place.x, -place.z);
}

// They add up to 1. The compiler's texture table counts on kLeastFacing.
float projection_weight(int projection) {
    const float kLeastFacing = 0.8;
    if (ground_projections < 3) {
        return 1.0;
    }
    vec3 facing = abs(surface.normal.zxy);
    vec3 weights = max(facing - kLeastFacing * max(facing.x, max(facing.y, facing.z)), 0.0);
    return weights[projection] / max(weights.x + weights.y + weights.z, 1e-9);
}

float layer_share() {
    if (!has_shares) {
        return 1.0;
    }
    vec2 st = surface.position.xy * to_shares.xy + to_shares.zw;
    vec2 texels = st * vec2(textureSize(shares, 0));
    vec2 spans = vec2(length(dFdx(texels)), length(dFdy(texels)));
    // Far ground is seen at a grazing angle. The level for a pixel's longer side would blur a road there to nothing.
    const float kMostStretch = 4.0;
    float span = max(min(spans.x, spans.y), max(spans.x, spans.y) / kMostStretch);
    return textureLod(shares, st, log2(max(span, 1.0))).r;
}
