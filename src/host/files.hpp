#pragma once

#include "core/output_file.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace rigmyride {

constexpr std::uintmax_t largestFile = 4'000'000'000; ///< Bytes.

/// Throws BadInput with the path and the cause.
std::string readFile(const std::filesystem::path& path);

/// As sha256(), without holding the file in memory. A file that readFile() refuses counts as empty.
std::string sha256OfFile(const std::filesystem::path& path);

/// Whether `path` is `folder` or lies under it, by their names alone.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Writes one file in one step, so that other processes may write it too. Throws BadOutput.
void replaceFile(const std::filesystem::path& path, const std::string& bytes);

/// Removes what a writeFiles() into `folder` left there when its process was killed.
void removeLeftovers(const std::filesystem::path& folder);

/// Puts all of `files` into `folder` or none, and leaves the folder's other files alone. Throws BadOutput.
void writeFiles(const std::filesystem::path& folder, const std::vector<OutputFile>& files);

} // namespace rigmyride
