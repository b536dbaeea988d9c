// Recast and Qhull sort with qsort(), and their results depend on the order in which it leaves equal items. Each C
// library has its own order. This header is forced into their sources, and gives them the order of the GNU C library,
// whose qsort() is a top-down merge sort.
#pragma once

#include <stdlib.h>
#include <string.h>

typedef int (*BspcComparison)(const void*, const void*);

static inline void bspc_merge_sort(char* items, size_t count, size_t size, BspcComparison compare, char* scratch) {
    if (count < 2) {
        return;
    }
    char* const middle = items + count / 2 * size;
    char* const end = items + count * size;
    bspc_merge_sort(items, count / 2, size, compare, scratch);
    bspc_merge_sort(middle, count - count / 2, size, compare, scratch);
    char* left = items;
    char* right = middle;
    char* next = scratch;
    for (; left != middle; next += size) {
        char** const lesser = right == end || compare(left, right) <= 0 ? &left : &right;
        memcpy(next, *lesser, size);
        *lesser += size;
    }
    // What remains on the right is in its place already.
    memcpy(items, scratch, (size_t)(next - scratch));
}

static inline void bspc_stable_qsort(void* items, size_t count, size_t size, BspcComparison compare) {
    char* const scratch = (char*)malloc(count * size);
    if (scratch == NULL) {
        qsort(items, count, size, compare);
        return;
    }
    bspc_merge_sort((char*)items, count, size, compare, scratch);
    free(scratch);
}

#define qsort bspc_stable_qsort
