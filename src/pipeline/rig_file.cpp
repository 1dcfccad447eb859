#include "core/files.hpp"
#include "core/parallel.hpp"
#include "core/sha256.hpp"
#include "core/text.hpp"
#include "export/preview.hpp"
#include "export/rig_json.hpp"
#include "export/viewer.hpp"
#include "pipeline/export_rig.hpp"
#include "pipeline/rig_scene.hpp"
#include "scene/glb_writer.hpp"
#include "scene/read_scene.hpp"
#include "scene/scenery.hpp"

#include <rigmyride/rigmyride.hpp>

#include <fmt/format.h>

namespace rigmyride {
namespace {

namespace fs = std::filesystem;

constexpr std::array outputNames{"rig.glb", "preview.png", "drive.html", "rig.json"};

std::string generator() {
    return fmt::format("rigmyride {}", version());
}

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

Rig rigAndWrite(const fs::path& input, const fs::path& folder, const Options& options, Request request) {
    std::vector<OutputFile> files;
    if (options.debugImages)
        request.onDebugImage = [&](const std::string& name, const Image& image) {
            files.push_back({"debug-" + name + ".png", encodePng(image)});
        };
    request.onProgress("reading");
    const std::string bytes = readFile(input);
    const Source source{toText(input.filename()), sha256(bytes)};
    Warnings warnings;
    const Scene scene = withoutScenery(readScene(input, bytes, warnings), warnings);
    if (options.onWarning)
        for (const std::string& message : warnings.messages())
            options.onWarning(message);
    checkReplaceable(folder, input, source, options.force);

    std::optional<RiggedScene> rigged = rigScene(scene, request);
    if (!rigged)
        throw Error(
            ErrorKind::NoWheels,
            fmt::format("{}: no wheels found. If it has some, say which way is up (such as --up +z), and "
                        "remove any ground or stand that it rests on. A corrections file can add wheels by "
                        "their places",
                        toText(input)));
    rigged->rig.source = source;

    std::optional<std::string> preview;
    if (options.preview) {
        request.onProgress("drawing the preview");
        preview = encodePng(drawPreview(rigged->scene, rigged->rig));
    }
    request.onProgress("writing");
    std::string glb = encodeGlb(rigged->scene, generator());
    std::string json = toJson(rigged->rig);
    files.push_back({"drive.html", options.viewer
                                       ? std::optional(encodeViewer(json, glb, request.corrections.text))
                                       : std::nullopt});
    std::ranges::move(exportedFiles(folder, json, glb, options.exports), std::back_inserter(files));
    files.push_back({"rig.glb", std::move(glb)});
    files.push_back({"preview.png", std::move(preview)});
    files.push_back({"rig.json", std::move(json)});
    writeFiles(folder, files);
    return std::move(rigged->rig);
}

} // namespace

Rig rigFile(const fs::path& input, const fs::path& folder, const Options& options) {
    checkExportOptions(options.exports);
    Options merged = options;
    Corrections corrections = readCorrections(input, merged);
    Request request = requestFrom(merged);
    request.corrections = std::move(corrections);
    Rig rig;
    withThreads(options.threads, [&] { rig = rigAndWrite(input, folder, options, request); });
    return rig;
}

std::string toJson(const Rig& rig) {
    return encodeRigJson(rig, generator());
}

std::string_view version() {
    return RIGMYRIDE_VERSION;
}

} // namespace rigmyride
