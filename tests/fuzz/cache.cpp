// The framing of an entry, and its decoder. What the values mean is not checked: the cache is the user's own.

#include <vector>

#include "base/encoding.hpp"
#include "formats/files.hpp"
#include "fuzz/scratch.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

/// Has each kind of thing that is encoded.
using Value = std::tuple<std::vector<std::pair<std::string, bool>>, std::optional<std::vector<std::vector<int>>>,
                         std::array<std::uint16_t, 2>>;

bool run(std::string_view input) {
    bspc::Cache cache(scratch().path() / "cache", 1 << 20);
    const bspc::Hash key{};
    cache.store(key, std::string(input));
    const std::optional<Value> value = bspc::encoding::load<Value>(cache, key);
    require(!value || bspc::encoding::encode(*value).size() <= input.size(), "a value comes from its entry's bytes");

    // The fuzzer learns the right checksum from the comparison, so the file ends in something that is no digit.
    formats::write_file_atomically(std::filesystem::directory_iterator(cache.folder())->path(),
                                   std::string(input) + '!');
    require(!cache.load(key), "an entry with no checksum is not used");
    return value.has_value();
}

}  // namespace

const Target kCache{"cache", run, mutate_bytes};

}  // namespace fuzz
