// Sets up mimalloc, which takes the place of malloc in the program that it is linked to. With huge pages, a compile
// takes a fifth less time than with glibc's allocator; without them, about as long.

#include <mimalloc.h>

namespace {

void prefer_huge_pages(int /*count*/, char** /*arguments*/, char** /*environment*/) {
    // The environment's MIMALLOC_ variables beat these.
    mi_option_set_default(mi_option_large_os_pages, 1);
    // A thread's first segment is otherwise mapped in small steps, which no huge page fits.
    mi_option_set_default(mi_option_eager_commit_delay, 0);
}

// Shared libraries allocate as they are loaded, and only this list runs before that.
[[gnu::used, gnu::section(".preinit_array")]] constexpr auto* kPreferHugePages = prefer_huge_pages;

}  // namespace
