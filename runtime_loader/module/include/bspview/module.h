#ifndef BSPVIEW_MODULE_H
#define BSPVIEW_MODULE_H

// What `bspview --module FILE` and the shared library in that file give each other. It is C99, and also C++.
// docs/modules.md is the manual. Lengths are in the map's units, angles in degrees and times in seconds.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// It changes whenever anything in this file changes its layout or its meaning. The viewer loads only its own version.
#define BSPVIEW_MODULE_VERSION 1

typedef struct BspviewVector {
    double x, y, z;
} BspviewVector;

typedef struct BspviewBox {
    BspviewVector low, high;
} BspviewBox;

/// From an object's own space to the world. The three axes are where its x, y and z point.
typedef struct BspviewPlacement {
    BspviewVector origin, forward, left, up;
} BspviewPlacement;

/// Yaw is counter-clockwise from +x, and a positive pitch looks down.
typedef struct BspviewCamera {
    BspviewVector position;
    double yaw, pitch;
} BspviewCamera;

/// An entity's number in the .map. The world is 0.
typedef int32_t BspviewEntity;

/// A placed object. 0 is none.
typedef uint64_t BspviewInstance;

/// 0xRRGGBB, in sRGB.
typedef uint32_t BspviewColor;

/// The bits of a set of contents.
enum {
    BSPVIEW_SOLID = 1 << 0,
    BSPVIEW_WATER = 1 << 2,
    BSPVIEW_PLAYER_CLIP = 1 << 3,
    BSPVIEW_MONSTER_CLIP = 1 << 4,
    BSPVIEW_TRIGGER = 1 << 12,
    BSPVIEW_SLIME = 1 << 23,
    BSPVIEW_LAVA = 1 << 24,
    BSPVIEW_LADDER = 1 << 28
};

/// What is traced or moved: a box along the world's axes, grown by a radius. With no size, it is a ray.
typedef struct BspviewShape {
    BspviewVector half_size;
    double radius;
    /// It meets whatever has any of these contents, apart from the ignored instance.
    uint32_t mask;
    BspviewInstance ignored;
} BspviewShape;

typedef struct BspviewTrace {
    /// How much of the way is clear: 1 if nothing is hit.
    double fraction;
    BspviewVector end;
    bool start_solid;
    // The rest tell of what was hit.
    BspviewVector normal;
    uint32_t contents;
    /// Empty if nothing is hit.
    const char* material;
    /// -1 if nothing is hit, and for an instance that the module added.
    BspviewEntity entity;
    BspviewInstance instance;
} BspviewTrace;

typedef struct BspviewOverlap {
    BspviewEntity entity;
    BspviewInstance instance;
} BspviewOverlap;

/// A character that slides along walls, climbs steps and keeps to the floor.
typedef struct BspviewCharacter {
    BspviewShape shape;
    double step_height;
    /// In units a second squared. 0 for swimming or a ladder.
    double gravity;
    /// Of the shape's middle.
    BspviewVector position;
    /// Set x and y to walk, and a positive z to jump.
    BspviewVector velocity;
    bool is_on_floor;
    /// It is inside something, with no room nearby, and has stayed put.
    bool is_stuck;
} BspviewCharacter;

typedef struct BspviewPath {
    /// On the floor, from the start on. They last until the next search.
    const BspviewVector* points;
    /// 0 if the start or the goal has no floor.
    size_t count;
    /// Otherwise the points lead as near to the goal as the search got.
    bool reaches_goal;
} BspviewPath;

/// A moment of a clip, so many seconds from its start. The clip repeats past its end.
typedef struct BspviewClipTime {
    const char* clip;
    double seconds;
} BspviewClipTime;

/// The bits of a set of buttons.
enum { BSPVIEW_FIRE = 1 << 0, BSPVIEW_USE = 1 << 1, BSPVIEW_RUN = 1 << 2, BSPVIEW_EXTRA = 1 << 3 };

typedef struct BspviewFrame {
    /// Since the last frame. It is at most 0.25.
    double seconds;
    /// The clock of the materials and the clips.
    double time;
    /// The movement keys, each -1, 0 or 1.
    double forward, right, up;
    /// The buttons that are down, and those of them that were not down in the last frame.
    uint32_t held, pressed;
} BspviewFrame;

typedef struct BspviewHost BspviewHost;

/// The viewer's functions. Call them only from within start(), frame() and stop(), on that thread.
///
/// A wrong argument, such as an unknown name, a removed instance or a NaN, gets an error message. The call then does
/// nothing, and returns zeros and empty texts. Texts that the viewer returns last as long as the level.
struct BspviewHost {
    // Entities. Classes, names and keys ignore letter case.

    /// The next entity after that one with this class or name, or 0 after the last. Start from 0.
    BspviewEntity (*next_of_class)(const BspviewHost*, const char* classname, BspviewEntity after);
    BspviewEntity (*next_named)(const BspviewHost*, const char* name, BspviewEntity after);
    /// The entity's own value, or else its entityDef's, or else an empty text.
    const char* (*entity_text)(const BspviewHost*, BspviewEntity, const char* key);
    /// The same as numbers, or else the fallback.
    double (*entity_number)(const BspviewHost*, BspviewEntity, const char* key, double fallback);
    BspviewVector (*entity_vector)(const BspviewHost*, BspviewEntity, const char* key, BspviewVector fallback);
    /// Where the map put it.
    BspviewPlacement (*entity_placement)(const BspviewHost*, BspviewEntity);
    /// 0 if it has no brushes or model, or starts hidden.
    BspviewInstance (*entity_instance)(const BspviewHost*, BspviewEntity);

    // Areas and portals.

    /// -1 in solid space.
    int32_t (*area_at)(const BspviewHost*, BspviewVector point);
    /// Returns how many portals reach into the box, and writes as many as fit.
    size_t (*portals_in)(const BspviewHost*, BspviewBox, uint32_t* portals, size_t capacity);
    bool (*is_portal_open)(const BspviewHost*, uint32_t portal);
    void (*set_portal_open)(const BspviewHost*, uint32_t portal, bool is_open);

    // Collision.

    BspviewTrace (*trace)(const BspviewHost*, BspviewVector from, BspviewVector to, BspviewShape);
    uint32_t (*contents_at)(const BspviewHost*, BspviewVector point);
    /// Returns how many instances with any of these contents overlap the box, and writes as many as fit.
    size_t (*overlapping)(const BspviewHost*, BspviewBox, uint32_t mask, BspviewOverlap* found, size_t capacity);
    void (*move_character)(const BspviewHost*, BspviewCharacter*, double seconds);

    // Paths.

    /// On the navigation mesh of the agent of that name.
    BspviewPath (*find_path)(const BspviewHost*, const char* agent, BspviewVector from, BspviewVector to);
    /// For every agent's paths. Doors start open. It moves nothing, and leaves portals alone.
    void (*set_door_open)(const BspviewHost*, BspviewEntity door, bool is_open);

    // Instances. A placement that is given lacks the scale that the object's descriptor adds.

    /// Of an object that the map places, or that its `bake_objects` names. `parameters` is NULL, or parm0 to parm11.
    BspviewInstance (*add_instance)(const BspviewHost*, const char* object, BspviewPlacement, const float* parameters);
    void (*move_instance)(const BspviewHost*, BspviewInstance, BspviewPlacement);
    void (*remove_instance)(const BspviewHost*, BspviewInstance);
    /// As it is drawn, with that scale.
    BspviewPlacement (*instance_placement)(const BspviewHost*, BspviewInstance);
    BspviewBox (*instance_bounds)(const BspviewHost*, BspviewInstance);

    // Animation.

    /// Starts the clip now, and fades to it over so many seconds. It then plays by itself.
    void (*play_clip)(const BspviewHost*, BspviewInstance, const char* clip, double fade, bool loops);
    /// Holds a blend of two moments, for a game that keeps the clips' time itself. `blend` is the second's share.
    void (*set_pose)(const BspviewHost*, BspviewInstance, BspviewClipTime first, BspviewClipTime second, double blend);
    double (*clip_seconds)(const BspviewHost*, BspviewInstance, const char* clip);
    /// From the joint's space to the world, now.
    BspviewPlacement (*joint_placement)(const BspviewHost*, BspviewInstance, const char* joint);

    // The camera. The mouse and the arrows turn it.

    BspviewCamera (*get_camera)(const BspviewHost*);
    /// In a frame in which this is not called, the movement keys move the camera as they do with no module.
    void (*set_camera)(const BspviewHost*, BspviewCamera);

    // Debug drawing, which stays until the next call of frame(), and messages.

    void (*draw_line)(const BspviewHost*, BspviewVector from, BspviewVector to, BspviewColor);
    void (*draw_box)(const BspviewHost*, BspviewBox, BspviewColor);
    /// Up to 48 characters of ASCII.
    void (*draw_text)(const BspviewHost*, BspviewVector place, const char* text);
    /// In the window, and on standard error.
    void (*say)(const BspviewHost*, const char* text);
    /// The same as an error, which is shown once. With no window, it ends the run with the status 1.
    void (*fail)(const BspviewHost*, const char* text);
};

typedef struct BspviewModule {
    /// BSPVIEW_MODULE_VERSION. It is the first field in every version.
    uint32_t version;
    /// The size of the block that the viewer keeps for the module when its code is swapped. The module's globals are
    /// not kept, so the block must not point to them, to its functions or to its string literals.
    size_t state_size;
    /// If `is_resumed`, new code is taking over, and the state and the level are as the old code left them. Otherwise
    /// the state is zeros, and the level is as it was compiled. It may be NULL.
    void (*start)(const BspviewHost*, void* state, bool is_resumed);
    void (*frame)(const BspviewHost*, void* state, const BspviewFrame*);
    /// Once for each start(), before the code or the level goes. It may be NULL.
    void (*stop)(const BspviewHost*, void* state);
} BspviewModule;

#ifdef _WIN32
#define BSPVIEW_EXPORT __declspec(dllexport)
#else
#define BSPVIEW_EXPORT __attribute__((visibility("default")))
#endif

/// The one function that a module defines for the viewer. What it points to must last while the library is loaded.
BSPVIEW_EXPORT const BspviewModule* bspview_module(void);

#ifdef __cplusplus
}
#endif

#endif
