// Ingo Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies" (2007).

#include "box_tree.hpp"

#include <algorithm>
#include <limits>

namespace loader {
namespace {

using Items = std::span<BoxTree::Item>;

/// Some items, and what they come to together.
struct Bunch {
    FloatBox box;
    std::size_t count = 0;

    void add(const Bunch& other) {
        if (other.count > 0) {
            box = count == 0 ? other.box : box.with(other.box);
            count += other.count;
        }
    }
    [[nodiscard]] double cost() const { return box.area() * static_cast<double>(count); }
};

struct Group {
    Items items;
    FloatBox box;
    bmap::Contents contents = 0;
};

Group group_of(Items items) {
    Group group{items, items[0].box};
    for (const BoxTree::Item& item : items) {
        group.box = group.box.with(item.box);
        group.contents |= item.contents;
    }
    return group;
}

/// Equal steps along an axis, from the least of the items' middles to the greatest.
struct Bins {
    static constexpr std::size_t kCount = 12;

    std::size_t axis = 0;
    double low = 0;
    double scale = 0;

    Bins() = default;
    Bins(Items items, std::size_t along_axis) : axis(along_axis), low(items[0].box.middle(axis)) {
        double high = low;
        for (const BoxTree::Item& item : items) {
            low = std::min<double>(low, item.box.middle(axis));
            high = std::max<double>(high, item.box.middle(axis));
        }
        scale = high > low ? kCount / (high - low) : 0;
    }

    [[nodiscard]] std::size_t of(const BoxTree::Item& item) const {
        return std::min(static_cast<std::size_t>(static_cast<int>((item.box.middle(axis) - low) * scale)), kCount - 1);
    }
};

/// Reorders two or more items, and returns how many go in the first part. Neither part is empty.
std::size_t split_by_area(Items items) {
    Bins best_bins;
    std::size_t best_bin = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Bins bins(items, axis);
        std::array<Bunch, Bins::kCount> within{};
        for (const BoxTree::Item& item : items) {
            within[bins.of(item)].add({item.box, 1});
        }
        std::array<Bunch, Bins::kCount> onward = within;
        for (std::size_t bin = Bins::kCount - 1; bin > 0; --bin) {
            onward[bin - 1].add(onward[bin]);
        }
        Bunch before;
        for (std::size_t bin = 1; bin < Bins::kCount && onward[bin].count > 0; ++bin) {
            before.add(within[bin - 1]);
            if (const double cost = before.cost() + onward[bin].cost(); before.count > 0 && cost < least) {
                least = cost;
                best_bins = bins;
                best_bin = bin;
            }
        }
    }
    if (best_bin == 0) {
        return items.size() / 2;
    }
    return items.size() - std::ranges::partition(items, [&](const BoxTree::Item& item) {
                              return best_bins.of(item) < best_bin;
                          }).size();
}

}  // namespace

BoxTree::BoxTree(std::vector<Item> items) {
    if (!items.empty()) {
        const Group all = group_of(items);
        box_ = all.box;
        contents_ = all.contents;
        nodes_.reserve(items.size() / 2);
        add_node(items, 0);
    }
}

std::uint32_t BoxTree::add_node(std::span<Item> items, std::size_t depth) {
    std::array<Group, 4> groups{Group{items}};
    const std::size_t count = std::min(groups.size(), items.size());
    for (std::size_t lane = 0; lane < count && count == items.size(); ++lane) {
        groups[lane] = group_of(items.subspan(lane, 1));
    }
    for (std::size_t made = 1; made < count && count < items.size(); ++made) {
        Group& largest = *std::ranges::max_element(std::span(groups).first(made), {}, [](const Group& group) {
            return std::pair(group.items.size() > 1, group.box.area());
        });
        const Items whole = largest.items;
        const std::size_t first = depth < kDeepestUneven ? split_by_area(whole) : whole.size() / 2;
        largest = group_of(whole.first(first));
        groups[made] = group_of(whole.subspan(first));
    }

    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    for (std::size_t lane = 0; lane < count; ++lane) {
        const Group& group = groups[lane];
        const std::uint32_t child =
            group.items.size() == 1 ? group.items[0].id | kItem : add_node(group.items, depth + 1);
        Node& node = nodes_[index];
        node.children[lane] = child;
        node.contents[lane] = group.contents;
        for (std::size_t limit = 0; limit < node.limits.size(); ++limit) {
            node.limits[limit][lane] = group.box.limits[limit];
        }
    }
    return index;
}

}  // namespace loader
