#pragma once

// The compiler's whole use of TBB. Work is indexed and each result has its own slot, so no result depends on the
// number of threads.

#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <vector>

#include "base/lists.hpp"

namespace bspc {

/// Runs `work` with that many threads, or with one per core for 0.
void with_threads(unsigned threads, const std::function<void()>& work);

/// Calls `work` on ranges that together cover [0, count), in parallel.
void for_each_range(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

void in_parallel(const std::function<void()>& first, const std::function<void()>& second);

/// Work that another thread may do while this one goes on.
class Background {
public:
    explicit Background(std::function<void()> work);
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    /// If wait() was not called, this gives the work up, and waits only for the part that has begun.
    ~Background();

    /// Throws what the work threw.
    void wait();

private:
    struct State;
    std::unique_ptr<State> state_;
};

template <class Work>
void for_each_index(std::size_t count, const Work& work) {
    for_each_range(count, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            work(index);
        }
    });
}

/// The results of `work` for each item, in order, computed in parallel.
template <class Items, class Work>
auto map_parallel(Items& items, const Work& work) {
    using Result = std::invoke_result_t<Work, decltype(items[0])>;
    static_assert(!std::is_same_v<Result, bool>, "the elements of a vector<bool> share memory");
    std::vector<Result> results(items.size());
    for_each_index(items.size(), [&](std::size_t index) { results[index] = work(items[index]); });
    return results;
}

}  // namespace bspc
