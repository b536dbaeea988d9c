#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "kinds/kinds.hpp"

namespace decl {

/// Finds unknown parents and inheritance cycles. It remembers what it has read, so keep one for many definitions.
class Ancestry {
public:
    explicit Ancestry(const Catalog& catalog) : catalog_(catalog) {}

    void check(Parser& parser, const OwnKeys& own);

private:
    struct Node {
        const Entry* entry = nullptr;
        std::vector<Node*> parents;
        bool parents_are_read = false;
        std::size_t visit = 0;         ///< When it was first met, from 1.
        std::size_t earliest = 0;      ///< The earliest visit that it is known to lead back to.
        const Node* circle = nullptr;  ///< The same for all that inherit from each other.
        std::size_t search = 0;
        const Node* reached_from = nullptr;
    };

    Node& node(const Entry& entry);
    const std::vector<Node*>& parents_of(Node& child);
    void find_circles(Node& start);
    bool search(Node& start, const Node& goal);
    std::string describe_cycle(const Node& self, Node& parent);

    const Catalog& catalog_;
    std::unordered_map<const Entry*, Node> nodes_;
    std::size_t visits_ = 0;
    std::size_t searches_ = 0;
};

}  // namespace decl
