// The sway of Quake's liquids, and of Quake 3's `tcMod turb`.

// A stage's coordinates, with its transforms and its ripple.
vec2 rippled_coordinates(Stage stage, vec2 st) {
    // In units.
    const float kWavelength = 1024.0;
    vec2 phases = 0.5 * kTurn * st.ts;
    if (stage.ripple[2].y == 0.0) {
        vec3 place = eye + surface.position;
        phases = kTurn / kWavelength * vec2(place.x + place.z, place.y);
    }
    return coordinates_of(stage, st) + mat2(stage.ripple) * sin(phases + stage.ripple[2].x);
}
