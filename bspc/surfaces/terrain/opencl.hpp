#pragma once

// Running kernels on an OpenCL device. The library is loaded only when a device is opened.

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

namespace bspc::opencl {

/// what() says what is wrong, and what to do about it.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An array on the device.
struct Buffer {
    std::shared_ptr<void> memory;
};

/// A buffer, or a number that is passed by value. It must not outlive that.
struct Argument {
    Argument(const Buffer& buffer) : memory(buffer.memory.get()) {}  // NOLINT(google-explicit-constructor)
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Argument(const Number& number) : value(&number), size(sizeof number) {}  // NOLINT(google-explicit-constructor)

    void* memory = nullptr;
    const void* value = nullptr;
    std::size_t size = sizeof(void*);
};

/// A program on one device. Its functions throw Error, and may be called by several threads at once.
class Program {
public:
    /// Builds the source for a device that has doubles: a GPU if there is one.
    explicit Program(const char* source);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    [[nodiscard]] const std::string& device_name() const;

    [[nodiscard]] Buffer upload(std::span<const std::byte> bytes) const;
    /// Waits for the kernels that have been started.
    void download(const Buffer& buffer, std::span<std::byte> bytes) const;

    /// Starts the kernel, after those before it, for at least so many columns and rows. It must ignore any beyond.
    void run(const char* kernel, std::size_t columns, std::size_t rows,
             std::initializer_list<Argument> arguments) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace bspc::opencl
