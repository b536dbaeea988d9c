// Moves a vertex as its material says. Distances are the world's, except that they shrink with an instance, so that
// the vertex stays within the bounds that the compiler left room in.

// renderer::Deform::Kind
const int kNoDeform = 0;
const int kWave = 1;
const int kMove = 2;
const int kSlide = 3;
const int kBulge = 4;
const int kWiggleNormal = 5;
const int kSprite = 6;
const int kQuakeSprite = 7;
const int kTube = 8;

struct Deform {
    int kind;
    int form;
    int sprite_shift;
    float spread;
    vec4 wave;
    vec4 direction;
};

layout(std140) uniform Deforms {
    Deform deforms[3];
};

// Two texels for each renderer::SpriteCorner.
uniform samplerBuffer sprites;

struct Corner {
    // From the eye.
    vec3 position;
    vec3 normal;
    vec2 st;
};

// `further` is added to the wave's phase.
float wave_height(Deform deform, float further) {
    float phase = fract(deform.wave.z + further);
    float sine = sin(kTurn * phase);
    // In the order of decl::Waveform. A sine stands in for noise.
    float forms[6] = float[6](sine, phase < 0.5 ? 1.0 : -1.0, 1.0 - abs(4.0 * fract(phase + 0.25) - 2.0), phase,
                              1.0 - phase, sine);
    return deform.wave.x + deform.wave.y * forms[min(deform.form, 5)];
}

float least_scale(mat3 axes) {
    return min(length(axes[0]), min(length(axes[1]), length(axes[2])));
}

Corner turn_to_eye(Corner corner, Deform deform, mat3 axes, vec3 origin) {
    vec4 pivot = texelFetch(sprites, 2 * (gl_VertexID + deform.sprite_shift));
    vec4 axis = texelFetch(sprites, 2 * (gl_VertexID + deform.sprite_shift) + 1);
    if (pivot.w == 0.0) {
        return corner;
    }
    float scale = least_scale(axes);
    vec3 middle = axes * pivot.xyz + origin;
    mat4 view = transpose(to_clip);
    vec3 up = deform.kind == kTube ? unit(axes * axis.xyz) : unit(view[1].xyz);
    vec3 right = deform.kind == kTube ? unit(cross(middle, up)) : unit(view[0].xyz);
    // A mirrored instance is drawn with its front and back exchanged.
    corner.position = middle + scale * (sign(determinant(axes)) * pivot.w * right + axis.w * up);
    corner.normal = cross(right, up);
    corner.st = deform.kind == kQuakeSprite ? step(0.0, vec2(pivot.w, -axis.w)) : corner.st;
    return corner;
}

// `pose` is from pose_of_vertex().
Corner deformed(Corner corner, mat3 axes, vec3 origin, mat4x3 pose) {
    for (int i = 0; i < 3 && deforms[i].kind != kNoDeform; ++i) {
        Deform deform = deforms[i];
        vec3 place = eye + corner.position;
        if (deform.kind >= kSprite) {
            corner = turn_to_eye(corner, deform, axes * mat3(pose), axes * pose[3] + origin);
        } else if (deform.kind == kWiggleNormal) {
            vec3 phases = kTurn * (deform.wave.z + fract(0.37 * place.yzx + 0.21 * place.zxy));
            corner.normal = unit(corner.normal + 0.5 * deform.wave.y * sin(phases));
        } else {
            vec3 way = deform.kind == kMove ? deform.direction.xyz : corner.normal;
            way = deform.kind == kSlide ? unit(axes[0]) : way;
            float along = deform.kind == kBulge ? corner.st.s : place.x + place.y + place.z;
            corner.position += min(least_scale(axes), 1.0) * wave_height(deform, along * deform.spread) * way;
        }
    }
    return corner;
}
