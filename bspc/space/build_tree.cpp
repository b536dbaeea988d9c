#include <algorithm>
#include <atomic>
#include <utility>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "space/tree.hpp"

namespace bspc {
namespace {

/// A leaf that may need dividing.
struct Job {
    NodeIndex node = 0;
    Cell space;
    std::vector<Fragment> fragments;
    Contents background = kOpen;
};

/// Brushes that all cross each other make cubically many fragments. Those of real maps are cut a few times each.
class CutLimit {
public:
    explicit CutLimit(std::size_t volumes) : most_(kMostOfAnyMap + kMostOfEach * volumes) {}

    void add(std::size_t count) {
        if (count > 0 && made_.fetch_add(count) + count > most_) {
            throw BeyondLimit("so many brushes cross each other that they would be cut more than the limit of " +
                              std::to_string(kMostOfAnyMap) + " times, and " + std::to_string(kMostOfEach) +
                              " times each besides; make the intricate ones into models");
        }
    }

private:
    static constexpr std::size_t kMostOfAnyMap = 500'000;
    static constexpr std::size_t kMostOfEach = 100;

    std::size_t most_;
    std::atomic<std::size_t> made_ = 0;
};

/// A fragment with no faces left is bounded by node planes alone, so it fills the job's space.
/// Settles the contents, and drops the fragments that no longer matter.
void apply_filling_fragments(Job& job) {
    for (const Fragment& fragment : job.fragments) {
        if (!fragment.faces.empty() || fragment.contents == kOpen) {
            continue;
        }
        job.background = fragment.contents;
        if (fragment.contents != kPortal) {
            job.fragments.clear();
            return;
        }
    }
    std::erase_if(job.fragments, [](const Fragment& fragment) { return fragment.faces.empty(); });
}

/// Brings a fragment's bounds and faces up to date with a cut.
void refit(Fragment& fragment) {
    fragment.bounds = bounds_of(fragment.cell);
    std::size_t count = 0;
    for (const PlaneId face : fragment.faces) {
        fragment.faces[count] = face;
        count += has_face(fragment.cell, face) ? 1 : 0;
    }
    fragment.faces.resize(count);
}

/// Also takes the splitter from the fragment's faces.
Placement place(const PlaneTable& planes, Fragment& fragment, PlaneId splitter) {
    const Plane& plane = planes[splitter];
    const double middle = plane.distance(fragment.bounds.center());
    if (std::abs(middle) > plane.reach_of(fragment.bounds) + 2 * kUncertainDistance) {
        return middle > 0 ? Placement::front : Placement::back;
    }
    // A fragment lies behind its own faces.
    const auto face = std::ranges::find_if(fragment.faces, [&](PlaneId id) { return coplanar(id, splitter); });
    if (face != fragment.faces.end()) {
        const Placement placement = *face == splitter ? Placement::back : Placement::front;
        fragment.faces.erase(face);
        return placement;
    }
    return place(planes, fragment.cell, splitter);
}

/// Returns the fragments in front of the splitter, and leaves those behind it.
std::vector<Fragment> split_off_front(const PlaneTable& planes, std::vector<Fragment>& fragments, PlaneId splitter) {
    if (fragments.size() == 1) {
        // The splitter is one of its faces.
        return place(planes, fragments[0], splitter) == Placement::front ? std::exchange(fragments, {})
                                                                         : std::vector<Fragment>();
    }
    std::vector<Fragment> front;
    auto behind = fragments.begin();
    for (auto fragment = fragments.begin(); fragment != fragments.end(); ++fragment) {
        const Placement placement = place(planes, *fragment, splitter);
        if (placement != Placement::back && front.empty()) {
            front.reserve(fragments.end() - fragment);
        }
        if (placement == Placement::front) {
            front.push_back(std::move(*fragment));
            continue;
        }
        if (placement == Placement::across) {
            front.push_back({{split_off_front(planes, fragment->cell, splitter), fragment->faces, fragment->contents}});
            refit(front.back());
            refit(*fragment);
        }
        if (behind != fragment) {
            *behind = std::move(*fragment);
        }
        ++behind;
    }
    fragments.erase(behind, fragments.end());
    return front;
}

/// Builds the tree for a job. Leaves with at most `defer_size` fragments are left undivided, in `deferred`.
Tree divide(const PlaneTable& planes, Job root, std::size_t defer_size, std::vector<Job>& deferred, CutLimit& cuts) {
    Tree tree;
    tree.nodes.emplace_back();
    std::vector<Job> pending;
    root.node = 0;
    apply_filling_fragments(root);
    pending.push_back(std::move(root));
    while (!pending.empty()) {
        Job job = std::move(pending.back());
        pending.pop_back();
        if (job.fragments.empty()) {
            tree.nodes[job.node].contents = job.background;
            if (job.background != kSolid) {
                tree.nodes[job.node].cell = std::move(job.space);
            }
            continue;
        }
        if (job.fragments.size() <= defer_size) {
            deferred.push_back(std::move(job));
            continue;
        }

        const PlaneId splitter = choose_splitter(planes, job.fragments);
        const auto first_child = static_cast<NodeIndex>(tree.nodes.size());
        const std::size_t whole = job.fragments.size();
        Job front{first_child, {}, split_off_front(planes, job.fragments, splitter), job.background};
        cuts.add(front.fragments.size() + job.fragments.size() - whole);
        if (const Placement placement = place(planes, job.space, splitter); placement != Placement::across) {
            // The face lies on the boundary of the space, so it divides nothing.
            if (placement == Placement::front) {
                job.fragments = std::move(front.fragments);
            }
            apply_filling_fragments(job);
            pending.push_back(std::move(job));
            continue;
        }
        Job back{first_child + 1, std::move(job.space), std::move(job.fragments), job.background};
        apply_filling_fragments(front);
        apply_filling_fragments(back);
        front.space = split_off_front(planes, back.space, splitter);
        for (Job* child : {&back, &front}) {
            pending.push_back(std::move(*child));
            tree.nodes.push_back({.parent = job.node});
        }
        tree.nodes[job.node].plane = splitter;
        tree.nodes[job.node].front = first_child;
    }
    return tree;
}

}  // namespace

Tree build_tree(const PlaneTable& planes, Cell space, std::vector<Volume> volumes, Contents background) {
    // The size of a parallel job follows from the input, not from the number of threads.
    constexpr std::size_t kSmallestJob = 64;
    constexpr std::size_t kJobsWanted = 32;
    const std::size_t job_size = std::max(kSmallestJob, volumes.size() / kJobsWanted);

    Job root{.space = std::move(space), .background = background};
    root.fragments.reserve(volumes.size());
    for (Volume& volume : volumes) {
        const Box bounds = bounds_of(volume.cell);
        root.fragments.push_back({std::move(volume), bounds});
    }
    std::vector<Job> jobs;
    CutLimit cuts(volumes.size());
    Tree tree = divide(planes, std::move(root), job_size, jobs, cuts);

    std::vector<NodeIndex> leaves(jobs.size());
    std::ranges::transform(jobs, leaves.begin(), &Job::node);
    std::vector<Tree> subtrees = map_parallel(jobs, [&](Job& job) {
        std::vector<Job> none;
        return divide(planes, std::move(job), 0, none, cuts);
    });
    tree.nodes.reserve(sum_of(subtrees, tree.nodes.size(), [](const Tree& subtree) { return subtree.nodes.size(); }));
    for (std::size_t i = 0; i < subtrees.size(); ++i) {
        tree.graft(leaves[i], std::move(subtrees[i]));
    }
    return tree;
}

}  // namespace bspc
