#pragma once

#include "core/warnings.hpp"
#include "scene/companions.hpp"

#include <pxr/usd/ar/asset.h>

#include <map>
#include <mutex>

namespace rigmyride::usd {

/// While this lives, it is OpenUSD's only way to any file. OpenUSD has one resolver for the whole process, so
/// a second one waits.
class Files {
public:
    /// The model is `bytes`, under `name`. Throws Unreadable if the resolver can't be installed.
    Files(std::string name, std::string_view bytes, Companions& companions, Warnings& warnings);
    Files(const Files&) = delete;
    Files& operator=(const Files&) = delete;
    ~Files();

    /// Null, with a warning, if it can't be read. Any thread may call it.
    std::shared_ptr<pxr::ArAsset> layer(const std::string& path);

    /// As asKeptImage() gives it. `path` is a resolved one, and may lead into a USDZ file.
    std::string texture(const std::string& path);

    /// Why a layer that was left out couldn't be read, or empty.
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    std::unique_lock<std::mutex> turn_;
    std::mutex mutex_;
    Companions& companions_;
    Warnings& warnings_;
    std::map<std::string, std::shared_ptr<pxr::ArAsset>> layers_;
    std::string failure_;
};

} // namespace rigmyride::usd
