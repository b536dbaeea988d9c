#include "base/parallel.hpp"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <optional>

namespace bspc {

/// Each loop has an isolated one. Otherwise an exception would cancel the loops inside its siblings, which would return
/// as if they had finished.
using TaskContext = tbb::task_group_context;

void with_threads(unsigned threads, const std::function<void()>& work) {
    const int cores = tbb::info::default_concurrency();
    const int wanted = threads == 0 ? cores : static_cast<int>(threads);
    // TBB starts no more threads than there are cores unless it is told to.
    std::optional<tbb::global_control> allowance;
    if (wanted > cores) {
        allowance.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    tbb::task_arena(wanted).execute(work);
}

void for_each_range(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    if (count <= 1) {
        work(0, count);
        return;
    }
    TaskContext context(TaskContext::isolated);
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(0, count),
        [&](const tbb::blocked_range<std::size_t>& range) { work(range.begin(), range.end()); }, context);
}

void in_parallel(const std::function<void()>& first, const std::function<void()>& second) {
    TaskContext context(TaskContext::isolated);
    tbb::parallel_invoke(first, second, context);
}

struct Background::State {
    TaskContext context{TaskContext::isolated};
    tbb::task_group group{context};
};

Background::Background(std::function<void()> work) : state_(std::make_unique<State>()) {
    state_->group.run(std::move(work));
}

Background::~Background() {
    state_->group.cancel();
    try {
        wait();
    } catch (...) {  // NOLINT(bugprone-empty-catch): another exception is already ending the compile
    }
}

void Background::wait() {
    state_->group.wait();
}

}  // namespace bspc
