#include "api/export_lists.hpp"
#include "api/make_files.hpp"
#include "core/parallel.hpp"
#include "core/sha256.hpp"
#include "core/text.hpp"
#include "export/engines/formats.hpp"
#include "host/files.hpp"
#include "host/isolated_reader.hpp"
#include "host/output_folder.hpp"
#include "host/scene_file.hpp"
#include "rig/read_rig_json.hpp"
#include "rig/rig_json.hpp"

#include <rigmyride/rigmyride.hpp>

#include <fmt/format.h>

#include <future>
#include <set>

namespace rigmyride {
namespace {

namespace fs = std::filesystem;

constexpr std::array outputNames{"rig.glb", "preview.png", "drive.html", "rig.json"};

Error replacesInput(const fs::path& input) {
    return {ErrorKind::BadOutput,
            toText(input) + ": the rig would replace its own input; choose another folder"};
}

std::optional<std::string> contentIfThere(const fs::path& file) {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) ? std::optional(readFile(file)) : std::nullopt;
}

/// Throws if writing into `folder` would destroy the input, or work that we can't make again. Force covers
/// the rig.json that was there at the start, which is `first`, but no edit that was saved since.
void checkReplaceable(const fs::path& folder, const fs::path& input, const Source& source, bool force,
                      const std::optional<std::string>& first) {
    std::error_code ignored;
    bool isOccupied = false;
    for (const char* name : outputNames) {
        if (fs::equivalent(folder / name, input, ignored)) throw replacesInput(input);
        isOccupied = isOccupied || fs::exists(folder / name, ignored);
    }
    const std::optional<std::string> json = contentIfThere(folder / "rig.json");
    const std::optional<std::string> earlier = json ? sourceOfUneditedRig(*json) : std::nullopt;
    if (json && !earlier && json != first)
        throw Error(ErrorKind::BadOutput, toText(folder) +
                                              ": its rig.json was edited during this run, and is "
                                              "kept; run again with --force to replace it");
    if (force || !isOccupied || earlier == source.sha256) return;
    const std::string_view cause = !json     ? "holds files with a rig's names, but no rig.json"
                                   : earlier ? "holds the rig of another input"
                                             : "holds a rig.json that was edited";
    throw Error(ErrorKind::BadOutput,
                fmt::format("{}: {}; add --force to replace it", toText(folder), cause));
}

/// Also fails at once if the folder can't be written.
std::optional<std::string> settledRigJson(const fs::path& folder) {
    const OutputFolder settled(folder);
    return contentIfThere(folder / "rig.json");
}

/// An input, or a file that it names, may be one that was exported into the same folder.
void spareInput(const fs::path& folder, const fs::path& input, const Source& source,
                std::vector<OutputFile>& files) {
    std::set<fs::path> inputs;
    std::error_code ignored;
    inputs.insert(fs::weakly_canonical(input, ignored));
    for (const std::string& name : source.companions)
        inputs.insert(fs::weakly_canonical(input.parent_path() / toPath(name), ignored));
    std::erase_if(files, [&](const OutputFile& file) {
        const bool isInput = fs::exists(folder / toPath(file.name), ignored) &&
                             inputs.contains(fs::weakly_canonical(folder / toPath(file.name), ignored));
        if (isInput && file.bytes) throw replacesInput(input);
        return isInput;
    });
}

void writeRig(const fs::path& folder, const fs::path& input, const Source& source,
              std::vector<OutputFile> files, const std::function<void()>& check) {
    const OutputFolder output(folder);
    // An earlier rig's preview and viewer would be out of date. Without a rig there, they aren't ours to
    // remove.
    if (std::error_code ignored; !fs::exists(folder / "rig.json", ignored))
        std::erase_if(files, [](const OutputFile& file) { return !file.bytes; });
    const std::string json = std::ranges::find(files, "rig.json", &OutputFile::name)->bytes.value_or("");
    addExportLists(folder, json, files);
    spareInput(folder, input, source, files);
    output.replace(files, check);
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
    const std::optional<std::string> first = settledRigJson(folder);
    MadeFiles made;
    withThreads(options.threads, [&] {
        request.onProgress("reading");
        Input read = readInput(input, options);
        const auto check = [&, source = read.source] {
            checkReplaceable(folder, input, source, options.force, first);
        };
        check();
        made = makeFiles(std::move(read), request, options);
        writeRig(folder, input, made.rig.source, std::move(made.files), check);
    });
    for (const std::string& format : outdatedExports(folder, toJson(made.rig)))
        request.onWarning(
            fmt::format("{} was exported from an earlier rig; export it again", toText(folder / format)));
    return std::move(made.rig);
}

Rig readRig(const std::filesystem::path& folder) {
    if (std::error_code ignored;
        !fs::exists(folder / "rig.json", ignored) && OutputFolder::isBeingWritten(folder))
        settledRigJson(folder);
    return decodeRigJson(readFile(folder / "rig.json"), toText(folder / "rig.json"));
}

void exportRig(const std::filesystem::path& folder, const ExportOptions& options) {
    checkExportOptions(options);
    // Fails before a folder without a rig is made or locked.
    readRig(folder);
    // The folder isn't held while the export is made, so that Ctrl-C can end that. If a new rig came in the
    // meantime, that one is exported.
    for (bool isDone = false; !isDone;) {
        std::optional<OutputFolder> output(folder);
        const std::string json = readFile(folder / "rig.json");
        const std::string glb = readFile(folder / "rig.glb");
        output.reset();
        withThreads(0, [&] {
            std::vector<OutputFile> files = exportedFiles(folder, json, glb, options);
            const OutputFolder held(folder);
            isDone = readFile(folder / "rig.json") == json;
            if (!isDone) return;
            addExportLists(folder, json, files);
            held.replace(files);
        });
    }
}

} // namespace rigmyride
