// libFuzzer's entry points, for the target that BSPC_FUZZ_TARGET names.

#include <cstdint>

#include "fuzz/target.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::BSPC_FUZZ_TARGET.run({reinterpret_cast<const char*>(data), size});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    const auto mutate_bytes = [](std::string& bytes) {
        constexpr std::size_t kRoom = 128;
        const std::size_t used = bytes.size();
        bytes.resize(used + kRoom);
        bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), used, bytes.size()));
    };
    fuzz::Mutator mutator{std::minstd_rand(seed), mutate_bytes};
    std::string input(data, data + size);
    fuzz::BSPC_FUZZ_TARGET.mutate(input, mutator);
    return input.copy(reinterpret_cast<char*>(data), most);
}
}
// NOLINTEND(readability-identifier-naming)
