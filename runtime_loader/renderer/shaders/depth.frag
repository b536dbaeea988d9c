// The first pass over opaque surfaces: which one is in each pixel, and where.

uniform int spectrum;
uniform bool is_fogged;
uniform bool shadows_itself;
uniform Stage stage;
uniform sampler2D image;

layout(location = 0) out uvec4 place;
layout(location = 1) out vec4 face;

void main() {
    face = vec4(face_normal() * 0.5 + 0.5, 0.0);
#ifdef CUT_OUT
    Stage cut_out = own(stage);
    if (!passes(cut_out, texture(image, rippled_coordinates(cut_out, surface.st)).a * cut_out.color.a)) {
        discard;
    }
#endif
    place = pack_place(Place(surface.position, area_here(), spectrum, is_fogged, shadows_itself));
}
