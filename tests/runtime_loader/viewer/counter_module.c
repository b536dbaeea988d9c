// A module that module_test.cpp builds in many versions. It counts its frames, and shows the count as the camera's x.

#include <stdio.h>

#include "bspview/module.h"

#ifndef STEP
#define STEP 1
#endif
#ifndef VERSION
#define VERSION BSPVIEW_MODULE_VERSION
#endif
#ifndef SPARE_BYTES
#define SPARE_BYTES 0
#endif
#ifndef FRAME
#define FRAME frame
#endif
#ifndef ALSO
#define ALSO
#endif

typedef struct State {
    int count;
    int shots;
} State;

void missing_function(void);

void start(const BspviewHost* host, void* state, bool is_resumed) {
    char text[80];
    snprintf(text, sizeof text, "step %d %s with %d shots", STEP, is_resumed ? "resumes" : "starts",
             ((State*)state)->shots);
    host->say(host, text);
}

void frame(const BspviewHost* host, void* block, const BspviewFrame* now) {
    State* state = block;
    BspviewCamera camera = host->get_camera(host);
    state->count += STEP;
    camera.position.x = state->count;
    host->set_camera(host, camera);
    if (now->pressed & BSPVIEW_FIRE) {
        char text[80];
        snprintf(text, sizeof text, "step %d fires shot %d", STEP, ++state->shots);
        host->say(host, text);
    }
    ALSO;
}

void stop(const BspviewHost* host, void* state) {
    char text[80];
    snprintf(text, sizeof text, "step %d stops with %d shots", STEP, ((State*)state)->shots);
    host->say(host, text);
}

const BspviewModule* bspview_module(void) {
    static const BspviewModule module = {VERSION, sizeof(State) + SPARE_BYTES, start, FRAME, stop};
    return &module;
}
