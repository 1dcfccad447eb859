#include "core/text.hpp"
#include "scene/limits.hpp"
#include "scene/read_scene.hpp"
#include "usd/files.hpp"
#include "usd/meshes.hpp"

#include <pxr/base/tf/errorMark.h>
#include <pxr/usd/usd/primRange.h>
#include <pxr/usd/usdGeom/gprim.h>
#include <pxr/usd/usdGeom/metrics.h>
#include <pxr/usd/usdGeom/pointInstancer.h>
#include <pxr/usd/usdSkel/animation.h>
#include <pxr/usd/usdSkel/bakeSkinning.h>
#include <pxr/usd/usdSkel/root.h>

namespace rigmyride::usd {
namespace {

/// Keeps what OpenUSD has to say off the terminal.
class Diagnostics final : public pxr::TfDiagnosticMgr::Delegate {
public:
    Diagnostics() { pxr::TfDiagnosticMgr::GetInstance().AddDelegate(this); }
    Diagnostics(const Diagnostics&) = delete;
    Diagnostics& operator=(const Diagnostics&) = delete;
    ~Diagnostics() override { pxr::TfDiagnosticMgr::GetInstance().RemoveDelegate(this); }

    void IssueError(const pxr::TfError& /*error*/) override {}
    void IssueFatalError(const pxr::TfCallContext& /*context*/, const std::string& /*message*/) override {}
    void IssueStatus(const pxr::TfStatus& /*status*/) override {}
    void IssueWarning(const pxr::TfWarning& /*warning*/) override {}
};

Transform transformOf(const pxr::GfMatrix4d& matrix) {
    std::array<double, 16> numbers{};
    std::copy_n(matrix.data(), numbers.size(), numbers.begin());
    return Transform::fromColumnMajor(numbers);
}

class StageReader {
public:
    StageReader(const pxr::UsdStageRefPtr& stage, Files& files, Warnings& warnings)
        : stage_(stage), time_(stage->GetStartTimeCode()), warnings_(warnings),
          materials_([&files](const std::string& path) { return files.texture(path); }, warnings),
          meshes_(materials_, warnings, time_) {}

    Scene read() {
        scene_.convention.up = pxr::UsdGeomGetStageUpAxis(stage_) == pxr::UsdGeomTokens->z ? unitZ : unitY;
        if (const double unit = pxr::UsdGeomGetStageMetersPerUnit(stage_); unit > 0 && std::isfinite(unit))
            scene_.convention.metresPerUnit = unit;
        for (const pxr::UsdPrim& prim : stage_->GetPseudoRoot().GetChildren())
            add(prim, std::nullopt, {}, 1);
        if (triangles_ == 0 && hidden_ > 0)
            throw Unreadable("all of its shapes are hidden, or are proxies or guides");
        warnings_.add("left out hidden objects", hidden_);
        nlohmann::json asset = nlohmann::json::object();
        if (const pxr::VtDictionary data = stage_->GetRootLayer()->GetCustomLayerData();
            pxr::VtDictionaryIsHolding<std::string>(data, "copyright"))
            asset["copyright"] = pxr::VtDictionaryGet<std::string>(data, "copyright");
        materials_.finish(scene_, asset);
        return std::move(scene_);
    }

private:
    bool isShown(const pxr::UsdGeomImageable& object) {
        pxr::TfToken visibility;
        pxr::TfToken purpose;
        object.GetVisibilityAttr().Get(&visibility, time_);
        object.GetPurposeAttr().Get(&purpose);
        return visibility != pxr::UsdGeomTokens->invisible && purpose != pxr::UsdGeomTokens->proxy &&
               purpose != pxr::UsdGeomTokens->guide;
    }

    void add(const pxr::UsdPrim& prim, std::optional<std::size_t> parent, Transform world,
             std::size_t depth) {
        if (prim.IsA<pxr::UsdShadeMaterial>() || prim.IsA<pxr::UsdGeomSubset>()) return;
        if (const pxr::UsdGeomImageable object(prim); object && !isShown(object)) {
            if (prim.IsA<pxr::UsdGeomGprim>() || prim.IsInstance() || !prim.GetAllChildren().empty())
                ++hidden_;
            return;
        }
        checkLimit(depth, deepestNode, "levels of nodes");
        checkLimit(scene_.nodes.size() + 1, mostNodes, "nodes");
        if (const pxr::UsdGeomXformable placed(prim); placed) {
            pxr::GfMatrix4d local(1);
            bool isAbsolute = false;
            placed.GetLocalTransformation(&local, &isAbsolute, time_);
            world = (isAbsolute ? Transform{} : world) * transformOf(local);
        }
        const std::size_t node = scene_.nodes.size();
        scene_.nodes.push_back({prim.GetName().GetString(), parent, world, meshOf(prim), {}});
        if (const pxr::UsdGeomPointInstancer instancer(prim); instancer)
            return addInstances(instancer, node, depth);
        // A prototype may lie under an "over" or a class, and is then not defined as USD means it.
        const auto isPresent = pxr::UsdPrimIsActive && pxr::UsdPrimHasDefiningSpecifier;
        const bool isPrototype = !prim.IsDefined() || prim.IsAbstract();
        for (const pxr::UsdPrim& child : prim.GetFilteredChildren(
                 pxr::UsdTraverseInstanceProxies(isPrototype ? isPresent : pxr::UsdPrimDefaultPredicate)))
            add(child, node, world, depth + 1);
    }

    void addInstances(const pxr::UsdGeomPointInstancer& instancer, std::size_t node, std::size_t depth) {
        using Instancer = pxr::UsdGeomPointInstancer;
        pxr::SdfPathVector prototypes;
        pxr::VtIntArray choices;
        pxr::VtMatrix4dArray places;
        instancer.GetPrototypesRel().GetTargets(&prototypes);
        instancer.GetProtoIndicesAttr().Get(&choices, time_);
        if (choices.empty()) return;
        if (!instancer.ComputeInstanceTransformsAtTime(&places, time_, time_, Instancer::ExcludeProtoXform,
                                                       Instancer::IgnoreMask) ||
            places.size() != choices.size())
            throw Unreadable("the instances of " + instancer.GetPath().GetString() + " are damaged");
        const std::vector<bool> isOn = instancer.ComputeMaskAtTime(time_);
        for (std::size_t k = 0; k < places.size(); ++k)
            if (const pxr::UsdPrim prototype =
                    stage_->GetPrimAtPath(prototypes.at(static_cast<std::size_t>(choices[k])));
                prototype && (k >= isOn.size() || isOn[k]))
                add(prototype, node, scene_.nodes[node].world * transformOf(places[k]), depth + 1);
    }

    std::optional<std::size_t> meshOf(const pxr::UsdPrim& prim) {
        if (!prim.IsA<pxr::UsdGeomGprim>()) return std::nullopt;
        const auto [place, isNew] = numbers_.try_emplace(prim.GetPath(), scene_.meshes.size());
        if (isNew) scene_.meshes.push_back(meshes_.read(prim));
        const Mesh& mesh = scene_.meshes[place->second];
        for (const Primitive& primitive : mesh.primitives)
            checkLimit(triangles_ += primitive.triangles.size(), mostTriangles, "triangles");
        if (!mesh.primitives.empty()) return place->second;
        warnings_.add("left out points, curves and other shapes without faces");
        return std::nullopt;
    }

    pxr::UsdStageRefPtr stage_;
    pxr::UsdTimeCode time_;
    Warnings& warnings_;
    MaterialList materials_;
    MeshReader meshes_;
    std::map<pxr::SdfPath, std::size_t> numbers_;
    std::size_t triangles_ = 0;
    std::size_t hidden_ = 0;
    Scene scene_;
};

/// The posed points go into the session layer, which is only in memory.
void poseSkins(const pxr::UsdStageRefPtr& stage) {
    stage->SetEditTarget(stage->GetSessionLayer());
    // Only the samples of an animation are baked, and the first may come after the stage's start.
    pxr::GfInterval frames(stage->GetStartTimeCode());
    pxr::SdfPathVector roots;
    for (const pxr::UsdPrim& prim : stage->Traverse(pxr::UsdTraverseInstanceProxies())) {
        if (prim.IsA<pxr::UsdSkelRoot>()) roots.push_back(prim.GetPath());
        checkLimit(roots.size(), mostNodes, "nodes");
        if (!prim.IsA<pxr::UsdSkelAnimation>()) continue;
        for (const pxr::UsdAttribute& attribute : prim.GetAuthoredAttributes())
            if (std::vector<double> times; attribute.GetTimeSamples(&times) && !times.empty())
                frames.SetMax(std::max(frames.GetMax(), times.front()));
    }
    for (const pxr::SdfPath& root : roots) {
        for (const pxr::SdfPath& path : root.GetPrefixes())
            if (const pxr::UsdPrim prim = stage->GetPrimAtPath(path); prim.IsInstance())
                prim.SetInstanceable(false);
        pxr::UsdSkelBakeSkinning(pxr::UsdSkelRoot::Get(stage, root), frames);
    }
}

Scene read(const std::string& name, std::string_view bytes, Companions& companions, Warnings& warnings) {
    const Diagnostics silence;
    // A model's own name could hold what USD takes for a path into a package, or for arguments.
    const std::string root = "rigmyride-input" + lowerCase(name.substr(name.rfind('.')));
    Files files(root, withoutByteOrderMark(bytes), companions, warnings);
    const pxr::TfErrorMark errors;
    const pxr::UsdStageRefPtr stage = pxr::UsdStage::Open(root);
    if (!stage) {
        const std::string cause = errors.IsClean() ? "" : errors.begin()->GetCommentary();
        throw Unreadable("the file is damaged, or is not USD: " + oneLineOf(trimmed(cause).substr(0, 200)));
    }
    warnings.add("left out references that lead to nothing that can be read",
                 stage->GetCompositionErrors().size());
    poseSkins(stage);
    Scene scene = StageReader(stage, files, warnings).read();
    if (scene.meshes.empty() && !files.failure().empty()) throw Unreadable(files.failure());
    return scene;
}

} // namespace
} // namespace rigmyride::usd

extern "C" {
ARCH_EXPORT extern rigmyride::UsdReader* const rigmyrideUsd;
rigmyride::UsdReader* const rigmyrideUsd = rigmyride::usd::read;
}
