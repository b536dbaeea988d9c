// Smooths the stairs along edges, after morphological antialiasing (Reshetov, 2009). A pixel on an edge finds the two
// ends of its stair, and takes from the pixel across the edge as much as the true edge would cover of it.

uniform sampler2D picture;

out vec4 color;

vec3 color_at(ivec2 pixel) {
    return texelFetch(picture, clamp(pixel, ivec2(0), textureSize(picture, 0) - 1), 0).rgb;
}

float luma_at(ivec2 pixel) {
    return dot(color_at(pixel), vec3(0.3, 0.59, 0.11));
}

// How far the stair goes on, in pixels; and 1 if the edge then steps into this pixel's row, else 0. A step of more
// than one row is a corner, and is left sharp.
vec2 stair_end(ivec2 pixel, ivec2 across, ivec2 along, float own, float other) {
    const int kLongest = 12;
    float middle = 0.5 * (own + other);
    for (int i = 1; i <= kLongest; ++i) {
        bool is_own_here = (luma_at(pixel + i * along) > middle) == (own > middle);
        bool is_own_across = (luma_at(pixel + i * along + across) > middle) == (own > middle);
        if (!is_own_here || is_own_across) {
            bool is_own_behind = (luma_at(pixel + i * along - across) > middle) == (own > middle);
            return vec2(float(i) - 0.5, !is_own_here && !is_own_across && is_own_behind ? 1.0 : 0.0);
        }
    }
    return vec2(float(kLongest), 0.0);
}

void main() {
    // Less contrast than this is no edge.
    const float kLeastContrast = 0.06;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = luma_at(pixel);
    ivec2 across = ivec2(0);
    float cover = 0.0;
    for (int side = 0; side < 4; ++side) {
        ivec2 way = (side < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (2 * (side & 1) - 1);
        float other = luma_at(pixel + way);
        // A line that is one pixel wide would only fade.
        bool is_thin = abs(luma_at(pixel - way) - other) < 0.5 * abs(other - own);
        if (abs(other - own) > kLeastContrast && !is_thin) {
            vec2 ahead = stair_end(pixel, way, way.yx, own, other);
            vec2 behind = stair_end(pixel, way, -way.yx, own, other);
            // The true edge is half way into this row at such an end, and leaves it at the stair's middle.
            vec2 nearer = ahead.x < behind.x || (ahead.x == behind.x && ahead.y > 0.0) ? ahead : behind;
            float share = nearer.y * max(0.5 - nearer.x / (ahead.x + behind.x), 0.125);
            across = share > cover ? way : across;
            cover = max(cover, share);
        }
    }
    color = vec4(mix(color_at(pixel), color_at(pixel + across), cover), 1.0);
}
