// Works out one stage for one instance, and leaves it in a row for own_stage.glsl. libdecl's library comes before this
// file, and the stage's vary() after it.

// parm0 to parm11
layout(location = 0) in mat3x4 parameters;

// Right in the parts that are the same for every instance.
uniform Stage stage;
uniform vec2 time;
// The built-in variables, and then the stage's numbers.
uniform samplerBuffer numbers;

out vec4 row[3];

const int kBuiltInVariables = 27;
const vec2 kNeverPasses = vec2(0.0);

float decl_number(int index) {
    return texelFetch(numbers, kBuiltInVariables + index).x;
}

float decl_variable(int index) {
    int parameter = min(index - 1, 11);
    return index <= 12 ? parameters[parameter / 4][parameter % 4] : texelFetch(numbers, index).x;
}

vec2 decl_time() {
    return time;
}

vec2 finite(vec2 wide) {
    return decl_is_finite(wide.x) ? wide : vec2(0.0);
}

// A texture transform whose shifts are wide numbers, since they grow with time.
struct Motion {
    mat2 linear;
    vec2 s;
    vec2 t;
};

const Motion kStill = Motion(mat2(1.0), vec2(0.0), vec2(0.0));

// decl::TextureTransform::Kind
const int kTranslate = 0;
const int kScale = 1;
const int kShear = 3;
const int kRotate = 4;

vec2 wide_dot(vec2 weights, vec2 s, vec2 t) {
    return decl_add(decl_multiply(vec2(weights.x, 0.0), s), decl_multiply(vec2(weights.y, 0.0), t));
}

// The new transform acts before those that the motion holds, as in texture_motion.cpp.
void append(inout Motion motion, int kind, vec2 s, vec2 t) {
    float angle = kTurn * decl_fraction(s);
    mat2 linear = kind == kTranslate ? mat2(1.0)
                  : kind == kShear   ? mat2(1.0, t.x, s.x, 1.0)
                  : kind == kRotate  ? mat2(cos(angle), sin(angle), -sin(angle), cos(angle))
                                     : mat2(s.x, 0.0, 0.0, t.x);
    if (kind != kTranslate) {
        vec2 shift = kind == kScale ? vec2(0.0) : 0.5 - linear * vec2(0.5);
        s = vec2(shift.s, 0.0);
        t = vec2(shift.t, 0.0);
    }
    mat2 across = transpose(motion.linear);
    motion = Motion(motion.linear * linear, decl_add(motion.s, wide_dot(across[0], s, t)),
                    decl_add(motion.t, wide_dot(across[1], s, t)));
}

mat3x2 matrix_of(Motion motion, bool repeats) {
    vec2 shift = repeats ? vec2(decl_fraction(motion.s), decl_fraction(motion.t)) : vec2(motion.s.x, motion.t.x);
    return mat3x2(motion.linear[0], motion.linear[1], shift);
}

void vary(inout Stage stage);

void main() {
    Stage own = stage;
    vary(own);
    row[0] = own.color;
    row[1] = vec4(own.transform[0], own.transform[1]);
    row[2] = vec4(own.transform[2], own.alpha_test);
    gl_Position = vec4(0.0);
}
