#include "export/engines/plain_meshes.hpp"
#include "export/engines/words.hpp"

#include <fmt/format.h>

namespace rigmyride {
namespace {

std::string jointOf(const ChainLink& link) {
    if (link.joint == Joint::Free) return R"(<freejoint name="chassis"/>)";
    const Wheel& wheel = *link.wheel;
    const Suspension& spring = wheel.suspension;
    std::string rest;
    if (link.joint == Joint::Slide)
        rest = fmt::format(
            R"( type="slide" range="{:.7g} {:.7g}" stiffness="{:.7g}" damping="{:.7g}" springref="{:.7g}")",
            -spring.droop, spring.bump, spring.stiffness, spring.damping, -spring.restLength);
    // Without a little damping, a caster shimmies.
    if (link.joint == Joint::Swivel) rest = fmt::format(R"( damping="{:.7g}")", 10 * link.body.inertia[1]);
    return fmt::format(R"(<joint name="{}" axis="{}"{}/>)", link.jointName,
                       spaced(toZUp.direction(link.axis)), rest);
}

std::string tyreOf(const Asset& asset, const Wheel& wheel) {
    const std::string shape =
        asset.sphereWheels
            ? fmt::format(R"(type="sphere" size="{:.7g}")", wheel.radius)
            : fmt::format(R"(type="cylinder" size="{:.7g} {:.7g}" zaxis="{}")", wheel.radius,
                          colliderWidth(asset.rig, wheel) / 2, spaced(toZUp.direction(wheel.axis)));
    return fmt::format(R"(<geom name="{}" {} friction="{:.7g}" priority="1" group="3"/>)", wheel.node, shape,
                       wheel.friction);
}

class Writer {
public:
    explicit Writer(const Asset& asset)
        : asset_(asset), links_(chainOf(asset)), materials_(plainMaterials(asset, files_)) {}

    Files write() {
        for (const PlainMaterial& material : materials_) {
            const std::string texture =
                material.texture.empty() ? "" : fmt::format(R"( texture="{}")", material.name);
            if (!texture.empty())
                assets_ += fmt::format("    <texture name=\"{}\" type=\"2d\" file=\"{}\"/>\n", material.name,
                                       material.texture);
            assets_ += fmt::format("    <material name=\"{}\" rgba=\"{} {:.3g}\" shininess=\"{:.3g}\"{}/>\n",
                                   material.name, spaced(displayColor(material.color)), material.opacity,
                                   1 - material.roughness, texture);
        }
        const std::string bodies = bodyOf(0, "    ");
        files_.push_back({"vehicle.xml", fmt::format(R"(<mujoco model="{}">
  <compiler angle="radian"/>
  <option integrator="implicitfast"/>
  <custom>
    <text name="credit" data="{}"/>
  </custom>
  <asset>
{}  </asset>
  <worldbody>
{}  </worldbody>
  <contact>
{}  </contact>
  <actuator>
{}  </actuator>
</mujoco>
)",
                                                     asset_.name, markupText(asset_.credit), assets_, bodies,
                                                     exclusions(), actuators())});
        files_.push_back({"scene.xml", shippedScript("scene.xml")});
        return files_;
    }

private:
    std::string addMesh(const PlainMesh& mesh, const std::string& suffix) {
        std::string name = asset_.name + "_" + suffix;
        files_.push_back({"meshes/" + name + ".obj", encodeObj(mesh, "")});
        // As a shell, a flat or open mesh compiles too.
        assets_ += fmt::format("    <mesh name=\"{0}\" file=\"meshes/{0}.obj\" inertia=\"shell\"/>\n", name);
        return name;
    }

    std::string bodyOf(std::size_t number, const std::string& indent) {
        const ChainLink& link = links_[number];
        const Body& body = link.body;
        const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
        std::vector<std::string> lines{
            jointOf(link), fmt::format(R"(<inertial pos="{}" mass="{:.7g}" fullinertia="{} {}"/>)",
                                       spaced(toZUp.direction(body.centerOfMass - link.origin)), body.mass,
                                       spaced({zz, xx, yy}), spaced({xz, yz, xy}))};
        if (link.joint == Joint::Spin) lines.push_back(tyreOf(asset_, *link.wheel));
        for (std::size_t hull = 0; number == 0 && hull < body.colliders.size(); ++hull)
            lines.push_back(
                fmt::format(R"(<geom type="mesh" mesh="{}" group="3"/>)",
                            addMesh(hullMesh(body.colliders[hull]), fmt::format("hull_{}", hull))));
        for (const PlainMesh& mesh : plainMeshes(asset_, link))
            lines.push_back(fmt::format(
                R"(<geom type="mesh" mesh="{}" material="{}" contype="0" conaffinity="0" group="2"/>)",
                addMesh(mesh, fmt::format("{}_{}", body.name, mesh.material)),
                materials_[mesh.material].name));

        std::string text = fmt::format("{}<body name=\"{}\" pos=\"{}\">\n", indent, body.name,
                                       spaced(toZUp.direction(link.origin - links_[link.parent].origin)));
        for (const std::string& line : lines)
            text += fmt::format("{}  {}\n", indent, line);
        for (std::size_t child = number + 1; child < links_.size(); ++child)
            if (links_[child].parent == number) text += bodyOf(child, indent + "  ");
        return text + indent + "</body>\n";
    }

    /// A vehicle's own bodies don't collide, though two vehicles do.
    [[nodiscard]] std::string exclusions() const {
        std::string text;
        std::vector<std::string> earlier{"chassis"};
        for (const Wheel& wheel : asset_.rig.wheels) {
            for (const std::string& other : earlier)
                text += fmt::format("    <exclude body1=\"{}\" body2=\"{}\"/>\n", other, wheel.node);
            earlier.push_back(wheel.node);
        }
        return text;
    }

    [[nodiscard]] std::string actuators() const {
        std::string text;
        for (const ChainLink& link : links_) {
            if (link.joint == Joint::Spin && link.wheel->driveTorque > 0)
                text +=
                    fmt::format("    <velocity name=\"{0}\" joint=\"{0}\" kv=\"{1:.7g}\" "
                                "ctrlrange=\"-{2:.7g} {2:.7g}\" forcerange=\"-{3:.7g} {3:.7g}\"/>\n",
                                link.jointName, motorGain(link),
                                asset_.rig.handling.topSpeed / link.wheel->radius, link.wheel->driveTorque);
            if (link.joint == Joint::Steer)
                text += fmt::format("    <position name=\"{0}\" joint=\"{0}\" kp=\"{1:.7g}\" kv=\"{2:.7g}\" "
                                    "ctrlrange=\"-{3:.7g} {3:.7g}\"/>\n",
                                    link.jointName, steeringGains(link).first, steeringGains(link).second,
                                    link.wheel->steering.limit);
        }
        return text;
    }

    const Asset& asset_;
    Files files_;
    std::vector<ChainLink> links_;
    std::vector<PlainMaterial> materials_;
    std::string assets_;
};

} // namespace

Files exportMjcf(const Asset& asset) {
    return Writer(asset).write();
}

} // namespace rigmyride
