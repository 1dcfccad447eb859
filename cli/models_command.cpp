#include "commands.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "vision/model_store.hpp"

#include <fmt/format.h>

namespace rigmyride::cli {
namespace {

void list() {
    for (const PublishedModel& model : publishedModels())
        fmt::print("{:<28} {:<10} {}\n", model.name, isInstalled(model) ? "installed" : "missing",
                   printable(toText(modelFolder(model.name))));
}

void fetch() {
    for (const PublishedModel& model : publishedModels()) {
        std::string shown;
        fetchModel(model, [&](std::string_view file, double bytes, double total) {
            const std::string line =
                fmt::format("{}/{}: {:.0f} of {:.0f} MB", model.name, file, bytes / 1e6, total / 1e6);
            if (line != shown) showProgress(shown = line);
        });
    }
    showProgress("");
    list();
}

} // namespace

void addModelsCommand(CLI::App& app) {
    CLI::App& command =
        *app.add_subcommand("models", "Manage the models of --detector vision")->require_subcommand(1);
    command.add_subcommand("fetch", "Download them (1 GB), or repair them")->callback(fetch);
    command.add_subcommand("list", "Show which are installed, and where")->callback(list);
}

} // namespace rigmyride::cli
