#include "base/parallel.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <future>
#include <stdexcept>
#include <thread>

namespace bspc {
namespace {

TEST(Parallel, ALoopThatHasStartedFinishesThoughItsSiblingThrows) {
    constexpr std::size_t kCount = 1000;
    // On Windows, libstdc++ 12's atomic::wait() can miss its notification.
    std::promise<void> has_started;
    std::promise<void> has_thrown;
    std::atomic<std::size_t> done = 0;
    const auto fail = [&] {
        has_started.get_future().wait();
        has_thrown.set_value();
        throw std::runtime_error("failed");
    };
    const auto loop = [&] {
        has_started.set_value();
        has_thrown.get_future().wait();
        // Time for the exception to be caught. The test is true without it, but shows less.
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        for_each_index(kCount, [&](std::size_t) { ++done; });
    };

    EXPECT_THROW(with_threads(2, [&] { in_parallel(fail, loop); }), std::runtime_error);

    EXPECT_EQ(done, kCount);
}

}  // namespace
}  // namespace bspc
