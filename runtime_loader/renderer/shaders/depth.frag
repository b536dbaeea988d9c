// The first pass over opaque surfaces: which one is in each pixel, and where.

uniform int spectrum;
uniform bool is_fogged;
uniform Stage stage;
uniform sampler2D image;

out uvec4 place;

void main() {
#ifdef CUT_OUT
    if (!passes(stage, texture(image, coordinates_of(stage, surface.st)).a * stage.color.a)) {
        discard;
    }
#endif
    place = pack_place(Place(surface.position, area_here(), spectrum, is_fogged));
}
