#include "export/engines/plain_meshes.hpp"
#include "export/engines/words.hpp"

#include <fmt/format.h>

namespace rigmyride {
namespace {

std::string linkOf(const Asset& asset, const ChainLink& link, std::span<const PlainMaterial> materials,
                   Files& files) {
    const Body& body = link.body;
    const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
    std::string text = fmt::format(R"(  <link name="{}">
    <inertial>
      <origin xyz="{}"/>
      <mass value="{:.7g}"/>
      <inertia ixx="{:.7g}" iyy="{:.7g}" izz="{:.7g}" ixy="{:.7g}" ixz="{:.7g}" iyz="{:.7g}"/>
    </inertial>
)",
                                   body.name, spaced(toZUp.direction(body.centerOfMass - link.origin)),
                                   body.mass, zz, xx, yy, xz, yz, xy);
    const auto geometry = [&](const PlainMesh& mesh, const std::string& suffix, std::string_view material) {
        files.push_back({fmt::format("meshes/{}_{}.obj", asset.name, suffix), encodeObj(mesh, material)});
        return fmt::format(R"(<geometry><mesh filename="{}"/></geometry>)", files.back().name);
    };
    for (const PlainMesh& mesh : plainMeshes(asset, link))
        text += fmt::format(
            "    <visual>{}</visual>\n",
            geometry(mesh, fmt::format("{}_{}", body.name, mesh.material), materials[mesh.material].name));
    for (std::size_t hull = 0; link.joint == Joint::Free && hull < body.colliders.size(); ++hull)
        text += fmt::format("    <collision>{}</collision>\n",
                            geometry(hullMesh(body.colliders[hull]), fmt::format("hull_{}", hull), ""));
    if (link.joint != Joint::Spin) return text + "  </link>\n";

    // A cylinder lies along Z. A straight wheel's axle differs from that by a roll alone.
    const Wheel& wheel = *link.wheel;
    return text + fmt::format(R"(    <collision>
      <origin rpy="{0:.7g} 0 0"/>
      <geometry><cylinder radius="{1:.7g}" length="{2:.7g}"/></geometry>
    </collision>
    <contact><lateral_friction value="{3:.7g}"/></contact>
  </link>
  <gazebo reference="{4}"><mu1>{3:.7g}</mu1><mu2>{3:.7g}</mu2></gazebo>
)",
                              std::atan2(-wheel.axis.x, wheel.axis.y), wheel.radius,
                              colliderWidth(asset.rig, wheel), wheel.friction, body.name);
}

std::string jointOf(const Rig& rig, const ChainLink& link, const ChainLink& parent) {
    const Wheel& wheel = *link.wheel;
    const Suspension& spring = wheel.suspension;
    std::string_view type = "continuous";
    std::string details;
    std::string gazebo;
    if (link.joint == Joint::Slide) {
        type = "prismatic";
        details = fmt::format(
            R"(<limit lower="{:.7g}" upper="{:.7g}" effort="{:.7g}" velocity="100"/><dynamics damping="{:.7g}"/>)",
            -spring.droop, spring.bump, 10 * spring.stiffness * (spring.restLength + spring.bump),
            spring.damping);
        gazebo = fmt::format(R"(  <gazebo reference="{}">
    <springStiffness>{:.7g}</springStiffness>
    <springReference>{:.7g}</springReference>
    <implicitSpringDamper>true</implicitSpringDamper>
  </gazebo>
)",
                             link.jointName, spring.stiffness, -spring.restLength);
    } else if (link.joint == Joint::Steer) {
        type = "revolute";
        details = fmt::format(R"(<limit lower="-{0:.7g}" upper="{0:.7g}" effort="{1:.7g}" velocity="10"/>)",
                              wheel.steering.limit, 0.1 * steeringGains(link).first);
    } else if (link.joint == Joint::Spin) {
        details = fmt::format(R"(<limit effort="{:.7g}" velocity="{:.7g}"/>)", wheel.driveTorque,
                              rig.handling.topSpeed / wheel.radius);
    }
    return fmt::format(R"(  <joint name="{}" type="{}">
    <parent link="{}"/>
    <child link="{}"/>
    <origin xyz="{}"/>
    <axis xyz="{}"/>
    {}
  </joint>
{})",
                       link.jointName, type, parent.body.name, link.body.name,
                       spaced(toZUp.direction(link.origin - parent.origin)),
                       spaced(toZUp.direction(link.axis)), details, gazebo);
}

} // namespace

Files exportUrdf(const Asset& asset) {
    Files files;
    const std::vector<PlainMaterial> materials = plainMaterials(asset, files);
    std::string library;
    for (const PlainMaterial& material : materials) {
        library += fmt::format("newmtl {}\nKd {}\nd {:.3g}\n", material.name,
                               spaced(displayColor(material.color)), material.opacity);
        if (!material.texture.empty())
            library += "map_Kd " + material.texture.substr(material.texture.find('/') + 1) + "\n";
    }
    files.push_back({"meshes/materials.mtl", library});

    std::string text =
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<robot name=\"{}\">\n", asset.name);
    const std::vector<ChainLink> links = chainOf(asset);
    for (const ChainLink& link : links) {
        text += linkOf(asset, link, materials, files);
        if (link.joint != Joint::Free) text += jointOf(asset.rig, link, links[link.parent]);
    }
    files.push_back({"vehicle.urdf", text + "</robot>\n"});
    return files;
}

} // namespace rigmyride
