#pragma once

#include <CLI/CLI.hpp>

#include <cmath>
#include <cstdlib>

namespace rigmyride::cli {

/// CLI11 takes an empty value for none, and "nan" is inside any of its ranges.
template <class Number>
CLI::Option* addNumber(CLI::App& command, const std::string& name, Number& value, const std::string& help) {
    return command.add_option(name, value, help)->check([](const std::string& text) {
        return text.empty() || std::isnan(std::strtod(text.c_str(), nullptr))
                   ? "'" + text + "' is not a number"
                   : "";
    });
}

} // namespace rigmyride::cli
