#include "api/make_files.hpp"
#include "core/parallel.hpp"
#include "core/sha256.hpp"
#include "core/text.hpp"
#include "export/engines/formats.hpp"
#include "host/files.hpp"
#include "host/isolated_reader.hpp"
#include "host/scene_file.hpp"
#include "rig/read_rig_json.hpp"
#include "rig/rig_json.hpp"

#include <rigmyride/rigmyride.hpp>

#include <fmt/format.h>

#include <future>

namespace rigmyride {
namespace {

namespace fs = std::filesystem;

constexpr std::array outputNames{"rig.glb", "preview.png", "drive.html", "rig.json"};

/// Throws if writing into `folder` would destroy the input, or work that we can't make again.
void checkReplaceable(const fs::path& folder, const fs::path& input, const Source& source, bool force) {
    std::error_code ignored;
    bool isOccupied = false;
    for (const char* name : outputNames) {
        if (fs::equivalent(folder / name, input, ignored))
            throw Error(
                ErrorKind::BadOutput,
                fmt::format("{}: the rig would replace its own input; choose another folder", toText(input)));
        isOccupied = isOccupied || fs::exists(folder / name, ignored);
    }
    if (force || !isOccupied) return;

    std::string_view cause = "holds files with a rig's names, but no rig.json";
    if (fs::is_regular_file(folder / "rig.json", ignored)) {
        const std::optional<std::string> earlier = sourceOfUneditedRig(readFile(folder / "rig.json"));
        if (earlier == source.sha256) return;
        cause = earlier ? "holds the rig of another input" : "holds a rig.json that was edited";
    }
    throw Error(ErrorKind::BadOutput,
                fmt::format("{}: {}; add --force to replace it", toText(folder), cause));
}

Input readInput(const fs::path& path, const Options& options) {
    Input input{path, {}, {toText(path.filename()), {}}, {}};
    if (options.isolation) {
        std::future<std::string> hash = std::async(std::launch::async, [&] { return sha256OfFile(path); });
        input.scene = readSceneIsolated(path, *options.isolation, input.warnings);
        input.source.sha256 = hash.get();
    } else {
        const std::string bytes = readFile(path);
        input.source.sha256 = sha256(bytes);
        input.scene = readSceneFile(path, bytes, input.warnings);
    }
    return input;
}

} // namespace

Rig rigFile(const fs::path& input, const fs::path& folder, const Options& options) {
    const fs::path corrections = correctionsFile(input);
    std::error_code ignored;
    const std::optional<std::string> text =
        fs::exists(corrections, ignored) ? std::optional(readFile(corrections)) : std::nullopt;
    const Request request = requestWith(options, text, toText(corrections));
    MadeFiles made;
    withThreads(options.threads, [&] {
        request.onProgress("reading");
        Input read = readInput(input, options);
        checkReplaceable(folder, input, read.source, options.force);
        made = makeFiles(std::move(read), request, options);
        // An earlier rig's preview and viewer would be out of date. Without a rig there, they aren't ours to
        // remove.
        if (!fs::exists(folder / "rig.json", ignored))
            std::erase_if(made.files, [](const OutputFile& file) { return !file.bytes; });
        writeFiles(folder, made.files);
    });
    return std::move(made.rig);
}

Rig readRig(const std::filesystem::path& folder) {
    return decodeRigJson(readFile(folder / "rig.json"), toText(folder / "rig.json"));
}

void exportRig(const std::filesystem::path& folder, const ExportOptions& options) {
    checkExportOptions(options);
    const std::string json = readFile(folder / "rig.json");
    withThreads(
        0, [&] { writeFiles(folder, exportedFiles(folder, json, readFile(folder / "rig.glb"), options)); });
}

} // namespace rigmyride
