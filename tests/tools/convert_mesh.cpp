// Makes FBX and Collada inputs for the tests: convert-mesh FROM TO.
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include <string_view>

int main(int count, char** arguments) {
    if (count != 3) return 2;
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(arguments[1], 0);
    const char* format = std::string_view(arguments[2]).ends_with(".fbx") ? "fbx" : "collada";
    return scene != nullptr && Assimp::Exporter().Export(scene, format, arguments[2]) == aiReturn_SUCCESS ? 0
                                                                                                          : 1;
}
