#include "timings.hpp"

#include "console.hpp"
#include "host/watchdog.hpp"

#include <fmt/format.h>

namespace rigmyride::cli {

Timings::Timings()
    : sampler_([this] {
          for (; !isDone_; std::this_thread::sleep_for(std::chrono::milliseconds(5)))
              if (double known = peak_, now = residentMemory(); now > known)
                  peak_.compare_exchange_strong(known, now);
      }) {}

Timings::~Timings() {
    isDone_ = true;
    sampler_.join();
}

void Timings::start(std::string_view stage) {
    const auto now = std::chrono::steady_clock::now();
    const double peak = std::max(peak_.exchange(0), residentMemory());
    if (!stage_.empty())
        showMessage("timing", fmt::format("{}: {:.4f} s, {:.0f} MB", stage_,
                                          std::chrono::duration<double>(now - start_).count(), peak / 1e6));
    stage_ = stage;
    start_ = now;
}

} // namespace rigmyride::cli
