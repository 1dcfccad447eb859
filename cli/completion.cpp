#include "commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace rigmyride::cli {
namespace {

struct Entry {
    std::string name;
    std::vector<std::string> subcommands;
    std::vector<std::string> options; ///< With their dashes.
};

Entry entryOf(const CLI::App& command) {
    Entry entry{command.get_name(), {}, {}};
    for (const CLI::App* inner :
         command.get_subcommands([](const CLI::App* each) { return !each->get_group().empty(); }))
        entry.subcommands.push_back(inner->get_name());
    for (const CLI::Option* option : command.get_options())
        if (!option->get_group().empty())
            for (const std::string& name : option->get_lnames())
                entry.options.push_back("--" + name);
    return entry;
}

/// Where it offers no word, the shell completes file names.
std::string bashScript(const CLI::App& app) {
    const Entry top = entryOf(app);
    std::string cases;
    for (const std::string& name : top.subcommands) {
        const Entry entry = entryOf(*app.get_subcommand(name));
        cases += fmt::format("    {}) words='{}' options='{}' ;;\n", name, fmt::join(entry.subcommands, " "),
                             fmt::join(entry.options, " "));
    }
    return fmt::format(R"(_rigmyride() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words='{}' options='{}'
  ((COMP_CWORD > 1)) && case ${{COMP_WORDS[1]}} in
{}  esac
  [[ $word == -* ]] && words=$options
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _rigmyride rigmyride
)",
                       fmt::join(top.subcommands, " "), fmt::join(top.options, " "), cases);
}

std::string fishScript(const CLI::App& app) {
    const Entry top = entryOf(app);
    std::string script = fmt::format("complete -c rigmyride -f -n __fish_use_subcommand -a '{}'\n",
                                     fmt::join(top.subcommands, " "));
    for (const std::string& name : top.subcommands) {
        const Entry entry = entryOf(*app.get_subcommand(name));
        script += fmt::format("complete -c rigmyride -n '__fish_seen_subcommand_from {}' -a '{}'", name,
                              fmt::join(entry.subcommands, " "));
        for (const std::string& option : entry.options)
            script += " -l " + option.substr(2);
        script += '\n';
    }
    return script;
}

} // namespace

void addExamples(CLI::App& command, std::initializer_list<std::string_view> examples) {
    command.footer(fmt::format("Examples:\nrigmyride {}", fmt::join(examples, "\nrigmyride ")));
}

void addCompletionCommand(CLI::App& app) {
    const auto shell = std::make_shared<std::string>();
    CLI::App& command =
        *app.add_subcommand("completion", "Print a script that makes a shell complete these commands");
    command.add_option("SHELL", *shell)->required()->check(CLI::IsMember({"bash", "zsh", "fish"}));
    addExamples(command, {"completion bash >> ~/.bashrc", "completion fish | source"});
    command.callback([shell, &app] {
        if (*shell == "zsh") fmt::print("autoload -Uz compinit bashcompinit && compinit && bashcompinit\n");
        fmt::print("{}", *shell == "fish" ? fishScript(app) : bashScript(app));
    });
}

} // namespace rigmyride::cli
