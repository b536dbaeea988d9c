#include "textures/bake.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <string_view>
#include <tuple>

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "decl/text.hpp"
#include "textures/built_in.hpp"
#include "textures/image_operations.hpp"
#include "textures/recipe.hpp"

namespace bspc {

namespace {

using textures::Faces;
using textures::Image;
using textures::Recipe;

/// The image, a function's result or the first level of floats, and the output.
constexpr std::size_t kWorkingBytesPerTexel = 12;

/// Makes threads wait until there is room. Whoever holds a share must start no parallel work: a thread that waits for
/// such work may take up another texture, and then wait for its own share.
class MemoryBudget {
public:
    class Share {
    public:
        Share(MemoryBudget& budget, std::size_t bytes) : budget_(budget), bytes_(std::min(bytes, budget.total_)) {
            std::unique_lock lock(budget_.mutex_);
            budget_.freed_.wait(lock, [&] { return bytes_ <= budget_.total_ - budget_.used_; });
            budget_.used_ += bytes_;
        }
        Share(const Share&) = delete;
        Share& operator=(const Share&) = delete;
        ~Share() {
            const std::scoped_lock lock(budget_.mutex_);
            budget_.used_ -= bytes_;
            budget_.freed_.notify_all();
        }

    private:
        MemoryBudget& budget_;
        std::size_t bytes_;
    };

    explicit MemoryBudget(std::size_t bytes) : total_(std::max<std::size_t>(bytes, 1)) {}

private:
    const std::size_t total_;
    std::size_t used_ = 0;
    std::mutex mutex_;
    std::condition_variable freed_;
};

/// The work that all the requests for one image and one use share.
struct Job {
    const TextureRequest* request;
    const Recipe* recipe;
    BakedTexture texture;
    std::vector<textures::Failure> failures;
    std::size_t hash = 0;  ///< Of the finest level.
};

/// Drops alpha where it is not read, and gives the plainest use that bakes the same.
TextureUse simplify(Faces& faces, TextureUse use) {
    if (!textures::is_srgb(use)) {
        return use;
    }
    const bool ignores_alpha = use == TextureUse::color || use == TextureUse::specular;
    bool is_opaque = true;
    for (Image& face : faces) {
        for (formats::Rgba& texel : face.pixels) {
            texel[3] = ignores_alpha ? 255 : texel[3];
            is_opaque = is_opaque && texel[3] == 255;
        }
    }
    return is_opaque ? TextureUse::color : use;
}

TextureFormat block_format(TextureUse simplified) {
    switch (simplified) {
        case TextureUse::color:
            return TextureFormat::bc1;
        case TextureUse::normal:
            return TextureFormat::bc5;
        case TextureUse::data:
            return TextureFormat::rgba8;
        default:
            return TextureFormat::bc3;
    }
}

BakedTexture bake_faces(Faces faces, const TextureRequest& request, const BakeOptions& options) {
    const TextureUse use = simplify(faces, request.use);
    const bool is_exact =
        request.texture.high_quality || request.texture.image.function == decl::ImageFunction::built_in;
    BakedTexture texture{
        .name = decl::to_lower(decl::to_string(request.texture.image)),
        .format = options.compress && !is_exact ? block_format(use) : TextureFormat::rgba8,
        .srgb = textures::is_srgb(use),
        .width = faces[0].width,
        .height = faces[0].height,
        .faces = static_cast<std::uint32_t>(faces.size()),
    };
    for (Image& face : faces) {
        std::size_t index = 0;
        textures::for_each_mip_level(std::move(face), use, request.alpha_threshold, [&](const Image& level) {
            texture.levels.resize(std::max(texture.levels.size(), index + 1));
            std::vector<std::uint8_t>& bytes = texture.levels[index++];
            const bool is_first_face = bytes.empty();
            textures::encode(level, texture.format, bytes);
            if (is_first_face) {
                bytes.reserve(bytes.size() * texture.faces);
            }
        });
    }
    return texture;
}

BakedTexture bake_hdr_faces(const Faces& faces, const TextureRequest& request) {
    return {.name = decl::to_lower(decl::to_string(request.texture.image)),
            .format = TextureFormat::rgb9e5,
            .width = faces[0].width,
            .height = faces[0].height,
            .faces = static_cast<std::uint32_t>(faces.size()),
            .levels = textures::hdr_levels(faces)};
}

/// Leaves the job without levels if a file is at fault. That is not kept, so it is reported by every compile.
void bake_files(Job& job, const textures::RecipeFiles& recipe_files, const decl::Dialect& dialect,
                const BakeOptions& options, MemoryBudget& budget) {
    const TextureRequest& request = *job.request;
    Hash key{};
    if (options.cache != nullptr) {
        key = encoding::key_of("texture", job.recipe->key(), recipe_files.hashes(), to_string(request.texture.image),
                               request.texture.high_quality, request.use, request.alpha_threshold, dialect.id,
                               options.compress);
        if (auto kept = encoding::load<BakedTexture>(*options.cache, key)) {
            job.texture = std::move(*kept);
            return;
        }
    }
    const MemoryBudget::Share share(budget, recipe_files.texel_count() * kWorkingBytesPerTexel);
    if (Faces faces = recipe_files.follow(dialect, job.failures); !faces.empty()) {
        job.texture =
            recipe_files.is_hdr() ? bake_hdr_faces(faces, request) : bake_faces(std::move(faces), request, options);
        if (options.cache != nullptr) {
            options.cache->store(key, encoding::encode(job.texture));
        }
    }
}

void run(Job& job, const formats::GameFiles& game, const decl::Dialect& dialect, const BakeOptions& options,
         MemoryBudget& budget) {
    if (job.recipe->faults.empty()) {
        bake_files(job, textures::RecipeFiles(*job.recipe, game, job.request->use), dialect, options, budget);
    }
    if (job.texture.levels.empty()) {
        const std::size_t faces = job.request->texture.layout == decl::ImageLayout::flat ? 1 : 6;
        job.texture = bake_faces(Faces(faces, textures::placeholder_image(job.request->use)), *job.request, options);
        job.texture.placeholder = true;
    }
    const std::vector<std::uint8_t>& finest = job.texture.levels[0];
    job.hash = std::hash<std::string_view>{}({reinterpret_cast<const char*>(finest.data()), finest.size()});
}

/// Returns the index of each request's job.
std::vector<std::size_t> plan_jobs(std::span<const TextureRequest> requests, std::span<const Recipe> recipes,
                                   std::vector<Job>& jobs) {
    std::map<std::tuple<std::string, bool, TextureUse, int, bool>, std::size_t> by_key;
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < requests.size(); ++index) {
        const TextureRequest& request = requests[index];
        const bool is_tested = request.use == TextureUse::alpha_tested;
        const int cut = is_tested ? textures::highest_failing_alpha(request.alpha_threshold) : 0;
        const auto [place, is_new] = by_key.try_emplace(
            {recipes[index].key(), recipes[index].faults.empty(), request.use, cut, request.texture.high_quality},
            jobs.size());
        if (is_new) {
            jobs.push_back({&request, &recipes[index]});
        }
        indices.push_back(place->second);
    }
    return indices;
}

bool can_share(const BakedTexture& a, const BakedTexture& b) {
    const auto contents = [](const BakedTexture& each) {
        return std::tie(each.format, each.srgb, each.width, each.height, each.faces, each.placeholder, each.levels);
    };
    return (!a.placeholder || a.name == b.name) && contents(a) == contents(b);
}

/// Moves the jobs' textures to `stored`, equal ones only once, and returns the index of each.
std::vector<std::size_t> store_once(std::vector<Job>& jobs, std::vector<BakedTexture>& stored) {
    std::map<std::size_t, std::vector<std::size_t>> by_hash;
    std::vector<std::size_t> indices;
    for (Job& job : jobs) {
        std::vector<std::size_t>& alike = by_hash[job.hash];
        const auto same = std::ranges::find_if(alike, [&](std::size_t i) { return can_share(stored[i], job.texture); });
        indices.push_back(same != alike.end() ? *same : stored.size());
        if (same == alike.end()) {
            alike.push_back(stored.size());
            stored.push_back(std::move(job.texture));
        }
    }
    return indices;
}

}  // namespace

BakedTextures bake_textures(std::span<const TextureRequest> requests, const formats::GameFiles& game,
                            const decl::Dialect& dialect, const BakeOptions& options) {
    const std::vector<Recipe> recipes = map_parallel(
        requests, [&](const TextureRequest& request) { return textures::find_recipe(request.texture, game, dialect); });
    std::vector<Job> jobs;
    const std::vector<std::size_t> job_of = plan_jobs(requests, recipes, jobs);
    MemoryBudget budget(options.working_memory);
    for_each_index(jobs.size(), [&](std::size_t index) { run(jobs[index], game, dialect, options, budget); });

    BakedTextures baked;
    const std::vector<std::size_t> texture_of = store_once(jobs, baked.textures);
    for (std::size_t index = 0; index < requests.size(); ++index) {
        BakedTextures::Answer answer{texture_of[job_of[index]], recipes[index].faults};
        for (const textures::Failure& failure : jobs[job_of[index]].failures) {
            const decl::Span span = recipes[index].steps[failure.step].image->span;
            answer.faults.push_back({TextureFault::Kind::unreadable, span, failure.message});
        }
        for (const textures::Step& step : recipes[index].steps) {
            answer.files.insert(answer.files.end(), step.files.begin(), step.files.end());
        }
        baked.answers.push_back(std::move(answer));
    }
    return baked;
}

}  // namespace bspc
