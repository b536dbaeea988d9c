#include <algorithm>

#include "parallel.hpp"
#include "tree/choose_splitter.hpp"
#include "tree/tree.hpp"

namespace bspc {
namespace {

/// A leaf that may need dividing.
struct Job {
    NodeIndex node = 0;
    Cell space;
    std::vector<Fragment> fragments;
    Contents background = kOpen;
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

Fragment part_behind(const PlaneTable& planes, const Fragment& whole, PlaneId plane) {
    Fragment part;
    part.cell = part_behind_crossing(planes, whole.cell, plane);
    part.contents = whole.contents;
    part.bounds = bounds_of(part.cell);
    part.faces.reserve(whole.faces.size());
    std::ranges::copy_if(whole.faces, std::back_inserter(part.faces),
                         [&](PlaneId face) { return has_face(part.cell, face); });
    return part;
}

void distribute(const PlaneTable& planes, std::vector<Fragment>& fragments, PlaneId splitter, Job& front, Job& back) {
    const Plane& plane = planes[splitter];
    front.fragments.reserve(fragments.size());
    back.fragments.reserve(fragments.size());
    for (Fragment& fragment : fragments) {
        const double middle = plane.distance(fragment.bounds.center());
        const double reach = plane.normal.cwiseAbs().dot(fragment.bounds.sizes()) / 2;
        if (std::abs(middle) > reach + 2 * kUncertainDistance) {
            (middle > 0 ? front : back).fragments.push_back(std::move(fragment));
            continue;
        }
        // A fragment lies behind its own faces.
        const auto face = std::ranges::find_if(fragment.faces, [&](PlaneId id) { return coplanar(id, splitter); });
        if (face != fragment.faces.end()) {
            Job& side = *face == splitter ? back : front;
            fragment.faces.erase(face);
            side.fragments.push_back(std::move(fragment));
            continue;
        }
        const Placement placement = place(planes, fragment.cell, splitter);
        if (placement == Placement::across) {
            front.fragments.push_back(part_behind(planes, fragment, flipped(splitter)));
            back.fragments.push_back(part_behind(planes, fragment, splitter));
        } else {
            (placement == Placement::front ? front : back).fragments.push_back(std::move(fragment));
        }
    }
}

/// Builds the tree for a job. Leaves with at most `defer_size` fragments are left undivided, in `deferred`.
Tree divide(const PlaneTable& planes, Job root, std::size_t defer_size, std::vector<Job>& deferred) {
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
        Job front{.node = first_child, .background = job.background};
        Job back{.node = first_child + 1, .background = job.background};
        distribute(planes, job.fragments, splitter, front, back);
        if (const Placement placement = place(planes, job.space, splitter); placement != Placement::across) {
            // The face lies on the boundary of the space, so it divides nothing.
            job.fragments = std::move(placement == Placement::front ? front.fragments : back.fragments);
            apply_filling_fragments(job);
            pending.push_back(std::move(job));
            continue;
        }
        for (Job* child : {&back, &front}) {
            apply_filling_fragments(*child);
            if (child->background != kSolid) {
                child->space = part_behind_crossing(planes, job.space, child == &back ? splitter : flipped(splitter));
            }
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
    Tree tree = divide(planes, std::move(root), job_size, jobs);

    std::vector<NodeIndex> leaves(jobs.size());
    std::ranges::transform(jobs, leaves.begin(), &Job::node);
    std::vector<Tree> subtrees = map_parallel(jobs, [&](Job& job) {
        std::vector<Job> none;
        return divide(planes, std::move(job), 0, none);
    });
    std::size_t total = tree.nodes.size();
    for (const Tree& subtree : subtrees) {
        total += subtree.nodes.size();
    }
    tree.nodes.reserve(total);
    for (std::size_t i = 0; i < subtrees.size(); ++i) {
        tree.graft(leaves[i], std::move(subtrees[i]));
    }
    return tree;
}

}  // namespace bspc
