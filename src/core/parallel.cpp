#include "core/parallel.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>

namespace rigmyride {

void withThreads(int threads, const std::function<void()>& work) {
    const int cores = tbb::info::default_concurrency();
    tbb::task_arena(threads > 0 ? std::min(threads, cores) : cores).execute(work);
}

int threadCount() {
    return tbb::this_task_arena::max_concurrency();
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
    if (count == 1) return body(0);
    // Else an exception in an outer loop would cancel this one, which would return half done.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, count, body, context);
}

void alongside(const std::function<void()>& background, const std::function<void()>& foreground) {
    tbb::task_group group;
    group.run(background);
    group.run_and_wait(foreground);
}

void inParallel(std::initializer_list<std::function<void()>> functions) {
    parallelFor(functions.size(), [&](std::size_t index) { functions.begin()[index](); });
}

} // namespace rigmyride
