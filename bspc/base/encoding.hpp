#pragma once

// Values as bytes, for the cache's keys and entries. Only the build that wrote them reads them, so they are as in
// memory, less the padding, and a checksum has passed before they are decoded.

#include <array>
#include <cstring>
#include <exception>
#include <functional>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "bspc/cache.hpp"

namespace bspc::encoding {

struct AnyField {
    template <class T>
    operator T() const;
};

/// The most values that a struct can be initialised from.
template <class T, class... Fields>
constexpr std::size_t count_fields() {
    if constexpr (requires { T{Fields{}..., AnyField{}}; }) {
        return count_fields<T, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

/// All the fields of a plain struct, so that one which is added later is never left out of a key.
template <class T>
auto fields_of(T& value) {
    constexpr std::size_t kCount = count_fields<std::remove_const_t<T>>();
    static_assert(kCount <= 14, "add a line below for this number of fields");
#define BSPC_TIE_IF(count, ...)        \
    if constexpr (kCount == (count)) { \
        auto& [__VA_ARGS__] = value;   \
        return std::tie(__VA_ARGS__);  \
    }
    BSPC_TIE_IF(1, a)
    BSPC_TIE_IF(2, a, b)
    BSPC_TIE_IF(3, a, b, c)
    BSPC_TIE_IF(4, a, b, c, d)
    BSPC_TIE_IF(5, a, b, c, d, e)
    BSPC_TIE_IF(6, a, b, c, d, e, f)
    BSPC_TIE_IF(7, a, b, c, d, e, f, g)
    BSPC_TIE_IF(8, a, b, c, d, e, f, g, h)
    BSPC_TIE_IF(9, a, b, c, d, e, f, g, h, i)
    BSPC_TIE_IF(10, a, b, c, d, e, f, g, h, i, j)
    BSPC_TIE_IF(11, a, b, c, d, e, f, g, h, i, j, k)
    BSPC_TIE_IF(12, a, b, c, d, e, f, g, h, i, j, k, l)
    BSPC_TIE_IF(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    BSPC_TIE_IF(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
#undef BSPC_TIE_IF
}

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// Collects the many small fields in a block, and hands each full block to a function.
class Writer {
public:
    static constexpr bool kReads = false;

    explicit Writer(std::function<void(std::string_view)> take) : take_(std::move(take)) {}

    void copy(const void* from, std::size_t size) {
        if (size > block_.size() - used_) [[unlikely]] {
            flush();
            take_({static_cast<const char*>(from), size});
        } else if (size > 0) {
            std::memcpy(block_.data() + used_, from, size);
            used_ += size;
        }
    }

    void flush() { take_({block_.data(), std::exchange(used_, 0)}); }

private:
    std::function<void(std::string_view)> take_;
    std::size_t used_ = 0;
    std::array<char, 16384> block_;
};

/// Thrown for an entry that is not what its key stands for.
struct MalformedEntry : std::exception {};

struct Reader {
    static constexpr bool kReads = true;
    std::string_view bytes;

    void expect(std::size_t size) const {
        if (size > bytes.size()) {
            throw MalformedEntry();
        }
    }

    void copy(void* to, std::size_t size) {
        expect(size);
        if (size > 0) {
            std::memcpy(to, bytes.data(), size);
        }
        bytes.remove_prefix(size);
    }
};

/// Specialise this, with a static function `transfer(io, value)`, for a class that cannot be taken apart.
template <class T>
struct Custom;

/// Writes the value, or reads it.
template <class Io, class T>
void transfer(Io& io, T& value) {
    using Plain = std::remove_const_t<T>;
    if constexpr (Io::kReads && std::is_same_v<Plain, bool>) {
        char byte = 0;
        io.copy(&byte, sizeof byte);
        value = byte != 0;
    } else if constexpr (Number<Plain>) {
        io.copy(&value, sizeof value);
    } else if constexpr (requires { sizeof(Custom<Plain>); }) {
        Custom<Plain>::transfer(io, value);
    } else if constexpr (requires { Plain::SizeAtCompileTime; }) {
        static_assert(Plain::SizeAtCompileTime > 0, "a matrix must be of fixed size");
        io.copy(value.data(), sizeof(*value.data()) * Plain::SizeAtCompileTime);
    } else if constexpr (requires { std::tuple_size<Plain>::value; }) {
        std::apply([&](auto&... part) { (transfer(io, part), ...); }, value);
    } else if constexpr (requires { Plain::fields_of(value); }) {
        auto fields = Plain::fields_of(value);
        transfer(io, fields);
    } else if constexpr (std::is_aggregate_v<Plain>) {
        auto fields = fields_of(value);
        transfer(io, fields);
    } else if constexpr (requires { value.has_value(); }) {
        bool is_there = value.has_value();
        transfer(io, is_there);
        if constexpr (Io::kReads) {
            value = is_there ? Plain(typename Plain::value_type{}) : std::nullopt;
        }
        if (is_there) {
            transfer(io, *value);
        }
    } else {
        std::size_t size = value.size();
        transfer(io, size);
        if constexpr (Io::kReads) {
            io.expect(size);
            value.resize(size);
        }
        if constexpr (Number<std::ranges::range_value_t<Plain>>) {
            io.copy(value.data(), size * sizeof(*value.data()));
        } else {
            for (auto& element : value) {
                transfer(io, element);
            }
        }
    }
}

template <>
struct Custom<std::vector<bool>> {
    static void transfer(Writer& writer, const std::vector<bool>& bits) {
        const std::string bytes(bits.begin(), bits.end());
        encoding::transfer(writer, bytes);
    }
};

template <class... T>
void write_to(std::function<void(std::string_view)> take, const T&... values) {
    Writer writer(std::move(take));
    (transfer(writer, values), ...);
    writer.flush();
}

template <class... T>
std::string encode(const T&... values) {
    // Measured first, since growing a large string costs more than a second pass. The cache appends a checksum.
    std::size_t size = 2 * sizeof(Hash);
    write_to([&](std::string_view block) { size += block.size(); }, values...);
    std::string bytes;
    bytes.reserve(size);
    write_to([&](std::string_view block) { bytes += block; }, values...);
    return bytes;
}

/// `kind` says what is made of the inputs.
template <class... T>
Hash key_of(std::string_view kind, const T&... inputs) {
    std::vector<Hash> hashes;
    write_to([&](std::string_view block) { hashes.push_back(hash_of(block)); }, kind, inputs...);
    return hash_of(encode(hashes));
}

template <class T>
std::optional<T> load(Cache& cache, const Hash& key) {
    std::optional<T> value;
    if (const std::optional<std::string> bytes = cache.load(key)) {
        Reader reader{*bytes};
        try {
            transfer(reader, value.emplace());
        } catch (const MalformedEntry&) {
            return std::nullopt;
        }
    }
    return value;
}

/// What `make` returns, which must follow from `kind` and the inputs alone. It may move from them.
template <class Make, class... Inputs>
auto cached_result(Cache* cache, std::string_view kind, const Make& make, const Inputs&... inputs) {
    if (cache == nullptr) {
        return make();
    }
    const Hash key = key_of(kind, inputs...);
    auto result = load<decltype(make())>(*cache, key);
    if (!result) {
        result = make();
        cache->store(key, encode(*result));
    }
    return std::move(*result);
}

}  // namespace bspc::encoding
