// One bump, diffuse and specular stage of a material. A material may have several, weighted by vertex colours.

uniform Stage bump;
uniform Stage diffuse;
uniform Stage specular;
uniform sampler2D bump_image;
uniform sampler2D diffuse_image;
uniform sampler2D specular_image;

// The surface's coordinates where the sight line meets its relief. The other functions take these.
vec2 layer_coordinates(vec2 st) {
#ifdef NORMAL_MAP
    if (parallax_steps.x > 0) {
        return st + parallax_shift(st);
    }
#endif
    return st;
}

vec3 layer_normal(vec2 flat_st, vec2 st) {
#ifdef NORMAL_MAP
    Stage stage = own(bump);
    vec2 tilt = texture(bump_image, rippled_coordinates(stage, st)).xy * (255.0 / 127.0) - 128.0 / 127.0;
    // BC5 holds only X and Y.
    return unit(tangent_frame(coordinates_of(stage, flat_st)) * vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0))));
#else
    return facing_normal();
#endif
}

vec4 layer_diffuse(vec2 st) {
    Stage stage = own(diffuse);
    return texture(diffuse_image, rippled_coordinates(stage, st)) * tint_of(stage, surface.color);
}

vec3 layer_specular(vec2 st) {
    Stage stage = own(specular);
    return texture(specular_image, coordinates_of(stage, st)).rgb * tint_of(stage, surface.color).rgb;
}

// What the layer is like in this pixel.
struct Finish {
    vec4 diffuse;
    vec3 specular;
    vec3 normal;
};

Finish layer_finish() {
    Finish finish = Finish(vec4(0.0), vec3(0.0), vec3(0.0));
    for (int projection = 0; projection < projection_count(); ++projection) {
        vec2 flat_st = projected_coordinates(projection);
        vec2 st = layer_coordinates(flat_st);
        float weight = projection_weight(projection);
        finish.diffuse += weight * layer_diffuse(st);
        finish.specular += weight * layer_specular(st);
        finish.normal += weight * layer_normal(flat_st, st);
    }
    finish.normal = unit(finish.normal);
    return finish;
}
