#include "scene/collada_text.hpp"

#include "geometry/polygon.hpp"
#include "scene/cursor.hpp"
#include "scene/recentre.hpp"

#include <fmt/ranges.h>
#include <pugixml.hpp>

#include <map>
#include <sstream>

namespace rigmyride {
namespace {

using Element = pugi::xml_node;

std::vector<double> numbersIn(Element element) {
    std::vector<double> numbers;
    std::string_view text = element.child_value();
    while (const std::optional<double> number = takeNumber(text))
        numbers.push_back(*number);
    return numbers;
}

void setNumbers(Element element, const std::vector<double>& numbers) {
    element.text().set(fmt::format("{:.10g}", fmt::join(numbers, " ")).c_str());
}

Element inputOf(Element element, const char* semantic) {
    return element.find_child_by_attribute("input", "semantic", semantic);
}

/// A mesh's positions. There are none unless they stand three numbers apart, as exporters write them.
struct Positions {
    Element array;
    std::vector<Vector3> points;

    explicit Positions(Element mesh) {
        const std::string_view address =
            inputOf(mesh.child("vertices"), "POSITION").attribute("source").value();
        const Element source = mesh.find_child_by_attribute(
            "source", "id", std::string(address.substr(address.empty() ? 0 : 1)).c_str());
        if (source.child("technique_common").child("accessor").attribute("stride").as_int() != 3) return;
        array = source.child("float_array");
        std::string_view text = array.child_value();
        while (const std::optional<Vector3> point = takePoint(text))
            points.push_back(*point);
    }
};

/// Replaces a <ph> in `polygons` by a <p> for each of its triangles.
void fillAroundHoles(Element polygons, Element polygon, const std::vector<Vector3>& positions) {
    std::size_t stride = 1;
    for (const Element input : polygons.children("input"))
        stride = std::max<std::size_t>(stride, input.attribute("offset").as_uint() + std::size_t{1});
    const std::size_t offset = inputOf(polygons, "VERTEX").attribute("offset").as_uint();
    std::vector<double> indices;
    std::vector<Vector3> points;
    const auto ringOf = [&](Element element) {
        const std::vector<double> own = numbersIn(element);
        std::vector<Index> ring;
        for (std::span rest(own); rest.size() >= stride; rest = rest.subspan(stride)) {
            if (!Interval{0, static_cast<double>(positions.size()) - 1}.contains(rest[offset]))
                throw Unreadable("a polygon refers to a vertex that doesn't exist");
            ring.push_back(static_cast<Index>(points.size()));
            points.push_back(positions[static_cast<std::size_t>(rest[offset])]);
            std::ranges::copy(rest.first(stride), std::back_inserter(indices));
        }
        return ring;
    };
    const std::vector<Index> outline = ringOf(polygon.child("p"));
    std::vector<std::vector<Index>> holes;
    for (const Element hole : polygon.children("h"))
        holes.push_back(ringOf(hole));
    for (const Corners& triangle : triangulate(points, outline, holes)) {
        std::vector<double> own;
        for (const Index corner : triangle)
            std::ranges::copy(std::span(indices).subspan(corner * stride, stride), std::back_inserter(own));
        setNumbers(polygons.insert_child_before("p", polygon), own);
    }
    polygons.remove_child(polygon);
}

bool fillPolygons(Element mesh, const std::vector<Vector3>& positions) {
    bool isChanged = false;
    for (const Element polygons : mesh.children("polygons")) {
        const std::vector<Element> holed(polygons.children("ph").begin(), polygons.children("ph").end());
        if (holed.empty()) continue;
        for (const Element polygon : holed)
            fillAroundHoles(polygons, polygon, positions);
        polygons.attribute("count").set_value(std::ranges::distance(polygons.children("p")));
        isChanged = true;
    }
    return isChanged;
}

/// Puts `element` into a new node that moves it by `offset`.
Element wrap(Element element, Vector3 offset) {
    Element node = element.parent().insert_child_before("node", element);
    node.append_child("translate")
        .text()
        .set(fmt::format("{:.0f} {:.0f} {:.0f}", offset.x, offset.y, offset.z).c_str());
    node.append_move(element);
    return node;
}

/// Only a node's first transform can be moved out in front of the others.
bool recentreNode(Element node, double far) {
    const Element first = node.find_child([](Element child) {
        return std::ranges::count(std::array<std::string_view, 6>{"matrix", "translate", "rotate", "scale",
                                                                  "lookat", "skew"},
                                  std::string_view(child.name())) > 0;
    });
    std::vector<double> numbers = numbersIn(first);
    const bool isMatrix = numbers.size() == 16;
    if (!isMatrix && (numbers.size() != 3 || first.name() != std::string_view("translate"))) return false;
    double& x = numbers[isMatrix ? 3 : 0];
    double& y = numbers[isMatrix ? 7 : 1];
    double& z = numbers[isMatrix ? 11 : 2];
    const Vector3 origin = middleOf({{x, y, z}});
    // A node of a library is referred to by its own name, which would pass the new one by.
    if (length(origin) < far || node.parent().name() == std::string_view("library_nodes")) return false;
    x -= origin.x;
    y -= origin.y;
    z -= origin.z;
    setNumbers(first, numbers);
    wrap(node, origin);
    return true;
}

/// Assimp tells a bone only by its node's name.
bool nameJointsApart(const pugi::xpath_node_set& nodes) {
    std::map<std::string, std::size_t> uses;
    for (const pugi::xpath_node& found : nodes)
        ++uses[found.node().attribute("name").value()];
    std::size_t renamed = 0;
    for (const pugi::xpath_node& found : nodes) {
        const Element node = found.node();
        const std::string name = node.attribute("name").value();
        if (!name.empty() && uses[name] > 1 && !node.child("instance_controller") &&
            !node.child("instance_geometry"))
            node.attribute("name") = fmt::format("{} joint {}", name, ++renamed).c_str();
    }
    return renamed > 0;
}

} // namespace

std::string plainCollada(std::string_view text) {
    pugi::xml_document document;
    if (!document.load_buffer(text.data(), text.size())) return {};
    const Element root = document.document_element();
    const double far = 1000 / root.child("asset").child("unit").attribute("meter").as_double(1);
    const bool hasSkins = !root.child("library_controllers").first_child().empty();
    bool isChanged = hasSkins && nameJointsApart(root.select_nodes(".//node"));
    // This matrix is optional, but Assimp has no default for it.
    for (const pugi::xpath_node& found :
         root.select_nodes("library_controllers/controller/skin[not(bind_shape_matrix)]")) {
        found.node().prepend_child("bind_shape_matrix").text().set("1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1");
        isChanged = true;
    }
    std::map<std::string, Vector3> origins;
    for (const pugi::xpath_node& found : root.select_nodes("library_geometries/geometry/mesh")) {
        const Positions positions(found.node());
        isChanged = fillPolygons(found.node(), positions.points) || isChanged;
        const Vector3 origin = middleOf(positions.points);
        if (hasSkins || !(length(origin) > far)) continue;
        std::vector<double> numbers;
        for (const Vector3 point : positions.points)
            numbers.insert(numbers.end(), {point.x - origin.x, point.y - origin.y, point.z - origin.z});
        setNumbers(positions.array, numbers);
        origins[std::string("#") + found.parent().attribute("id").value()] = origin;
    }
    for (const pugi::xpath_node& found : root.select_nodes(".//node"))
        isChanged = recentreNode(found.node(), far) || isChanged;
    for (const pugi::xpath_node& found : root.select_nodes(".//instance_geometry"))
        if (const auto origin = origins.find(found.node().attribute("url").value());
            origin != origins.end()) {
            const char* name = found.parent().attribute("name").value();
            wrap(found.node(), origin->second).append_attribute("name") = name;
        }
    if (!isChanged && origins.empty()) return {};
    std::ostringstream plain;
    document.save(plain, "", pugi::format_raw);
    return std::move(plain).str();
}

} // namespace rigmyride
