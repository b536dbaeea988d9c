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

/// Breadth first, leaving in each node the one that it was reached from.
bool Ancestry::search(Node& start, const Node& goal) {
    start.search = ++searches_;
    start.reached_from = nullptr;
    std::vector<Node*> reached{&start};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        if (reached[i] == &goal) {
            return true;
        }
        for (Node* parent : parents_of(*reached[i])) {
            if (parent->search != searches_ && !parent->is_clear) {
                parent->search = searches_;
                parent->reached_from = reached[i];
                reached.push_back(parent);
            }
        }
    }
    // So that a long chain is walked once, not once for each of its links.
    std::for_each(reached.rbegin(), reached.rend(), [](Node* each) {
        each->is_clear = std::ranges::all_of(each->parents, [](const Node* parent) { return parent->is_clear; });
    });
    return false;
}

void Ancestry::check(Parser& parser, const OwnKeys& own) {
    constexpr std::size_t kLongestShown = 8;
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
        } else if (search(node(*parent), self)) {
            std::vector<std::string_view> chain;
            for (const Node* link = &self; link != nullptr; link = link->reached_from) {
                chain.emplace_back(link->entry->name);
            }
            std::string path = own.definition.name;
            for (std::size_t shown = 0; !chain.empty(); chain.pop_back(), ++shown) {
                if (shown < kLongestShown || chain.size() == 1) {
                    path.append(shown > kLongestShown ? " -> ... -> " : " -> ").append(chain.back());
                }
            }
            parser.report(rules::kInheritanceCycle, own.parent_spans[i], "this inherits from itself: " + path);
        }
    }
}

}  // namespace decl
