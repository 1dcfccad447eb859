#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

namespace rigmyride {

/// Runs `work` with at most `threads` threads for its parallel loops; 0 allows every core.
void withThreads(int threads, const std::function<void()>& work);

/// How many threads the parallel loops may use here.
int threadCount();

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

/// Results stand in index order, so they don't depend on the thread count.
template <class Function>
auto parallelMap(std::size_t count, const Function& function) {
    using Result = std::invoke_result_t<Function, std::size_t>;
    static_assert(!std::is_same_v<Result, bool>, "neighbours in a vector<bool> share a byte");
    std::vector<Result> results(count);
    parallelFor(count, [&](std::size_t index) { results[index] = function(index); });
    return results;
}

/// Runs the functions side by side.
void inParallel(std::initializer_list<std::function<void()>> functions);

/// The same, where `foreground` must run on the calling thread.
void alongside(const std::function<void()>& background, const std::function<void()>& foreground);

/// Long enough to pay for handing it to a thread, where an item takes nanoseconds.
constexpr std::size_t usualBlock = 16384;

/// The results of `function(begin, end)` for blocks whose borders don't depend on the thread count.
template <class Function>
auto mapBlocks(std::size_t count, const Function& function, std::size_t block = usualBlock) {
    return parallelMap((count + block - 1) / block, [&](std::size_t index) {
        return function(index * block, std::min(count, (index + 1) * block));
    });
}

/// As parallelFor(), for items that take nanoseconds.
template <class Function>
void forEachInBlocks(std::size_t count, const Function& function) {
    parallelFor((count + usualBlock - 1) / usualBlock, [&](std::size_t block) {
        const std::size_t end = std::min(count, (block + 1) * usualBlock);
        for (std::size_t index = block * usualBlock; index < end; ++index)
            function(index);
    });
}

template <class Item>
std::vector<Item> concatenated(const std::vector<std::vector<Item>>& lists) {
    std::size_t count = 0;
    for (const std::vector<Item>& list : lists)
        count += list.size();
    std::vector<Item> all;
    all.reserve(count);
    for (const std::vector<Item>& list : lists)
        all.insert(all.end(), list.begin(), list.end());
    return all;
}

} // namespace rigmyride
