// The few functions and constants of OpenCL 1.2 that are used are declared here, from the specification, so that bspc
// builds the same with no part of OpenCL installed.

#include "surfaces/terrain/opencl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "platform/shared_library.hpp"

namespace bspc::opencl {
namespace {

using Handle = void*;
using Status = std::int32_t;
using Count = std::uint32_t;
using Bits = std::uint64_t;
using Size = std::size_t;

constexpr Bits kGpu = 1U << 2U;
constexpr Bits kAnyDevice = 0xFFFF'FFFF;
constexpr Count kDeviceName = 0x102B;
constexpr Count kDoubleAbilities = 0x1032;
constexpr Count kBuildLog = 0x1183;
constexpr Bits kReadWriteCopy = 1U | 1U << 5U;

platform::SharedLibrary load_icd_loader() {
    try {
        return platform::SharedLibrary::named("libOpenCL.so.1", "OpenCL.dll");
    } catch (const platform::CannotLoad& error) {
        throw Error(fmt::format("OpenCL is not installed ({}); install your GPU's OpenCL driver", error.what()));
    }
}

struct Api {
    template <class Signature>
    struct Function {
        Function(const platform::SharedLibrary& library, const char* own_name)
            : name(own_name), call(library.find<Signature>(own_name)) {
            if (call == nullptr) {
                throw Error(fmt::format("the OpenCL library lacks {}; install your GPU's OpenCL driver", name));
            }
        }

        void check(Status status) const {
            if (status != 0) {
                throw Error(fmt::format("OpenCL's {} failed with error {}", name, status));
            }
        }

        /// For a function that returns its status.
        template <class... Arguments>
        void operator()(Arguments... arguments) const {
            check(call(arguments...));
        }

        /// For one that returns an object, and whose last parameter is for its status.
        template <class Release, class... Arguments>
        std::shared_ptr<void> make(const Release& release, Arguments... arguments) const {
            Status status = 0;
            Handle made = call(arguments..., &status);
            check(status);
            return {made, release.call};
        }

        const char* name;
        Signature* call;
    };

    platform::SharedLibrary library = load_icd_loader();
    Function<Status(Count, Handle*, Count*)> list_platforms{library, "clGetPlatformIDs"};
    Function<Status(Handle, Bits, Count, Handle*, Count*)> list_devices{library, "clGetDeviceIDs"};
    Function<Status(Handle, Count, Size, void*, Size*)> device_info{library, "clGetDeviceInfo"};
    Function<Handle(void*, Count, Handle*, void*, void*, Status*)> create_context{library, "clCreateContext"};
    Function<Handle(Handle, Handle, Bits, Status*)> create_queue{library, "clCreateCommandQueue"};
    Function<Handle(Handle, Count, const char**, Size*, Status*)> create_program{library, "clCreateProgramWithSource"};
    Function<Status(Handle, Count, Handle*, const char*, void*, void*)> build{library, "clBuildProgram"};
    Function<Status(Handle, Handle, Count, Size, void*, Size*)> build_info{library, "clGetProgramBuildInfo"};
    Function<Handle(Handle, const char*, Status*)> create_kernel{library, "clCreateKernel"};
    Function<Handle(Handle, Bits, Size, const void*, Status*)> create_buffer{library, "clCreateBuffer"};
    Function<Status(Handle, Count, Size, const void*)> set_argument{library, "clSetKernelArg"};
    Function<Status(Handle, Handle, Count, Size*, const Size*, Size*, Count, void*, void*)> start{
        library, "clEnqueueNDRangeKernel"};
    Function<Status(Handle, Handle, Count, Size, Size, void*, Count, void*, void*)> read{library,
                                                                                         "clEnqueueReadBuffer"};
    Function<Status(Handle)> release_context{library, "clReleaseContext"};
    Function<Status(Handle)> release_queue{library, "clReleaseCommandQueue"};
    Function<Status(Handle)> release_program{library, "clReleaseProgram"};
    Function<Status(Handle)> release_kernel{library, "clReleaseKernel"};
    Function<Status(Handle)> release_buffer{library, "clReleaseMemObject"};
};

/// What `list` finds. Finding nothing is an error to OpenCL, but not here.
template <class List, class... Arguments>
std::vector<Handle> handles_from(const List& list, Arguments... arguments) {
    constexpr Count kMost = 64;
    std::vector<Handle> handles(kMost);
    Count count = 0;
    const Status status = list.call(arguments..., kMost, handles.data(), &count);
    handles.resize(status == 0 ? std::min(count, kMost) : 0);
    return handles;
}

template <class Info, class... Arguments>
std::string text_from(const Info& info, Arguments... arguments) {
    Size size = 0;
    info(arguments..., Size{0}, nullptr, &size);
    std::string text(size + 1, '\0');
    info(arguments..., size, text.data(), nullptr);
    return text.substr(0, text.find('\0'));
}

Handle choose_device(const Api& api) {
    std::string unfit;
    for (const Bits kind : {kGpu, kAnyDevice}) {
        for (Handle platform : handles_from(api.list_platforms)) {
            for (Handle device : handles_from(api.list_devices, platform, kind)) {
                Bits abilities = 0;
                if (api.device_info.call(device, kDoubleAbilities, sizeof abilities, &abilities, nullptr) == 0 &&
                    abilities != 0) {
                    return device;
                }
                unfit = text_from(api.device_info, device, kDeviceName);
            }
        }
    }
    throw Error(unfit.empty()
                    ? "OpenCL finds no device; install your GPU's OpenCL driver"
                    : fmt::format("the OpenCL device '{}' has no double precision, which the heights need", unfit));
}

}  // namespace

struct Program::State {
    Api api;
    Handle device = choose_device(api);
    std::string name = text_from(api.device_info, device, kDeviceName);
    std::shared_ptr<void> context = api.create_context.make(api.release_context, nullptr, 1, &device, nullptr, nullptr);
    std::shared_ptr<void> queue = api.create_queue.make(api.release_queue, context.get(), device, 0);
    std::shared_ptr<void> program;
};

Program::Program(const char* source) : state_(std::make_unique<State>()) {
    auto& [api, device, name, context, queue, program] = *state_;
    program = api.create_program.make(api.release_program, context.get(), 1, &source, nullptr);
    if (api.build.call(program.get(), 1, &device, "", nullptr, nullptr) != 0) {
        const std::string log = text_from(api.build_info, program.get(), device, kBuildLog);
        throw Error(
            fmt::format("the OpenCL device '{}' cannot build the kernels: {}", name, log.substr(0, log.find('\n'))));
    }
}

Program::~Program() = default;

const std::string& Program::device_name() const {
    return state_->name;
}

Buffer Program::upload(std::span<const std::byte> bytes) const {
    const Api& api = state_->api;
    return {
        api.create_buffer.make(api.release_buffer, state_->context.get(), kReadWriteCopy, bytes.size(), bytes.data())};
}

void Program::download(const Buffer& buffer, std::span<std::byte> bytes) const {
    constexpr Count kWait = 1;
    state_->api.read(state_->queue.get(), buffer.memory.get(), kWait, 0, bytes.size(), bytes.data(), 0, nullptr,
                     nullptr);
}

void Program::run(const char* kernel, std::size_t columns, std::size_t rows,
                  std::initializer_list<Argument> arguments) const {
    const Api& api = state_->api;
    const std::shared_ptr<void> own = api.create_kernel.make(api.release_kernel, state_->program.get(), kernel);
    Count index = 0;
    for (const Argument& argument : arguments) {
        api.set_argument(own.get(), index++, argument.size,
                         argument.value != nullptr ? argument.value : static_cast<const void*>(&argument.memory));
    }
    // The driver's groups must divide these, and a grid's odd sizes would leave it only tiny ones.
    constexpr Size kStep = 32;
    const std::array sizes{(columns + kStep - 1) / kStep * kStep, (rows + kStep - 1) / kStep * kStep};
    api.start(state_->queue.get(), own.get(), 2, nullptr, sizes.data(), nullptr, 0, nullptr, nullptr);
}

}  // namespace bspc::opencl
