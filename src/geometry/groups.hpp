#pragma once

#include "core/parallel.hpp"
#include "geometry/vector.hpp"

#include <array>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace rigmyride {

/// Lists of numbers, packed into one array.
class Groups {
public:
    Groups() = default;

    explicit Groups(const std::vector<std::vector<Index>>& lists) : members_(concatenated(lists)) {
        for (const std::vector<Index>& list : lists)
            starts_.push_back(starts_.back() + static_cast<Index>(list.size()));
    }

    /// `groupsOf(member, add)` calls `add(group)` for each group that `member` is in.
    template <class GroupsOf>
    static Groups of(std::size_t count, std::size_t members, const GroupsOf& groupsOf) {
        // Each half of the members has its own stretch of each group.
        const std::array<std::size_t, 3> borders{0, members / 2, members};
        std::vector<std::vector<Index>> places = parallelMap(2, [&](std::size_t half) {
            std::vector<Index> sizes(count);
            for (std::size_t member = borders[half]; member < borders[half + 1]; ++member)
                groupsOf(member, [&](std::size_t group) { ++sizes[group]; });
            return sizes;
        });
        Groups groups;
        groups.starts_.reserve(count + 1);
        for (std::size_t group = 0; group < count; ++group) {
            const Index start = groups.starts_.back();
            groups.starts_.push_back(start + places[0][group] + places[1][group]);
            places[1][group] = start + std::exchange(places[0][group], start);
        }
        groups.members_.resize(groups.starts_.back());
        parallelFor(2, [&](std::size_t half) {
            for (std::size_t member = borders[half]; member < borders[half + 1]; ++member)
                groupsOf(member, [&](std::size_t group) {
                    groups.members_[places[half][group]++] = static_cast<Index>(member);
                });
        });
        return groups;
    }

    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    std::span<const Index> operator[](std::size_t group) const {
        return std::span(members_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
    }

private:
    std::vector<Index> starts_{0};
    std::vector<Index> members_;
};

/// Union-find. A set is known by its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    Index find(std::size_t item) {
        while (parents_[item] != item)
            item = parents_[item] = parents_[parents_[item]];
        return static_cast<Index>(item);
    }

    void join(std::size_t a, std::size_t b) {
        const Index first = find(a);
        const Index second = find(b);
        parents_[std::max(first, second)] = std::min(first, second);
    }

    /// The sets, ordered by their lowest members.
    Groups groups() {
        std::vector<Index> numbers(parents_.size());
        Index count = 0;
        for (std::size_t item = 0; item < numbers.size(); ++item)
            numbers[item] = parents_[item] == item ? count++ : numbers[parents_[item]];
        return Groups::of(count, numbers.size(),
                          [&](std::size_t item, const auto& add) { add(numbers[item]); });
    }

private:
    std::vector<Index> parents_;
};

} // namespace rigmyride
