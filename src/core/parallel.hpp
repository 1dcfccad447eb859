#pragma once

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

} // namespace rigmyride
