#pragma once

#include <cstddef>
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
        bool is_clear = false;  ///< No cycle can be reached from it.
        std::size_t search = 0;
        const Node* reached_from = nullptr;
    };

    Node& node(const Entry& entry);
    const std::vector<Node*>& parents_of(Node& child);
    bool search(Node& start, const Node& goal);

    const Catalog& catalog_;
    std::unordered_map<const Entry*, Node> nodes_;
    std::size_t searches_ = 0;
};

}  // namespace decl
