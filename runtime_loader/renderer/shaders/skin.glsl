// Linear blend skinning, as in bmap::skinned().

// Four texels for each bmap::VertexWeights: two of bones, and two of their weights.
uniform usamplerBuffer weights;
// Three texels for each bmap::Matrix.
uniform samplerBuffer bones;

// From this vertex as it is stored to its object's space. `skin` is the instance's first bone, or -1 for none, and what
// to add to a vertex's number to find its weights.
mat4x3 pose_of_vertex(ivec2 skin) {
    if (skin.x < 0) {
        return mat4x3(1.0);
    }
    int first = 4 * (gl_VertexID + skin.y);
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < 8; ++i) {
        uint weight = texelFetch(weights, first + 2 + i / 4)[i % 4];
        if (weight == 0u) {
            break;
        }
        int bone = 3 * (skin.x + int(texelFetch(weights, first + i / 4)[i % 4]));
        sum += float(weight) / 65535.0 *
               mat3x4(texelFetch(bones, bone), texelFetch(bones, bone + 1), texelFetch(bones, bone + 2));
    }
    return transpose(sum);
}

// What turns normals as `axes` turn positions.
mat3 cofactors_of(mat3 axes) {
    return mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
}
