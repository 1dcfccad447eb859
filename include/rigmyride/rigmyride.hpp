#pragma once

#include <rigmyride/error.hpp>
#include <rigmyride/options.hpp>
#include <rigmyride/rig.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace rigmyride {

/// Rigs the vehicle in the mesh file `input`, and writes rig.glb, rig.json, preview.png and drive.html into
/// `folder`. Corrections, and options that aren't set here, come from `<input>.rigmyride.json` if it exists.
/// Throws Error, and then leaves `folder` as it was.
Rig rigFile(const std::filesystem::path& input, const std::filesystem::path& folder,
            const Options& options = {});

/// Reads the rig.json in `folder`, which may have been edited. Throws Error, which names a field that is
/// wrong.
Rig readRig(const std::filesystem::path& folder);

/// Writes a folder for each format into `folder`, from the rig.json and rig.glb there.
/// Throws Error, and then leaves `folder` as it was.
void exportRig(const std::filesystem::path& folder, const ExportOptions& options);

/// The text of rig.json.
std::string toJson(const Rig& rig);

/// The library's version, such as "0.1.0".
std::string_view version();

} // namespace rigmyride
