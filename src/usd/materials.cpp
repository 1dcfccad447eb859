#include "usd/materials.hpp"

#include <pxr/usd/usdShade/shader.h>
#include <pxr/usd/usdShade/utils.h>

namespace rigmyride::usd {
namespace {

using Shader = pxr::UsdShadeShader;

/// What gives an input its value, at the end of all connections: an input or another shader's output.
pxr::UsdAttribute sourceOf(const Shader& shader, const char* name) {
    const pxr::UsdShadeInput input = shader ? shader.GetInput(pxr::TfToken(name)) : pxr::UsdShadeInput();
    const pxr::UsdShadeAttributeVector sources =
        input ? input.GetValueProducingAttributes() : pxr::UsdShadeAttributeVector();
    return sources.empty() ? pxr::UsdAttribute() : sources.front();
}

Shader shaderBehind(const Shader& shader, const char* name) {
    const pxr::UsdAttribute source = sourceOf(shader, name);
    return source && pxr::UsdShadeOutput::IsOutput(source) ? Shader(source.GetPrim()) : Shader();
}

template <class Value>
Value valueOf(const Shader& shader, const char* name, const Value& fallback) {
    pxr::VtValue value;
    if (const pxr::UsdAttribute source = sourceOf(shader, name))
        source.Get(&value, pxr::UsdTimeCode::EarliestTime());
    return value.Cast<Value>().template GetWithDefault<Value>(fallback);
}

Vector3 colorOf(const Shader& shader, const char* name, float grey) {
    const pxr::GfVec3f color = valueOf(shader, name, pxr::GfVec3f(grey));
    return {color[0], color[1], color[2]};
}

std::string fileOf(const Shader& shader, const char* name = "file") {
    const pxr::SdfAssetPath path = valueOf(shader, name, pxr::SdfAssetPath());
    return path.GetResolvedPath().empty() ? path.GetAssetPath() : path.GetResolvedPath();
}

ValueMap mapOf(const Shader& surface, const char* name) {
    const Shader texture = shaderBehind(surface, name);
    if (!texture) return {};
    const std::string output = sourceOf(surface, name).GetBaseName().GetString();
    const int channel = output == "g" ? 1 : output == "b" ? 2 : output == "a" ? 3 : 0;
    const auto part = [&](const char* input, float usual) {
        return valueOf(texture, input, pxr::GfVec4f(usual))[static_cast<std::size_t>(channel)];
    };
    return {fileOf(texture), channel, part("scale", 1), part("bias", 0)};
}

Transform placementOf(const Shader& shader, const char* translation, const char* rotation,
                      const char* scale) {
    const pxr::GfVec2f shift = valueOf(shader, translation, pxr::GfVec2f(0));
    const pxr::GfVec2f size = valueOf(shader, scale, pxr::GfVec2f(1));
    return Transform::translation({shift[0], shift[1], 0}) *
           Transform::rotation(unitZ, valueOf(shader, rotation, 0.0) * degree) *
           Transform::scaling({size[0], size[1], 1});
}

Look previewLook(const Shader& surface) {
    const Shader color = shaderBehind(surface, "diffuseColor");
    const pxr::GfVec4f tint = valueOf(color, "scale", pxr::GfVec4f(1));
    const pxr::GfVec4f glow = valueOf(shaderBehind(surface, "emissiveColor"), "scale", pxr::GfVec4f(1));
    Look look;
    // A colour that a shader gives, but no texture, is that of the vertices.
    look.source = {.color = colorOf(surface, "diffuseColor", color ? 1 : 0.18F),
                   .tint = {tint[0], tint[1], tint[2]},
                   .glow = colorOf(surface, "emissiveColor", 0),
                   .glowTint = {glow[0], glow[1], glow[2]},
                   .opacity = valueOf(surface, "opacity", 1.0),
                   .cutoff = valueOf(surface, "opacityThreshold", 0.0),
                   .metallic = valueOf(surface, "metallic", 0.0),
                   .roughness = valueOf(surface, "roughness", 0.5),
                   .colorMap = fileOf(color),
                   .glowMap = fileOf(shaderBehind(surface, "emissiveColor")),
                   .normalMap = fileOf(shaderBehind(surface, "normal")),
                   .occlusionMap = fileOf(shaderBehind(surface, "occlusion")),
                   .opacityMap = mapOf(surface, "opacity"),
                   .metallicMap = mapOf(surface, "metallic"),
                   .roughnessMap = mapOf(surface, "roughness")};
    Shader reader;
    for (const char* input : {"diffuseColor", "opacity", "normal", "emissiveColor", "roughness", "occlusion"})
        if (!reader) reader = shaderBehind(shaderBehind(surface, input), "st");
    if (const Shader inner = shaderBehind(reader, "in")) {
        look.placement = placementOf(reader, "translation", "rotation", "scale");
        reader = inner;
    }
    look.coordinates = valueOf(reader, "varname", valueOf(reader, "varname", pxr::TfToken("st")).GetString());
    return look;
}

std::optional<Look> omniverseLook(const Shader& surface) {
    pxr::TfToken kind;
    surface.GetSourceAssetSubIdentifier(&kind, pxr::TfToken("mdl"));
    Look look;
    if (kind == "OmniGlass") {
        look.source = {.color = colorOf(surface, "glass_color", 1), .opacity = 0.3, .roughness = 0};
        return look;
    }
    if (!kind.GetString().starts_with("OmniPBR")) return std::nullopt;
    const Vector3 tint = colorOf(surface, "diffuse_tint", 1);
    look.source = {.color =
                       Transform::scaling(tint).direction(colorOf(surface, "diffuse_color_constant", 0.2F)),
                   .tint = tint,
                   .metallic = valueOf(surface, "metallic_constant", 0.0),
                   .roughness = valueOf(surface, "reflection_roughness_constant", 0.5),
                   .colorMap = fileOf(surface, "diffuse_texture"),
                   .normalMap = fileOf(surface, "normalmap_texture")};
    if (valueOf(surface, "enable_emission", false)) look.source.glow = colorOf(surface, "emissive_color", 1);
    if (valueOf(surface, "enable_opacity", false)) {
        look.source.opacity = valueOf(surface, "opacity_constant", 1.0);
        look.source.opacityMap.file = fileOf(surface, "opacity_texture");
    }
    look.placement = placementOf(surface, "texture_translate", "texture_rotate", "texture_scale");
    return look;
}

} // namespace

std::optional<Look> lookOf(const pxr::UsdShadeMaterial& material) {
    std::optional<Look> look;
    for (const char* context : {"", "mtlx", "mdl"}) {
        const Shader surface = material.ComputeSurfaceSource(pxr::TfTokenVector{pxr::TfToken(context)});
        if (look || !surface) continue;
        pxr::TfToken id;
        surface.GetShaderId(&id);
        look = id.GetString().find("UsdPreviewSurface") != std::string::npos ? previewLook(surface)
                                                                             : omniverseLook(surface);
    }
    if (look) look->source.name = material.GetPrim().GetName().GetString();
    return look;
}

} // namespace rigmyride::usd
