#pragma once

#include <rigmyride/rig.hpp>

#include <string_view>

namespace rigmyride::cli {

/// Replaces the progress line, which shows only on a terminal. Empty text clears it.
void showProgress(std::string_view stage);

/// A line on standard error, such as "warning: ...".
void showMessage(std::string_view kind, std::string_view message);

void showSummary(const Rig& rig);

} // namespace rigmyride::cli
