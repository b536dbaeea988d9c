// TinyGLTF reads past the end of a short chunk, recurses as deep as the JSON goes, and takes any amount of memory. So
// the container and the JSON are surveyed before it sees them.

#include "model/gltf/document.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

#include "decl/text.hpp"
#include "model/own_materials.hpp"

namespace formats::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in the file");

constexpr int kDeepestJson = 64;
constexpr std::size_t kMostJsonObjects = 1'000'000;
constexpr std::size_t kMostJsonValues = 8'000'000;
constexpr std::size_t kMostKeptValues = 32'768;

/// The starts of the names of the extensions that are read, or that a prop can do without.
constexpr std::array kKnownExtensions{"KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_",
                                      "KHR_lights_punctual", "EXT_texture_webp"};

/// Text from the file or about it, fit for one line of a message.
std::string shown(std::string_view text) {
    constexpr std::size_t kLongest = 200;
    std::string line = decl::to_utf8(text.substr(0, std::min(text.find_last_not_of(". \n") + 1, kLongest)));
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
    return line;
}

/// Checks that the chunks of a .glb are within it, and returns the first.
std::string_view json_chunk(std::string_view bytes) {
    const auto word_at = [&](std::size_t offset) -> std::size_t {
        if (offset + sizeof(std::uint32_t) > bytes.size()) {
            throw ModelError(fmt::format("byte {}: the file ends in the middle of a header", bytes.size()));
        }
        std::uint32_t word = 0;
        std::memcpy(&word, &bytes[offset], sizeof word);
        return word;
    };
    if (word_at(4) != 2) {
        throw ModelError(fmt::format("it is glTF version {}; export it as glTF 2.0", word_at(4)));
    }
    constexpr std::size_t kFirstChunk = 12;
    constexpr std::size_t kChunkHeader = 8;
    const std::size_t length = word_at(8);
    if (length > bytes.size()) {
        throw ModelError(fmt::format("the file is cut short: it has {} of its {} bytes", bytes.size(), length));
    }
    for (std::size_t start = kFirstChunk; start == kFirstChunk || start < length;
         start += kChunkHeader + word_at(start)) {
        if (start + kChunkHeader + word_at(start) > length) {
            throw ModelError(fmt::format("byte {}: this chunk runs past the end of the file", start));
        }
    }
    return bytes.substr(kFirstChunk + kChunkHeader, word_at(kFirstChunk));
}

/// Checks the size of the JSON, and keeps only the members that must be looked at before TinyGLTF reads the rest.
nlohmann::json survey(std::string_view text) {
    using Event = nlohmann::json::parse_event_t;
    std::size_t objects = 0;
    std::size_t values = 0;
    std::size_t kept_values = 0;
    bool is_kept = true;
    const auto keeps = [&](int depth, Event event, const nlohmann::json& parsed) {
        objects += event == Event::object_start ? 1 : 0;
        if (depth > kDeepestJson) {
            throw ModelError(fmt::format("its JSON is nested more than {} deep", kDeepestJson));
        }
        if (objects > kMostJsonObjects || ++values > kMostJsonValues) {
            throw ModelError(fmt::format("its JSON has more than the limit of {} objects or {} keys and values",
                                         kMostJsonObjects, kMostJsonValues));
        }
        if (depth == 1 && event == Event::key) {
            is_kept = parsed == "asset" || parsed == "buffers" || parsed == "extensionsRequired";
            return is_kept;
        }
        // The parser searches a list that is kept each time that it adds an object to it.
        if (is_kept && ++kept_values > kMostKeptValues) {
            throw ModelError(fmt::format("its buffers and its asset have more than the limit of {} keys and values",
                                         kMostKeptValues));
        }
        return true;
    };
    return nlohmann::json::parse(text, keeps);
}

/// Refuses a file whose version, extensions or buffers are not for this reader.
nlohmann::json checked(nlohmann::json head) {
    const std::string version = head.value("/asset/version"_json_pointer, "");
    if (!version.starts_with("2.")) {
        throw ModelError(version.empty() ? "it is not glTF, since it has no asset version"
                                         : "it is glTF version " + shown(version) + "; export it as glTF 2.0");
    }
    for (const nlohmann::json& required : head["extensionsRequired"]) {
        const std::string name = required.get<std::string>();
        if (std::ranges::none_of(kKnownExtensions, [&](const char* start) { return name.starts_with(start); })) {
            throw ModelError(fmt::format("it needs the extension {}, which bspc does not read; export it without {}",
                                         shown(name), name.ends_with("_compression") ? "compression" : "that"));
        }
    }
    std::size_t total = 0;
    for (const nlohmann::json& buffer : head["buffers"]) {
        const nlohmann::json& length = buffer.at("byteLength");
        const std::size_t size = length.is_number_unsigned() ? length.get<std::size_t>() : 0;
        total += std::min(size, kMostBytes + 1);
        if (size == 0 || total > kMostBytes) {
            throw ModelError(size == 0 ? "a buffer's byteLength is not a whole number above 0"
                                       : "its buffers hold more than the limit of 512 MiB");
        }
    }
    return head;
}

/// Gives TinyGLTF the buffers from the game's files, and no other file. It asks for them in order, before any image.
struct LinkedBuffers {
    const nlohmann::json& listed;
    const tinygltf::Model& document;
    const ModelReading& reading;
    std::size_t bytes_read = 0;

    [[nodiscard]] bool is_one_wanted() const { return document.buffers.size() < listed.size(); }

    std::vector<unsigned char> read_next() {
        const nlohmann::json& buffer = listed.at(document.buffers.size());
        const std::size_t size = buffer.at("byteLength").get<std::size_t>();
        const std::vector<std::string> paths = linked_paths(reading.name, unescaped(buffer.value("uri", "")));
        for (const std::string& path : paths) {
            if (const auto bytes = reading.options.read_file ? reading.options.read_file(path) : std::nullopt) {
                bytes_read += bytes->size();
                if (bytes_read > kMostBytes) {
                    throw ModelError("its buffers' files hold more than the limit of 512 MiB");
                }
                if (bytes->size() < size) {
                    throw ModelError(fmt::format("its buffer '{}' has {} bytes, and not {}; export the model again",
                                                 shown(path), bytes->size(), size));
                }
                return {bytes->data(), bytes->data() + size};
            }
        }
        throw ModelError("its buffer '" + shown(paths[0]) + "' is not in the game folders");
    }

    tinygltf::FsCallbacks callbacks() {
        return {[](const std::string&, void* self) { return static_cast<LinkedBuffers*>(self)->is_one_wanted(); },
                [](const std::string& path, void*) { return path; },
                [](std::vector<unsigned char>* bytes, std::string*, const std::string&, void* self) {
                    *bytes = static_cast<LinkedBuffers*>(self)->read_next();
                    return true;
                },
                nullptr, this};
    }
};

/// For an image in a buffer view, `bytes` may point anywhere.
bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/, int /*width*/,
                int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView == -1) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

tinygltf::Model parse(std::string_view bytes, const ModelReading& reading) {
    const bool is_binary = bytes.starts_with("glTF");
    const nlohmann::json head = checked(survey(is_binary ? json_chunk(bytes) : bytes));
    tinygltf::Model document;
    LinkedBuffers buffers{head.at("buffers"), document, reading};
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(buffers.callbacks());
    parser.SetImageLoader(keep_image, nullptr);
    std::string error;
    std::string warnings;
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    if (!(is_binary
              ? parser.LoadBinaryFromMemory(&document, &error, &warnings, data, static_cast<unsigned>(bytes.size()))
              : parser.LoadASCIIFromString(&document, &error, &warnings, bytes.data(),
                                           static_cast<unsigned>(bytes.size()), ""))) {
        throw ModelError("it is not valid glTF: " + shown(error));
    }
    return document;
}

}  // namespace

tinygltf::Model read_document(std::string_view bytes, const ModelReading& reading) {
    try {
        return parse(bytes, reading);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view what = error.what();
        throw ModelError("its JSON is not valid glTF: " + shown(what.substr(what.find("] ") + 2)));
    } catch (const std::out_of_range&) {
        // TinyGLTF takes the first byte of what may be empty.
        throw ModelError("it has an empty buffer or image");
    }
}

std::string_view bytes_of_view(const tinygltf::Model& document, int index) {
    const tinygltf::BufferView& view = item(document.bufferViews, index, "buffer view");
    const std::vector<unsigned char>& data = item(document.buffers, view.buffer, "buffer").data;
    if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
        throw ModelError(fmt::format("buffer view {} runs past the end of its buffer", index));
    }
    return {reinterpret_cast<const char*>(data.data()) + view.byteOffset, view.byteLength};
}

std::string unescaped(std::string_view uri) {
    std::string path;
    while (!uri.empty()) {
        unsigned char byte = 0;
        const bool is_escape = uri.size() >= 3 && uri[0] == '%' &&
                               std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
        path += is_escape ? static_cast<char>(byte) : uri[0];
        uri.remove_prefix(is_escape ? 3 : 1);
    }
    return path;
}

}  // namespace formats::gltf
