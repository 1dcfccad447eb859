#pragma once

#include "geometry/vector.hpp"

#include <numeric>
#include <span>
#include <vector>

namespace rigmyride {

/// Lists of numbers, packed into one array.
class Groups {
public:
    Groups() = default;

    /// `forEachPair(add)` calls `add(group, member)` for every member, the same way each time that it is run.
    template <class ForEachPair>
    Groups(std::size_t count, const ForEachPair& forEachPair) : starts_(count + 1) {
        forEachPair([&](std::size_t group, std::size_t) { ++starts_[group + 1]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        members_.resize(starts_.back());
        std::vector<Index> ends = starts_;
        forEachPair([&](std::size_t group, std::size_t member) {
            members_[ends[group]++] = static_cast<Index>(member);
        });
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
            numbers[item] = find(item) == item ? count++ : numbers[find(item)];
        return {count, [&](const auto& add) {
                    for (std::size_t item = 0; item < numbers.size(); ++item)
                        add(numbers[item], item);
                }};
    }

private:
    std::vector<Index> parents_;
};

} // namespace rigmyride
