// Writes the files that follow from the formats and the driving rules into a checkout: rigmyride-format ROOT
#include "types.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>

int main(int count, char** arguments) {
    using namespace rigmyride::format;
    try {
        if (count != 2) throw std::runtime_error("give the folder to write into");
        const auto write = [root = std::filesystem::path(arguments[1])](const char* name,
                                                                        const std::string& text) {
            std::filesystem::create_directories((root / name).parent_path());
            if (!(std::ofstream(root / name, std::ios::binary) << text << std::flush))
                throw std::runtime_error(std::string(name) + " can't be written");
        };
        const Definitions records = definitions();
        write("docs/rig.schema.json", schemaOf(records.rig));
        write("python/rigmyride/_format.py", pythonOf(records.all));
        write("viewer/vehicle/format.ts", typeScriptOf(records.all));
        write("tests/data/driving.json", drivingCases());
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
