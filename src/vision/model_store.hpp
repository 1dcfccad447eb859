#pragma once

#include "vision/networks.hpp"

#include <filesystem>
#include <functional>

namespace rigmyride {

struct PublishedFile {
    std::string_view name;
    std::string_view sha256;
};

struct PublishedModel {
    std::string_view name; ///< On the Hugging Face hub.
    std::string_view revision;
    std::vector<PublishedFile> files;
};

constexpr std::string_view defaultBoxModel = "google/owlvit-base-patch32";
constexpr std::string_view defaultMaskModel = "facebook/sam-vit-base";

/// The models that can be fetched.
std::span<const PublishedModel> publishedModels();

/// In the user's cache for a published model. Any other name is taken as a folder of the user's own.
std::filesystem::path modelFolder(std::string_view model);

bool isInstalled(const PublishedModel& model);

/// Throws BadInput if the file is missing, or isn't the published one.
std::string readModelFile(std::string_view model, std::string_view file);
ModelFiles readModel(std::string_view model);

using DownloadProgress = std::function<void(std::string_view file, double bytes, double total)>;

/// Downloads the files that are missing or damaged, from HF_ENDPOINT or else huggingface.co. Throws BadInput.
void fetchModel(const PublishedModel& model, const DownloadProgress& progress);

} // namespace rigmyride
