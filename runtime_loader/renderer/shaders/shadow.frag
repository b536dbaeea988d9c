// Leaves a caster's depth in a shadow map, except in the holes of one that is alpha-tested.

in vec2 st;

uniform Stage stage;
uniform sampler2D image;

void main() {
#ifdef CUT_OUT
    Stage cut_out = own(stage);
    if (!passes(cut_out, texture(image, coordinates_of(cut_out, st)).a * cut_out.color.a)) {
        discard;
    }
#endif
}
