#include "base/parallel.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <thread>

namespace bspc {
namespace {

TEST(Parallel, ALoopThatHasStartedFinishesThoughItsSiblingThrows) {
    constexpr std::size_t kCount = 1000;
    std::atomic<bool> has_started = false;
    std::atomic<bool> has_thrown = false;
    std::atomic<std::size_t> done = 0;
    const auto fail = [&] {
        has_started.wait(false);
        has_thrown = true;
        has_thrown.notify_all();
        throw std::runtime_error("failed");
    };
    const auto loop = [&] {
        has_started = true;
        has_started.notify_all();
        has_thrown.wait(false);
        // Time for the exception to be caught. The test is true without it, but shows less.
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        for_each_index(kCount, [&](std::size_t) { ++done; });
    };

    EXPECT_THROW(with_threads(2, [&] { in_parallel(fail, loop); }), std::runtime_error);

    EXPECT_EQ(done, kCount);
}

}  // namespace
}  // namespace bspc
