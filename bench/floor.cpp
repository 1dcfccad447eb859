// The least that any tool must do: bench-floor INPUT FOLDER reads a mesh, and writes it again as GLB.
#include "core/text.hpp"
#include "host/files.hpp"
#include "host/output_folder.hpp"
#include "host/scene_file.hpp"
#include "host/signals.hpp"
#include "scene/glb_writer.hpp"

#include <iostream>

int main(int count, char** arguments) {
    using namespace rigmyride;
    if (count != 3) return 2;
    try {
        installSignalHandlers();
        Warnings warnings;
        const Scene scene = readSceneFile(toPath(arguments[1]), readFile(toPath(arguments[1])), warnings);
        std::vector<OutputFile> files;
        files.push_back({"floor.glb", encodeGlb(scene, "rigmyride")});
        OutputFolder(toPath(arguments[2])).replace(files);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
