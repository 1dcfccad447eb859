#pragma once

#include <rigmyride/options.hpp>

#include <CLI/CLI.hpp>

namespace rigmyride::cli {

/// Adds the options that choose the method, which several commands share. `options` must outlive the parse.
void addMethodOptions(CLI::App& command, Options& options);

/// Splits NAME=VALUE. Throws Usage.
std::pair<std::string, std::string> splitAssignment(const std::string& text);

} // namespace rigmyride::cli
