#include "usd/meshes.hpp"

#include "geometry/polygon.hpp"
#include "scene/unreadable.hpp"
#include "usd/shapes.hpp"

#include <pxr/usd/usdGeom/mesh.h>
#include <pxr/usd/usdGeom/primvarsAPI.h>

#include <bit>

namespace rigmyride::usd {
namespace {

/// A primvar, with one value for the mesh, or for each face, point or corner.
struct Values {
    std::size_t width = 0;
    std::vector<float> numbers;
    pxr::TfToken interpolation;

    template <class Item>
    void set(const pxr::VtValue& value) {
        const pxr::VtValue cast = pxr::VtValue::Cast<pxr::VtArray<Item>>(value);
        if (cast.IsEmpty()) return;
        width = Item::dimension;
        for (const Item& item : cast.UncheckedGet<pxr::VtArray<Item>>())
            numbers.insert(numbers.end(), item.data(), item.data() + width);
    }

    /// Zero where the file has too few.
    [[nodiscard]] std::array<float, 3> at(std::size_t face, std::size_t point, std::size_t corner) const {
        const auto& tokens = *pxr::UsdGeomTokens;
        const std::size_t number = interpolation == tokens.constant      ? 0
                                   : interpolation == tokens.uniform     ? face
                                   : interpolation == tokens.faceVarying ? corner
                                                                         : point;
        std::array<float, 3> value{};
        if (width * (number + 1) <= numbers.size())
            std::copy_n(numbers.data() + width * number, width, value.begin());
        return value;
    }
};

template <class Item>
Values valuesOf(const pxr::UsdGeomPrimvar& primvar, pxr::UsdTimeCode time) {
    Values values;
    if (pxr::VtValue value; primvar && primvar.ComputeFlattened(&value, time)) {
        values.set<Item>(value);
        values.interpolation = primvar.GetInterpolation();
    }
    return values;
}

Values normalsOf(const pxr::UsdPrim& prim, pxr::UsdTimeCode time) {
    Values normals =
        valuesOf<pxr::GfVec3f>(pxr::UsdGeomPrimvarsAPI(prim).GetPrimvar(pxr::UsdGeomTokens->normals), time);
    const pxr::UsdGeomMesh mesh(prim);
    if (pxr::VtValue value; normals.numbers.empty() && mesh && mesh.GetNormalsAttr().Get(&value, time)) {
        normals.set<pxr::GfVec3f>(value);
        normals.interpolation = mesh.GetNormalsInterpolation();
    }
    return normals;
}

/// The primvar that the material names, or else the first that holds pairs.
Values coordinatesOf(const pxr::UsdPrim& prim, const Look& look, pxr::UsdTimeCode time) {
    const pxr::UsdGeomPrimvarsAPI primvars(prim);
    Values values =
        valuesOf<pxr::GfVec2f>(primvars.FindPrimvarWithInheritance(pxr::TfToken(look.coordinates)), time);
    for (const pxr::UsdGeomPrimvar& other : primvars.GetPrimvarsWithAuthoredValues())
        if (values.numbers.empty()) values = valuesOf<pxr::GfVec2f>(other, time);
    for (std::size_t k = 0; k < values.numbers.size(); k += 2) {
        const Vector3 place = look.placement.point({values.numbers[k], values.numbers[k + 1], 0});
        values.numbers[k] = static_cast<float>(place.x);
        values.numbers[k + 1] = static_cast<float>(1 - place.y);
    }
    return values;
}

Primitive primitiveOf(const Polygons& polygons, std::span<const std::size_t> starts,
                      std::span<const std::size_t> faces, const std::map<std::string, Values>& primvars) {
    Primitive primitive;
    for (const auto& [name, values] : primvars)
        primitive.attributes.push_back({name, values.width, {}});
    // Corners share a vertex where they agree in everything.
    using Own = std::array<std::array<float, 3>, 3>;
    using Bits = std::array<std::uint32_t, 9>;
    std::map<std::pair<std::size_t, Bits>, Index> numbers;
    for (const std::size_t face : faces) {
        std::vector<Index> outline;
        for (std::size_t corner = starts[face]; corner < starts[face + 1]; ++corner) {
            Own own{};
            const auto point = static_cast<std::size_t>(polygons.corners[corner]);
            std::ranges::transform(primvars, own.begin(),
                                   [&](const auto& each) { return each.second.at(face, point, corner); });
            const auto [place, isNew] = numbers.try_emplace({point, std::bit_cast<Bits>(own)},
                                                            static_cast<Index>(primitive.positions.size()));
            outline.push_back(place->second);
            if (!isNew) continue;
            primitive.positions.push_back(polygons.points[point]);
            for (std::size_t k = 0; k < primvars.size(); ++k)
                std::copy_n(own[k].begin(), primitive.attributes[k].width,
                            std::back_inserter(primitive.attributes[k].values));
        }
        if (polygons.isLeftHanded) std::ranges::reverse(outline);
        std::ranges::copy(triangulate(primitive.positions, outline), std::back_inserter(primitive.triangles));
    }
    return primitive;
}

/// Each face's first corner, and the end of the last.
std::vector<std::size_t> startsOf(const Polygons& polygons, const pxr::UsdPrim& prim) {
    std::vector<std::size_t> starts{0};
    for (const int count : polygons.counts)
        starts.push_back(starts.back() + static_cast<unsigned>(count));
    const auto isMissing = [&](int point) { return point < 0 || point >= std::ssize(polygons.points); };
    if (starts.back() != polygons.corners.size() || std::ranges::any_of(polygons.corners, isMissing))
        throw Unreadable("the faces of " + prim.GetPath().GetString() + " don't fit its points");
    return starts;
}

} // namespace

const MeshReader::Bound& MeshReader::materialOf(const pxr::UsdPrim& prim) {
    const pxr::UsdShadeMaterialBindingAPI binding(prim);
    pxr::UsdShadeMaterial material = binding.ComputeBoundMaterial(pxr::UsdShadeTokens->preview);
    if (!material) material = binding.ComputeBoundMaterial(pxr::UsdShadeTokens->full);
    const pxr::UsdPrim own = material.GetPrim();
    const auto [place, isNew] = bound_.try_emplace(
        material && own.IsInstanceProxy() ? own.GetPrimInPrototype().GetPath() : material.GetPath());
    if (!isNew || !material) return place->second;
    if (const std::optional<Look> look = lookOf(material))
        place->second = {*look, materials_.add(look->source)};
    else
        warnings_.add("left out materials that are not UsdPreviewSurface, OmniPBR or OmniGlass");
    return place->second;
}

Mesh MeshReader::read(const pxr::UsdPrim& prim) {
    const Polygons polygons = polygonsOf(prim, time_);
    Mesh mesh{prim.GetName().GetString(), {}, {}};
    if (polygons.counts.empty() || polygons.points.empty()) return mesh;
    const std::vector<std::size_t> starts = startsOf(polygons, prim);

    std::vector<pxr::UsdPrim> owners{prim};
    std::vector<std::size_t> ownerOfFace(polygons.counts.size());
    const auto assign = [&](const pxr::VtIntArray& faces) {
        for (const int face : faces)
            if (face >= 0 && face < std::ssize(ownerOfFace))
                ownerOfFace[static_cast<std::size_t>(face)] = owners.size();
    };
    for (const pxr::UsdGeomSubset& subset :
         pxr::UsdGeomSubset::GetAllGeomSubsets(pxr::UsdGeomImageable(prim)))
        if (pxr::VtIntArray faces; subset.GetPrim().HasRelationship(pxr::UsdShadeTokens->materialBinding) &&
                                   subset.GetIndicesAttr().Get(&faces, time_)) {
            assign(faces);
            owners.push_back(subset.GetPrim());
        }
    assign(polygons.holes);
    std::vector<std::vector<std::size_t>> faces(owners.size() + 1);
    for (std::size_t face = 0; face < ownerOfFace.size(); ++face)
        faces[ownerOfFace[face]].push_back(face);

    std::map<std::string, Values> primvars;
    for (std::size_t owner = 0; owner < owners.size(); ++owner) {
        if (faces[owner].empty()) continue;
        const auto& [look, number] = materialOf(owners[owner]);
        primvars = {{"NORMAL", normalsOf(prim, time_)}, {"TEXCOORD_0", coordinatesOf(prim, look, time_)}};
        if (!number || (look.source.colorMap.empty() && look.source.color == Vector3{1, 1, 1}))
            primvars["COLOR_0"] = valuesOf<pxr::GfVec3f>(
                pxr::UsdGeomPrimvarsAPI(prim).FindPrimvarWithInheritance(pxr::TfToken("displayColor")),
                time_);
        std::erase_if(primvars, [](const auto& each) { return each.second.numbers.empty(); });
        mesh.primitives.push_back(primitiveOf(polygons, starts, faces[owner], primvars));
        mesh.primitives.back().material = number;
    }
    return mesh;
}

} // namespace rigmyride::usd
