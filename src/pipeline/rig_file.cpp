#include "core/parallel.hpp"
#include "core/sha256.hpp"
#include "core/text.hpp"
#include "export/rig_json.hpp"
#include "export/viewer.hpp"
#include "host/files.hpp"
#include "host/isolated_reader.hpp"
#include "host/scene_file.hpp"
#include "pipeline/export_rig.hpp"
#include "pipeline/rig_scene.hpp"
#include "scene/glb_writer.hpp"
#include "scene/scenery.hpp"

#include <rigmyride/rigmyride.hpp>

#include <fmt/format.h>

#include <future>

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

std::pair<Scene, Source> readInput(const fs::path& input, const Options& options, const Request& request) {
    request.onProgress("reading");
    Warnings warnings;
    Source source{toText(input.filename()), {}};
    Scene scene;
    if (options.isolation) {
        std::future<std::string> hash = std::async(std::launch::async, [&] { return sha256OfFile(input); });
        scene = readSceneIsolated(input, *options.isolation, warnings);
        source.sha256 = hash.get();
    } else {
        const std::string bytes = readFile(input);
        source.sha256 = sha256(bytes);
        scene = readSceneFile(input, bytes, warnings);
    }
    source.companions = scene.companions;
    scene = withoutScenery(std::move(scene), warnings);
    for (const std::string& message : warnings.messages())
        request.onWarning(message);
    return {std::move(scene), std::move(source)};
}

RiggedScene rigOrRefuse(const fs::path& input, const Scene& scene, const Request& request, bool withPreview) {
    try {
        if (std::optional<RiggedScene> rigged = rigScene(scene, request, withPreview))
            return std::move(*rigged);
    } catch (const SeveralVehicles& error) {
        throw Error(ErrorKind::BadInput, toText(input) + ": " + error.what());
    }
    throw Error(
        ErrorKind::NoWheels,
        toText(input) +
            ": no wheels found. If it has some, say which way is up (such as --up +z), and "
            "remove any scenery or other vehicles. A corrections file can add wheels by their places");
}

Rig rigAndWrite(const fs::path& input, const fs::path& folder, const Options& options, Request request) {
    std::vector<OutputFile> files;
    if (options.debugImages)
        request.onDebugImage = [&](const std::string& name, const Image& image) {
            files.push_back({"debug-" + name + ".png", encodePng(image)});
        };
    auto [scene, source] = readInput(input, options, request);
    checkReplaceable(folder, input, source, options.force);
    RiggedScene rigged = rigOrRefuse(input, scene, request, options.preview);
    rigged.rig.source = source;

    scene = {};

    request.onProgress("writing");
    std::optional<std::string> preview;
    std::string glb;
    std::string json;
    inParallel({[&] { glb = encodeGlb(rigged.scene, generator()); },
                [&] {
                    if (rigged.preview) preview = encodePng(*rigged.preview);
                    json = toJson(rigged.rig);
                }});
    rigged.scene = {};
    std::optional<std::string> viewer;
    if (options.viewer) viewer = encodeViewer(json, glb, request.corrections.text, options.sharedViewer);
    std::ranges::move(exportedFiles(folder, json, glb, options.exports), std::back_inserter(files));
    files.push_back({"drive.html", std::move(viewer)});
    files.push_back({"rig.glb", std::move(glb)});
    files.push_back({"preview.png", std::move(preview)});
    files.push_back({"rig.json", std::move(json)});
    // An earlier rig's preview and viewer would be out of date. Without a rig there, they aren't ours to
    // remove.
    if (std::error_code error; !fs::exists(folder / "rig.json", error))
        std::erase_if(files, [](const OutputFile& file) { return !file.bytes; });
    writeFiles(folder, files);
    return std::move(rigged.rig);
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
