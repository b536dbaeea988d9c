// Leaves a caster's depth in a shadow map, except in the holes of one that is alpha-tested.

in vec2 st;

uniform Stage stage;
uniform sampler2D image;

void main() {
#ifdef CUT_OUT
    if (!passes(stage, texture(image, coordinates_of(stage, st)).a * stage.color.a)) {
        discard;
    }
#endif
}
