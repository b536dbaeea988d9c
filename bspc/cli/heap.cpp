// Sets up mimalloc, which takes the place of malloc in the program that it is linked to. With huge pages, a compile
// takes a fifth less time than with glibc's allocator; without them, about as long.

#include <mimalloc.h>

#include <cerrno>

#include "cli/run.hpp"

namespace {

/// mimalloc is written in C, so its `new` cannot throw, and would abort. A null from its malloc() would pass for a
/// damaged file in the libraries that decode images and archives.
void on_heap_error(int error, void* /*unused*/) {
    if (error == ENOMEM) {
        bspc::cli::exit_out_of_memory();
    }
}

void set_up_heap(int /*count*/, char** /*arguments*/, char** /*environment*/) {
    mi_register_error(on_heap_error, nullptr);
    // The environment's MIMALLOC_ variables beat these.
    mi_option_set_default(mi_option_large_os_pages, 1);
    // A thread's first segment is otherwise mapped in small steps, which no huge page fits.
    mi_option_set_default(mi_option_eager_commit_delay, 0);
}

// Shared libraries allocate as they are loaded, and only this list runs before that.
[[gnu::used, gnu::section(".preinit_array")]] constexpr auto* kSetUpHeap = set_up_heap;

}  // namespace
