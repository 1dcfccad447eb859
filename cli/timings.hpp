#pragma once

#include <atomic>
#include <chrono>
#include <string>
#include <string_view>
#include <thread>

namespace rigmyride::cli {

/// Prints each stage's time and this process's peak memory during it, on standard error.
class Timings {
public:
    Timings();
    ~Timings();
    Timings(const Timings&) = delete;
    Timings& operator=(const Timings&) = delete;

    /// Ends the running stage.
    void start(std::string_view stage);

private:
    std::string stage_;
    std::chrono::steady_clock::time_point start_;
    std::atomic<double> peak_ = 0; ///< Bytes.
    std::atomic<bool> isDone_ = false;
    std::thread sampler_;
};

} // namespace rigmyride::cli
