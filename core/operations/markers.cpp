#include "core/operations/markers.h"

#include "core/base/units.h"
#include "core/operations/words.h"
#include "core/scene/hierarchy.h"

namespace lariat {
namespace {

/// A metre each way, standing on the origin.
MeshData unitBox() {
    MeshData box;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double sign : {1.0, -1.0}) {
            const auto first = static_cast<std::uint32_t>(box.positions.size());
            for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
                const Vec3 point = unitAxis(axis) * sign + unitAxis((axis + 1) % 3) * corner.x * sign +
                                   unitAxis((axis + 2) % 3) * corner.y;
                box.positions.emplace_back((point + unitAxis(1)) / 2.0);
                box.normals.emplace_back(unitAxis(axis) * sign + 0.0);
            }
            box.indices.insert(box.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        }
    }
    box.closePart(Primitive::Triangles);
    return box;
}

/// `stem`, or that with the lowest number that no node has.
std::string freeName(const Scene& scene, const std::string& stem) {
    std::unordered_set<std::string_view> taken;
    for (const NodeId id : scene.nodes()) {
        if (scene.name(id).starts_with(stem)) {
            taken.insert(scene.name(id));
        }
    }
    std::string name = stem;
    for (int number = 2; taken.contains(name); ++number) {
        name = stem + ' ' + std::to_string(number);
    }
    return name;
}

/// It is read and written in degrees.
Parameter angleParameter(double& radians, double low, double high) {
    const auto read = [&radians, low, high](const QString& text) {
        const std::optional<double> degrees = parseSum(text);
        const bool suits = degrees >= low && degrees <= high;
        radians = suits ? glm::radians(*degrees) : radians;
        return suits;
    };
    return {{}, {}, Text::tr("Type degrees from %1 to %2.").arg(low).arg(high), read, [&radians] {
                return QString::number(glm::degrees(radians), 'g', 6);
            }};
}

Parameter colourParameter(Vec3& colour) {
    const auto read = [&colour](const QString& text) {
        const std::optional<glm::vec3> parsed = parseColour(text);
        colour = parsed ? Vec3(*parsed) : colour;
        return parsed.has_value();
    };
    return {{}, {}, Text::tr("Type a colour as #rrggbb."), read, [&colour] { return hexColour(colour); }};
}

/// Its width follows.
Parameter heightParameter(Vec2& halfSize) {
    const auto read = [&halfSize](const QString& text) {
        const std::optional<double> height = parseSize(text);
        const double aspect = halfSize.y != 0 ? halfSize.x / halfSize.y : 1;
        halfSize = height > 0 ? Vec2(aspect, 1) * (*height / 2) : halfSize;
        return height > 0;
    };
    return {
        {}, {}, Text::tr("Type a length, such as 10 m."), read, [&halfSize] { return writeLength(2 * halfSize.y); }};
}

/// It is bound to `components`. Nothing if they have no such setting.
std::optional<Parameter> parameterFor(Components& components, op::SetMarker::Setting setting) {
    using enum op::SetMarker::Setting;
    const auto onlyIf = [](bool applies, const Parameter& parameter) {
        return applies ? std::optional(parameter) : std::nullopt;
    };
    if (setting < Lens && components.light) {
        Light& light = *components.light;
        switch (setting) {
        case LightKind:
            return parameter::choice(light.kind, {}, "point|spot|sun");
        case Colour:
            return colourParameter(light.colour);
        case Intensity:
            return parameter::number(light.intensity, {}, {}, 0, 1e12);
        case Range:
            return onlyIf(light.kind != Light::Directional, parameter::length(light.range, {}));
        case InnerAngle:
            return onlyIf(light.kind == Light::Spot, angleParameter(light.innerCone, 0, 89));
        default:
            return onlyIf(light.kind == Light::Spot, angleParameter(light.outerCone, 1, 90));
        }
    }
    if (setting >= Lens && components.camera) {
        SceneCamera& camera = *components.camera;
        switch (setting) {
        case Lens:
            return parameter::choice(camera.orthographic, {}, "perspective|orthographic");
        case Fov:
            return onlyIf(!camera.orthographic, angleParameter(camera.fov, 1, 179));
        case Height:
            return onlyIf(camera.orthographic, heightParameter(camera.halfSize));
        default:
            return parameter::length(setting == Near ? camera.nearDepth : camera.farDepth, {});
        }
    }
    return std::nullopt;
}

/// glTF demands some values to be in order. Of two cones, the one that was not set gives way.
void settle(Components& components, op::SetMarker::Setting set) {
    if (Light* const light = components.light ? &*components.light : nullptr;
        light != nullptr && light->innerCone >= light->outerCone) {
        if (set == op::SetMarker::InnerAngle) {
            light->outerCone = light->innerCone + glm::radians(1.0);
        } else {
            light->innerCone = std::max(light->outerCone - glm::radians(1.0), 0.0);
        }
    }
    if (const std::optional<SceneCamera>& camera = components.camera;
        camera && set >= op::SetMarker::Lens &&
        ((camera->nearDepth <= 0 && !camera->orthographic) ||
         (camera->farDepth != 0 && camera->farDepth <= camera->nearDepth))) {
        throw Error(Text::tr("A camera's near limit must be below its far one, and in perspective above 0."));
    }
}

} // namespace

Camera cameraOf(const Scene& scene, NodeId marker, double distance) {
    const SceneCamera& own = *scene.components(marker).camera;
    const Affine& world = scene.world(marker);
    return {.eye = world.translation,
            .target = world.translation - unitOr(world.linear[2], unitAxis(2)) * distance,
            .up = unitOr(world.linear[1], unitAxis(1)),
            .fov = std::clamp(glm::degrees(own.fov), 1.0, 179.0),
            .height = own.orthographic ? std::abs(2 * own.halfSize.y) : 0};
}

BuildingPiece op::Add::piece(const Scene& scene) const {
    const std::array stems{Text::tr("Empty"), Text::tr("Light"),  Text::tr("Spot light"),
                           Text::tr("Sun"),   Text::tr("Camera"), Text::tr("Box")};
    SceneData data;
    Node node{name.isEmpty() ? freeName(scene, stems.at(kind).toStdString()) : name.toStdString()};
    if (kind == Cube) {
        const std::string box = stems.at(kind).toStdString();
        node.mesh = data.add(
            Mesh{box, makeGeometry(unitBox()), {data.add(Material{.name = box, .textures = {}, .variants = {}})}});
    } else if (kind == Viewer) {
        node.components = makeComponents({.camera = SceneCamera{.fov = glm::radians(Camera().fov)}});
    } else if (kind == Empty) {
        node.components = makeComponents({.isEmpty = true});
    } else { // about what lights a room, and a day, in a viewer
        node.components = makeComponents({.light = Light{.kind = static_cast<Light::Kind>(kind - PointLight),
                                                         .intensity = kind == Sun ? 3.0 : 20.0}});
        node.local.linear = kind == PointLight ? Mat3(1.0) : zUpToYUp;
    }
    data.add(std::move(node));
    return BuildingPiece(std::move(data));
}

Parameters op::Add::parameters() {
    return {parameter::choice(kind, {}, "empty|light|spot|sun|camera|box"),
            parameter::point(at, Text::tr("At")).orLeftOut(),
            parameter::degrees(degrees, Text::tr("Turned by")).orLeftOut(),
            parameter::anyText(name, Text::tr("Name"), "NAME")};
}

Edit op::Add::run(const Subject& subject) const {
    const bool isUpright = degrees.x == 0 && degrees.z == 0;
    return piece(subject.scene())
        .insertAt(subject.scene(), isUpright ? standingAt(at, degrees.y) : Affine{rotationFromEuler(degrees), at});
}

std::optional<QString> op::SetMarker::valueIn(const Components& components, Setting setting) {
    Components copy{components.light, components.camera};
    const std::optional<Parameter> bound = parameterFor(copy, setting);
    return bound ? std::optional(bound->write()) : std::nullopt;
}

Parameters op::SetMarker::parameters() {
    const auto read = [this](const QString& text) {
        Components any{Light{Light::Spot}, SceneCamera{.orthographic = setting == Height}};
        const Parameter bound = *parameterFor(any, setting);
        if (!bound.read(text)) {
            throw Error(Text::tr("\"%1\" does not suit that setting. %2").arg(text, bound.expected));
        }
        value = text;
        return true;
    };
    return {parameter::choice(setting, {},
                              "type|colour|intensity|range|inner-angle|outer-angle|projection|fov|height|near|far"),
            {{}, "VALUE", {}, read, [this] { return value; }}};
}

Edit op::SetMarker::run(const Scene& scene, const NodeSet& nodes) const {
    Edit edit(scene, setting < Lens ? Text::tr("Edit light") : Text::tr("Edit camera"));
    bool any = false;
    for (const NodeId id : withDescendants(scene, nodes) & scene.markers()) {
        Components components = scene.components(id);
        const std::optional<Parameter> bound = parameterFor(components, setting);
        if (!bound) {
            continue;
        }
        any = true;
        const QString before = bound->write();
        if (scene.locked().contains(id)) {
            edit.spared.insert(id);
        } else if (!bound->read(value)) {
            throw Error(bound->expected);
        } else if (bound->write() != before) {
            settle(components, setting);
            components.isEdited = true;
            edit.patch.components.set(id, makeComponents(std::move(components)));
        }
    }
    edit.report = any ? QString() : Text::tr("No light or camera with that setting is selected.");
    return edit;
}

Edit op::SelectMarkers::run(const Subject& subject) const {
    const Scene& scene = subject.scene();
    NodeSet found;
    for (const NodeId id : scene.markers() & scene.selectable()) {
        const Components& components = scene.components(id);
        if (kind == All || (kind == Lights && components.light) || (kind == Cameras && components.camera) ||
            (kind == Empties && components.isEmpty)) {
            found.insert(id);
        }
    }
    return selectionEdit(scene, found, Text::tr("Select markers"));
}

OperationKinds OperationTable::markers() {
    return {
        operationRow<op::Add>("add", Nothing, Edits, "Add",
                              "Add a marker or a box of a metre, at a point and turned by some degrees"),
        operationRow<op::SetMarker>("set-marker", Nodes, Edits, "Set Marker",
                                    "Change a setting of the selected lights or cameras"),
        operationRow<op::SelectMarkers>("select-markers", Nothing, Selects, "Mar&kers",
                                        "Select the lights, cameras and empties"),
    };
}

} // namespace lariat
