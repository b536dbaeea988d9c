#pragma once

// The pieces of a LightWave file, to be added together.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>

namespace lwo2::bytes {

inline std::string u2(std::size_t value) {
    return {static_cast<char>(value >> 8U), static_cast<char>(value)};
}

inline std::string u4(std::size_t value) {
    return u2(value >> 16U) + u2(value);
}

inline std::string words(std::initializer_list<std::size_t> values) {
    std::string all;
    for (const std::size_t value : values) {
        all += u2(value);
    }
    return all;
}

inline std::string floats(std::initializer_list<float> values) {
    std::string all;
    for (const float value : values) {
        all += u4(std::bit_cast<std::uint32_t>(value));
    }
    return all;
}

inline std::string padded(const std::string& data) {
    return data + std::string(data.size() % 2, '\0');
}

inline std::string text(const std::string& name) {
    return padded(name + '\0');
}

inline std::string chunk(const std::string& id, const std::string& data) {
    return id + u4(data.size()) + padded(data);
}

inline std::string field(const std::string& id, const std::string& data) {
    return id + u2(data.size()) + padded(data);
}

inline std::string layer(std::size_t number) {
    return chunk("LAYR", words({number, 0}) + floats({0, 0, 0}) + text(""));
}

inline std::string surface(const std::string& name, const std::string& fields) {
    return chunk("SURF", text(name) + text("") + fields);
}

inline std::string file(const std::string& chunks) {
    return chunk("FORM", "LWO2" + chunks);
}

}  // namespace lwo2::bytes
