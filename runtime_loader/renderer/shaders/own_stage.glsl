// Gives a fragment its instance's version of a stage.

// Three texels for each row that evaluate.vert wrote.
uniform samplerBuffer rows;

// The instance's row for slot 0, and the step to its row for the next slot.
flat in ivec2 own_rows;

Stage own(Stage stage) {
    if (stage.slot >= 0) {
        int first = 3 * (own_rows.x + stage.slot * own_rows.y);
        vec4 last = texelFetch(rows, first + 2);
        stage.color = texelFetch(rows, first);
        stage.transform = mat3x2(texelFetch(rows, first + 1), last.xy);
        stage.alpha_test = last.zw;
    }
    return stage;
}
