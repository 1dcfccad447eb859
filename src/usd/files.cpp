#include "usd/files.hpp"

#include "core/text.hpp"
#include "scene/image.hpp"
#include "scene/unreadable.hpp"

#include <pxr/base/arch/symbols.h>
#include <pxr/base/plug/registry.h>
#include <pxr/usd/ar/defineResolver.h>
#include <pxr/usd/ar/filesystemAsset.h>
#include <pxr/usd/ar/inMemoryAsset.h>
#include <pxr/usd/ar/packageUtils.h>
#include <pxr/usd/ar/resolver.h>
#include <pxr/usd/usd/schemaRegistry.h>

namespace rigmyride::usd {
namespace {

std::mutex turns;
Files* current = nullptr;

std::shared_ptr<pxr::ArAsset> assetOf(std::string bytes) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return pxr::ArInMemoryAsset::FromBuffer(std::shared_ptr<const char>(owner, owner->data()), owner->size());
}

} // namespace

/// Names files by their paths from the model's folder. rigmyride-usd.json declares it to OpenUSD.
class Resolver final : public pxr::ArResolver { // NOLINT(misc-use-internal-linkage)
protected:
    using Path = pxr::ArResolvedPath;

    std::string _CreateIdentifier(const std::string& path, const Path& anchor) const override {
        if (path.empty() || path.find(':') != std::string::npos) return path;
        return toPortableText(
            (toPath(anchor.GetPathString()).parent_path() / toPath(path)).lexically_normal());
    }
    std::string _CreateIdentifierForNewAsset(const std::string& path, const Path& /*anchor*/) const override {
        return path;
    }
    Path _Resolve(const std::string& path) const override { return Path(path); }
    Path _ResolveForNewAsset(const std::string& /*path*/) const override { return {}; }
    std::shared_ptr<pxr::ArAsset> _OpenAsset(const Path& path) const override {
        return current != nullptr ? current->layer(path.GetPathString()) : pxr::ArFilesystemAsset::Open(path);
    }
    std::shared_ptr<pxr::ArWritableAsset> _OpenAssetForWrite(const Path& /*path*/,
                                                             WriteMode /*mode*/) const override {
        return nullptr;
    }
};

Files::Files(std::string name, std::string_view bytes, Companions& companions, Warnings& warnings)
    : turn_(turns), companions_(companions), warnings_(warnings),
      layers_{{std::move(name), assetOf(std::string(bytes))}} {
    static const bool isInstalled = [] {
        std::string module;
        pxr::ArchGetAddressInfo(&turns, &module, nullptr, nullptr, nullptr);
        pxr::PlugRegistry::GetInstance().RegisterPlugins(toText(toPath(module).replace_extension(".json")));
        const pxr::TfType type = pxr::TfType::Define<Resolver, pxr::TfType::Bases<pxr::ArResolver>>();
        type.SetFactory<pxr::Ar_ResolverFactory<Resolver>>();
        pxr::ArSetPreferredResolver(type.GetTypeName());
        // OpenUSD reads its own schemas now, from the disk, before any model has a say.
        pxr::UsdSchemaRegistry::GetInstance();
        return dynamic_cast<Resolver*>(&pxr::ArGetUnderlyingResolver()) != nullptr;
    }();
    if (!isInstalled)
        throw Unreadable("the USD module lacks rigmyride-usd.json, or this program has used OpenUSD before");
    current = this;
}

Files::~Files() {
    current = nullptr;
}

std::shared_ptr<pxr::ArAsset> Files::layer(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    const auto [place, isNew] = layers_.try_emplace(path);
    try {
        if (isNew) place->second = assetOf(companions_.buffer(path));
    } catch (const Unreadable& error) {
        failure_ = std::max<std::string>(failure_, error.what());
        warnings_.add(std::string("left out a layer: ") + error.what());
    }
    return place->second;
}

std::string Files::texture(const std::string& path) {
    if (!pxr::ArIsPackageRelativePath(path)) return companions_.texture(path);
    const std::shared_ptr<pxr::ArAsset> asset = pxr::ArGetResolver().OpenAsset(pxr::ArResolvedPath(path));
    const std::shared_ptr<const char> bytes = asset ? asset->GetBuffer() : nullptr;
    if (!bytes) return {};
    return asKeptImage({bytes.get(), asset->GetSize()}, pxr::ArSplitPackageRelativePathInner(path).second);
}

} // namespace rigmyride::usd
