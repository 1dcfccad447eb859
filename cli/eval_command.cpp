#include "commands.hpp"
#include "console.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "eval_tables.hpp"
#include "method_options.hpp"

#include <rigmyride/error.hpp>

#include <fmt/format.h>

namespace rigmyride::cli {
namespace {

namespace fs = std::filesystem;

struct EvalArguments {
    std::string folder;
    std::vector<std::string> only;
    std::vector<std::string> without;
    std::vector<std::string> sweeps;
    bool json = false;
    Options options;
};

std::vector<fs::path> labelledFiles(const EvalArguments& arguments) {
    const fs::path folder = toPath(arguments.folder);
    std::vector<fs::path> files;
    files.reserve(arguments.only.size());
    for (const std::string& name : arguments.only)
        files.push_back(folder / toPath(name + ".glb"));
    if (!files.empty()) return files;

    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
        if (lowerCase(toText(entry.path().extension())) == ".glb") files.push_back(entry.path());
    if (files.empty())
        throw Error(ErrorKind::BadInput,
                    arguments.folder + ": " + (error ? error.message() : "holds no GLB file"));
    std::ranges::sort(files);
    return files;
}

/// A run for every combination of the swept values.
std::vector<EvalRun> plannedRuns(const std::vector<std::string>& sweeps) {
    std::vector<EvalRun> runs(1);
    for (const std::string& sweep : sweeps) {
        const auto [name, values] = splitAssignment(sweep);
        std::vector<EvalRun> more;
        for (const EvalRun& run : runs)
            for (const std::string& value : CLI::detail::split(values, ','))
                more.emplace_back(run).swept[name] = value;
        runs = std::move(more);
    }
    return runs;
}

void run(const EvalArguments& arguments) {
    const bool isSweep = !arguments.sweeps.empty();
    const std::vector<fs::path> files = labelledFiles(arguments);
    std::vector<EvalRun> runs = plannedRuns(arguments.sweeps);
    for (EvalRun& each : runs) {
        Options options = arguments.options;
        for (const std::string& term : arguments.without)
            options.settings["refine." + term + "_weight"] = "0";
        for (const auto& [name, value] : each.swept)
            options.settings[name] = value;
        for (const fs::path& file : files) {
            options.onProgress = [&](std::string_view stage) {
                showProgress(fmt::format("{}: {}", printable(toText(file.stem())), stage));
            };
            withThreads(options.threads, [&] { each.vehicles.push_back(evaluate(file, options, isSweep)); });
        }
    }
    showProgress("");
    if (arguments.json)
        fmt::print("{}", evalJson(runs, isSweep));
    else
        fmt::print("{}",
                   isSweep ? sweepTable(runs) : accuracyTable(runs.front()) + "\n" + timeTable(runs.front()));
}

} // namespace

void addEvalCommand(CLI::App& app) {
    const auto arguments = std::make_shared<EvalArguments>();
    CLI::App& command =
        *app.add_subcommand("eval", "Print the paper's tables for labelled vehicles (experimental)");
    command.add_option("FOLDER", arguments->folder, "GLB files whose wheel nodes are named wheel...")
        ->required();
    command.add_option("--only", arguments->only, "These files, without .glb")
        ->delimiter(',')
        ->allow_extra_args(false);
    command.add_option("--without", arguments->without, "Switch off a fitness term")
        ->check(CLI::IsMember({"travel", "compliance", "boundary", "error", "run_out"}))
        ->allow_extra_args(false);
    command.add_option("--sweep", arguments->sweeps, "Compare values of a setting, after segmentation")
        ->type_name("NAME=A,B,...")
        ->allow_extra_args(false);
    command.add_flag("--json", arguments->json, "Print JSON in place of tables");
    addMethodOptions(command, arguments->options);
    command.callback([arguments] { run(*arguments); });
}

} // namespace rigmyride::cli
