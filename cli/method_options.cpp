#include "method_options.hpp"

#include "number_option.hpp"

#include <rigmyride/error.hpp>

namespace rigmyride::cli {

std::pair<std::string, std::string> splitAssignment(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) throw Error(ErrorKind::Usage, "expected NAME=VALUE, not '" + text + "'");
    return {text.substr(0, equals), text.substr(equals + 1)};
}

void addMethodOptions(CLI::App& command, Options& options) {
    command.add_option("--detector", options.detector, "How wheels are found [geometry]")
        ->type_name("geometry|vision|both");
    command.add_option("--preset", options.preset, "The paper's pipeline, without our additions")
        ->type_name("paper");
    addNumber(command, "--seed", options.seed, "Seeds the searches [0]")->type_name("N");
    addNumber(command, "--threads", options.threads, "How many cores to use [all]")->type_name("N");
    const auto assign = [&options](const std::vector<std::string>& assignments) {
        for (const std::string& assignment : assignments) {
            auto [name, value] = splitAssignment(assignment);
            options.settings[name] = std::move(value);
        }
    };
    command
        .add_option_function<std::vector<std::string>>("--set", assign,
                                                       "Change one of the method's settings (experimental)")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
}

} // namespace rigmyride::cli
