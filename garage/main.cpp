#include "core/text.hpp"
#include "garage/garage.hpp"
#include "garage/subdivide.hpp"
#include "host/files.hpp"
#include "scene/glb_writer.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

using namespace rigmyride;

int run(int count, char** arguments) {
    std::vector<garage::Model> models(garage::models().begin(), garage::models().end());
    models.insert(models.end(), garage::articulatedModels().begin(), garage::articulatedModels().end());
    models.insert(models.end(), {{"wheelbarrow", garage::wheelbarrow}, {"fused-car", garage::fusedCar}});
    std::vector<std::string> all;
    all.reserve(models.size());
    for (const garage::Model& model : models)
        all.emplace_back(model.name);
    std::string folder;
    std::vector<std::string> chosen = all;
    bool nameWheels = false;
    std::size_t triangles = 0;
    CLI::App app("Writes generated vehicles as GLB files.");
    app.add_option("FOLDER", folder)->required();
    app.add_option("VEHICLE", chosen, "Which to write [all]")->check(CLI::IsMember(all));
    app.add_flag("--name-wheels", nameWheels, "Give each wheel a named node");
    app.add_option("--triangles", triangles, "Subdivide to about this many");
    CLI11_PARSE(app, count, arguments);

    std::vector<OutputFile> files;
    for (const garage::Model& model : models)
        if (std::ranges::count(chosen, model.name) > 0)
            files.push_back({std::string(model.name) + ".glb",
                             encodeGlb(garage::subdivided(sceneOf(model.build(), nameWheels), triangles),
                                       "rigmyride garage")});
    writeFiles(toPath(folder), files);
    return 0;
}

} // namespace

int main(int count, char** arguments) {
    try {
        return run(count, arguments);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
