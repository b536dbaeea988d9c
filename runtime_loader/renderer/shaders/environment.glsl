// Ambient light from a cube map.

uniform bool has_environment;
// The light on a surface, by its normal. environments.cpp works it out from the map's cube.
uniform samplerCube environment;

vec3 environment_light(vec3 normal) {
    return textureLod(environment, normal, 0.0).rgb;
}
