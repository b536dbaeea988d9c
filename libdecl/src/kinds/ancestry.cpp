#include "kinds/ancestry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "decl/spelling.hpp"

namespace decl {

Ancestry::Node& Ancestry::node(const Entry& entry) {
    return nodes_.try_emplace(&entry, Node{.entry = &entry}).first->second;
}

const std::vector<Ancestry::Node*>& Ancestry::parents_of(Node& child) {
    if (!child.parents_are_read) {
        child.parents_are_read = true;
        Diagnostics not_ours;
        Parser parser(catalog_, *child.entry, not_ours);
        for (const std::string& name : parse_entity_def(parser).definition.parents) {
            if (const Entry* parent = catalog_.find_canonical(DeclType::entity_def, name)) {
                child.parents.push_back(&node(*parent));
            }
        }
    }
    return child.parents;
}

/// Gives a circle to each of its ancestors: the strongly connected components of Tarjan, "Depth-first search and linear
/// graph algorithms", 1972.
void Ancestry::find_circles(Node& start) {
    struct Step {
        Node* node;
        std::size_t next_parent = 0;
    };
    std::vector<Step> path;
    std::vector<Node*> unplaced;
    const auto enter = [&](Node& met) {
        met.visit = met.earliest = ++visits_;
        path.push_back({&met});
        unplaced.push_back(&met);
    };
    if (start.visit == 0) {
        enter(start);
    }
    while (!path.empty()) {
        Node& child = *path.back().node;
        if (path.back().next_parent == parents_of(child).size()) {
            path.pop_back();
            for (; child.earliest == child.visit && child.circle == nullptr; unplaced.pop_back()) {
                unplaced.back()->circle = &child;
            }
        } else if (Node& parent = *child.parents[path.back().next_parent]; parent.visit == 0) {
            enter(parent);
        } else {
            child.earliest = parent.circle == nullptr ? std::min(child.earliest, parent.earliest) : child.earliest;
            ++path.back().next_parent;
        }
    }
}

/// Breadth first within one circle, leaving in each node the one that it was reached from. Each member of a circle
/// searches it, so a long way round is given up.
bool Ancestry::search(Node& start, const Node& goal) {
    constexpr std::size_t kMostSteps = 1000;
    start.search = ++searches_;
    start.reached_from = nullptr;
    std::vector<Node*> reached{&start};
    for (std::size_t i = 0, steps = 0; i < reached.size(); ++i) {
        if (reached[i] == &goal) {
            return true;
        }
        for (Node* parent : reached[i]->parents) {
            if (++steps > kMostSteps) {
                return false;
            }
            if (parent->search != searches_ && parent->circle == goal.circle) {
                parent->search = searches_;
                parent->reached_from = reached[i];
                reached.push_back(parent);
            }
        }
    }
    return false;
}

std::string Ancestry::describe_cycle(const Node& self, Node& parent) {
    constexpr std::size_t kLongestShown = 8;
    if (!search(parent, self)) {
        return fmt::format("{0} -> {1} -> ... -> {0}", self.entry->name, parent.entry->name);
    }
    std::vector<std::string_view> chain;
    for (const Node* link = &self; link != nullptr; link = link->reached_from) {
        chain.emplace_back(link->entry->name);
    }
    std::string path = self.entry->name;
    for (std::size_t shown = 0; !chain.empty(); chain.pop_back(), ++shown) {
        if (shown < kLongestShown || chain.size() == 1) {
            path.append(shown > kLongestShown ? " -> ... -> " : " -> ").append(chain.back());
        }
    }
    return path;
}

void Ancestry::check(Parser& parser, const OwnKeys& own) {
    const Node& self = node(parser.entry());
    for (std::size_t i = 0; i < own.definition.parents.size(); ++i) {
        const std::string& name = own.definition.parents[i];
        const Entry* parent = catalog_.find_canonical(DeclType::entity_def, name);
        if (parent == nullptr) {
            const auto meant = catalog_.nearest(DeclType::entity_def, name);
            const bool is_itself = meant && equals_ignoring_case(*meant, own.definition.name);
            parser.report(
                rules::kUnknownParent, own.parent_spans[i],
                fmt::format("the entityDef '{}' is not declared{}", name, is_itself ? "" : did_you_mean(meant)));
            parser.suggest(own.parent_spans[i], is_itself ? std::nullopt : meant);
            continue;
        }
        Node& ancestor = node(*parent);
        find_circles(ancestor);
        if (ancestor.circle == self.circle) {
            parser.report(rules::kInheritanceCycle, own.parent_spans[i],
                          "this inherits from itself: " + describe_cycle(self, ancestor));
        }
    }
}

}  // namespace decl
