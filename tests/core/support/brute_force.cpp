#include "tests/core/support/brute_force.h"

#include <numbers>
#include <numeric>

namespace lariat::test {
namespace {

constexpr Reach wholeOutside{false, false, true, true};

double heightOver(const glm::dvec4& side, const Vec3& point) {
    return glm::dot(side, glm::dvec4(point, 1));
}

std::vector<Vec3> clipped(std::vector<Vec3> corners, const std::vector<glm::dvec4>& sides) {
    for (const glm::dvec4& side : sides) {
        std::vector<Vec3> kept;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec3& next = corners[(i + 1) % corners.size()];
            const double from = heightOver(side, corners[i]);
            const double to = heightOver(side, next);
            if (from >= 0) {
                kept.push_back(corners[i]);
            }
            if (from * to < 0 && (corners.size() > 2 || i == 0)) {
                kept.push_back(glm::mix(corners[i], next, from / (from - to)));
            }
        }
        corners = kept;
    }
    return corners;
}

/// The corners of what `sides` leave of a solid box: each place where three planes meet within all the others.
std::vector<Vec3> cornersOfCutBox(const Box& box, const glm::dmat4& place, const std::vector<glm::dvec4>& sides) {
    glm::dmat4 cube(glm::dmat3(box.size().x, 0, 0, 0, box.size().y, 0, 0, 0, box.size().z));
    cube[3] = {box.min, 1};
    cube = place * cube;
    std::vector<glm::dvec4> planes{{1, 0, 0, 0},  {0, 1, 0, 0},  {0, 0, 1, 0},
                                   {-1, 0, 0, 1}, {0, -1, 0, 1}, {0, 0, -1, 1}};
    for (const glm::dvec4& side : sides) {
        planes.push_back(side * cube);
    }
    std::vector<Vec3> corners;
    for (std::size_t a = 0; a < planes.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            for (std::size_t c = 0; c < b; ++c) {
                const glm::dmat3 normals{Vec3(planes[a]), Vec3(planes[b]), Vec3(planes[c])};
                const Vec3 point = -Vec3(planes[a].w, planes[b].w, planes[c].w) * glm::inverse(normals);
                if (std::ranges::all_of(planes, [&](const auto& plane) { return heightOver(plane, point) > -1e-9; })) {
                    corners.emplace_back(cube * glm::dvec4(point, 1));
                }
            }
        }
    }
    return corners;
}

Vec3 meanOf(const std::vector<Vec3>& corners) {
    return std::accumulate(corners.begin(), corners.end(), Vec3(0)) / static_cast<double>(corners.size());
}

bool cutOut(const Material& material, const Vec2& uv) {
    const ImagePtr& image = material.textures[Material::BaseColour].image;
    if (!image || material.alphaMode == AlphaMode::Opaque) {
        return false;
    }
    const float alpha = image->alphaAt(glm::fract(uv) * Vec2(image->size()));
    return alpha < (material.alphaMode == AlphaMode::Mask ? material.alphaCutoff : 0.05F);
}

glm::dmat3 sectionAxes(const Section& section) {
    glm::dmat3 axes(1);
    for (int about = 0; about < 3; ++about) {
        const double angle = section.turn[about] * std::numbers::pi / 180;
        const int a = (about + 1) % 3;
        const int b = (about + 2) % 3;
        glm::dmat3 turn(1);
        turn[a][a] = turn[b][b] = std::cos(angle);
        turn[a][b] = std::sin(angle);
        turn[b][a] = -std::sin(angle);
        axes = turn * axes;
    }
    return axes;
}

} // namespace

BruteForce::BruteForce(const SceneData& scene, const Camera& camera, const Vec2& screen,
                       const std::optional<Section>& section)
    : camera_(camera), screen_(screen),
      focal_(screen.y / (camera.height > 0 ? camera.height : 2 * std::tan(camera.fov * std::numbers::pi / 360))) {
    const Vec3 ahead = glm::normalize(camera.target - camera.eye);
    const Vec3 right = glm::normalize(glm::cross(ahead, camera.up));
    turn_ = glm::transpose(glm::dmat3(right, glm::cross(ahead, right), ahead));
    for (int axis = 0; section && axis < 3; ++axis) {
        const Vec3 along = sectionAxes(*section)[axis];
        const double height = glm::dot(along, camera.eye - section->box.centre());
        sectionSides_.emplace_back(turn_ * along, section->box.size()[axis] / 2 + height);
        sectionSides_.emplace_back(-(turn_ * along), section->box.size()[axis] / 2 - height);
    }
    allSides_ = sectionSides_;
    allSides_.insert(allSides_.end(), {{0, 0, 1, -camera.nearDepth}, {0, 0, -1, camera.farDepth}});

    for (NodeId id = 0; id < scene.size(); ++id) {
        Object object{id, id, false, glm::dmat4(1), {}, {}};
        NodeFlags flags = 0;
        for (NodeId up = id; up != none; up = scene.parents[up]) {
            glm::dmat4 local(scene.locals[up].linear);
            local[3] = {scene.locals[up].translation, 1};
            object.toCamera = local * object.toCamera;
            object.model = up;
            const bool isStorey = scene.properties[up] &&
                                  propertyIn(scene.properties[up]->view(), "IFC class").value == "IfcBuildingStorey";
            if (up == id || (scene.parents[up] != none && !isStorey)) {
                object.assembly = up;
            }
            flags |= scene.flags[up];
        }
        if ((flags & (hiddenFlag | removedFlag)) != 0) {
            continue;
        }
        object.locked = (flags & lockedFlag) != 0;
        object.toCamera[3] -= glm::dvec4(camera.eye, 0);
        object.toCamera = glm::dmat4(turn_) * object.toCamera;
        if (scene.meshIds[id] == none) {
            if (scene.components[id] && !object.locked) {
                markers_.push_back(object);
            }
            continue;
        }
        const Mesh& mesh = scene.meshes[scene.meshIds[id]];
        const MeshData& data = mesh.geometry->data();
        for (std::size_t number = 0; number < data.parts.size(); ++number) {
            const Part& part = data.parts[number];
            for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
                Face face{{}, {}, {}, &scene.materials[mesh.materials[number]], first / 3};
                for (std::uint32_t i = 0; i < part.corners(); ++i) {
                    object.box.add(data.corner(first + i));
                    face.box.add(data.corner(first + i));
                    face.corners.emplace_back(object.toCamera * glm::dvec4(data.corner(first + i), 1));
                    face.uvs[i] = data.uvs[0].empty() ? Vec2(0) : Vec2(data.uvs[0][data.indices[first + i]]);
                }
                face.shown = clipped(face.corners, allSides_);
                object.faces.push_back(std::move(face));
            }
        }
        objects_.push_back(std::move(object));
    }
}

BruteForce BruteForce::byFaces() const {
    BruteForce apart = *this;
    apart.byFaces_ = true;
    apart.objects_.clear();
    apart.markers_.clear();
    apart.nearestAtPixel_.clear();
    for (const Object& object : objects_) {
        for (const Face& face : object.faces) {
            const bool thin = face.corners.size() < 3; // it covers, as a locked object does
            const NodeId id = idOfFace(object.id, thin ? mostFaces - 1 : face.number);
            apart.objects_.push_back({id, id, object.locked || thin, object.toCamera, face.box, {face}});
        }
    }
    return apart;
}

std::vector<Vec2> BruteForce::pictureOf(const Corners& corners) const {
    std::vector<Vec2> picture;
    picture.reserve(corners.size());
    for (const Vec3& point : corners) {
        picture.push_back(screen_ / 2.0 + Vec2(point) * focal_ / (camera_.height > 0 ? 1 : point.z));
    }
    return picture;
}

Vec3 BruteForce::pointAt(const Vec2& pixel, double depth) const {
    return {(pixel - screen_ / 2.0) / focal_ * (camera_.height > 0 ? 1 : depth), depth};
}

bool BruteForce::inDepthRange(const Vec3& point) const {
    return point.z >= camera_.nearDepth && point.z <= camera_.farDepth;
}

bool BruteForce::inSection(const Vec3& point) const {
    return std::ranges::all_of(sectionSides_, [&](const HalfSpace& side) { return heightOver(side, point) >= 0; });
}

Reach BruteForce::reachOfFaces(const Object& object, const Area& area) const {
    Reach reach;
    for (const Face& face : object.faces) {
        for (const Vec3& corner : clipped(face.corners, sectionSides_)) {
            reach.add(inDepthRange(corner) ? Reach() : wholeOutside);
        }
        if (!reach.surelyIn || !reach.surelyOut) {
            reach.add(area.reach(pictureOf(face.shown)));
        }
    }
    return reach;
}

Reach BruteForce::reachOfBox(const Object& object, const Area& area) const {
    Reach reach = area.reach(pictureOf(cornersOfCutBox(object.box, object.toCamera, allSides_)));
    for (const Vec3& corner : cornersOfCutBox(object.box, object.toCamera, sectionSides_)) {
        reach.add(inDepthRange(corner) ? Reach() : wholeOutside);
    }
    return reach;
}

// The picture of a sphere is bounded by its silhouette and by the circles in which the near and far planes cut it.
Reach BruteForce::reachOfSphere(const Object& object, const Area& area) const {
    const Vec3 centre = object.toCamera * glm::dvec4(object.box.centre(), 1);
    double radius = 0;
    for (int corner = 0; corner < 8; ++corner) {
        radius =
            std::max(radius, glm::distance(centre, Vec3(object.toCamera * glm::dvec4(object.box.corner(corner), 1))));
    }
    Vec3 beyond(0.0);
    for (std::size_t side = 0; side < sectionSides_.size(); ++side) {
        beyond[static_cast<int>(side / 2)] += std::max(-heightOver(sectionSides_[side], centre), 0.0);
    }
    if (glm::length(beyond) > radius) {
        return {};
    }
    const auto sample = [&](double r) {
        Corners points;
        const auto addCircle = [&](const Vec3& axis, double along) {
            const Vec3 u = glm::normalize(glm::cross(axis, Vec3(0.6, 0.8, 0.01)));
            for (int i = 0; i < 64 && std::abs(along) <= r; ++i) {
                const double angle = i * std::numbers::pi / 32;
                const Vec3 point =
                    centre + axis * along +
                    (u * std::cos(angle) + glm::cross(axis, u) * std::sin(angle)) * std::sqrt(r * r - along * along);
                if (point.z > camera_.nearDepth - 1e-9 && point.z < camera_.farDepth + 1e-9) {
                    points.push_back(point);
                }
            }
        };
        const Vec3 ahead(0, 0, 1);
        addCircle(camera_.height > 0 ? ahead : glm::normalize(centre),
                  camera_.height > 0 ? 0 : -r * r / glm::length(centre));
        addCircle(ahead, camera_.nearDepth - centre.z);
        addCircle(ahead, camera_.farDepth - centre.z);
        return area.reach(pictureOf(points));
    };
    const Reach inner = sample(radius);
    const Reach outer = sample(radius * 1.006); // its polygon lies around the true picture
    Reach reach{inner.surelyIn, outer.maybeIn, inner.surelyOut, outer.maybeOut};
    reach.add(inDepthRange(centre + radius) && inDepthRange(centre - radius) ? Reach() : wholeOutside);
    return reach;
}

BruteForce::Verdict BruteForce::judge(const Object& object, const Area& area, const SelectOptions& options) const {
    if (options.mode == Mode::Projected) {
        const Vec3 local = options.anchor == Anchor::Origin ? Vec3(0) : object.box.centre();
        const Vec3 anchor =
            byFaces_ ? meanOf(object.faces.front().corners) : Vec3(object.toCamera * glm::dvec4(local, 1));
        const Reach reach = inSection(anchor) && inDepthRange(anchor) ? area.reach(pictureOf({anchor})) : Reach();
        return {reach.surelyIn, reach.maybeIn};
    }
    if (options.mode == Mode::Visible && options.rule == Rule::Touch) {
        return {true, true};
    }
    const TestShape test = options.mode == Mode::Visible ? TestShape::Triangles : options.test;
    const Reach reach = test == TestShape::Triangles ? reachOfFaces(object, area)
                        : test == TestShape::Box     ? reachOfBox(object, area)
                                                     : reachOfSphere(object, area);
    if (options.rule == Rule::Touch) {
        return {reach.surelyIn, reach.maybeIn};
    }
    return {reach.surelyIn && !reach.maybeOut, reach.maybeIn && !reach.surelyOut};
}

Expected BruteForce::select(const Area& area, const SelectOptions& options) const {
    const Expected seen = options.mode == Mode::Visible ? inSight(area) : Expected();
    const bool needsAll = options.rule == Rule::Enclose && options.mode != Mode::Projected;
    const auto unitOf = [&](const Object& object) {
        return options.level == Level::Model ? object.model
                                             : (options.level == Level::Assembly ? object.assembly : object.id);
    };
    std::map<NodeId, Verdict> units;
    for (const Object& object : objects_) {
        if (object.locked) {
            continue;
        }
        Verdict own = judge(object, area, options);
        if (options.mode == Mode::Visible) {
            own = {own.must && seen.must.contains(object.id), own.may && seen.may.contains(object.id)};
        }
        Verdict& unit = units.try_emplace(unitOf(object), own).first->second;
        unit = needsAll ? Verdict{unit.must && own.must, unit.may && own.may}
                        : Verdict{unit.must || own.must, unit.may || own.may};
    }
    // A marker brings in its whole as an object does, but need not be enclosed for that.
    const std::map<NodeId, Verdict> ofObjects = units;
    for (const Object& marker : markers_) {
        const Verdict own = judge(marker, area, {.mode = Mode::Projected, .anchor = Anchor::Origin});
        if (Verdict& unit = units[unitOf(marker)]; !needsAll || !ofObjects.contains(unitOf(marker))) {
            unit = {unit.must || own.must, unit.may || own.may};
        }
    }
    Expected expected;
    for (const std::vector<Object>* all : {&objects_, &markers_}) {
        for (const Object& object : *all) {
            if (!object.locked && units[unitOf(object)].must) {
                expected.must.insert(object.id);
            }
            if (!object.locked && units[unitOf(object)].may) {
                expected.may.insert(object.id);
            }
        }
    }
    return expected;
}

double BruteForce::depthOf(const Object& object, const Vec2& pixel, double tolerance) const {
    const Vec3 origin = pointAt(pixel, 0);
    const Vec3 direction = pointAt(pixel, 1) - origin;
    double nearest = infinity;
    for (const Face& face : object.faces) {
        if (face.shown.empty()) {
            continue;
        }
        if (face.corners.size() < 3) {
            const std::vector<Vec2> ends = pictureOf(face.shown);
            const double foot = footOf(ends.front(), ends.back(), pixel);
            const double from = face.shown.front().z;
            const double to = face.shown.back().z;
            if (glm::distance(glm::mix(ends.front(), ends.back(), foot), pixel) <= tolerance) {
                nearest = std::min(nearest, camera_.height > 0 ? glm::mix(from, to, foot)
                                                               : 1 / glm::mix(1 / from, 1 / to, foot));
            }
            continue;
        }
        Vec3 weights(0);
        for (int i = 0; i < 3; ++i) {
            weights[i] =
                glm::dot(direction, glm::cross(face.corners[(i + 1) % 3] - origin, face.corners[(i + 2) % 3] - origin));
        }
        const double sum = weights.x + weights.y + weights.z;
        weights /= sum;
        if (std::abs(sum) > 1e-11 && weights.x >= 0 && weights.y >= 0 && weights.z >= 0) {
            const Vec3 point = glm::dmat3(face.corners[0], face.corners[1], face.corners[2]) * weights;
            const Vec2 uv = face.uvs[0] * weights.x + face.uvs[1] * weights.y + face.uvs[2] * weights.z;
            if (inDepthRange(point) && inSection(point) && !cutOut(*face.material, uv)) {
                nearest = std::min(nearest, point.z);
            }
        }
    }
    return nearest;
}

Expected BruteForce::inSight(const Area& area) const {
    const glm::ivec2 size(screen_);
    const auto centreOf = [&](std::size_t place) { return Vec2(place % size.x, place / size.x) + 0.5; };
    std::vector<double> depths(objects_.size());
    while (std::ssize(nearestAtPixel_) < size.x * size.y) {
        const Vec2 pixel = centreOf(nearestAtPixel_.size());
        std::ranges::transform(objects_, depths.begin(),
                               [&](const Object& object) { return depthOf(object, pixel, 0.5); });
        std::vector<NodeId>& nearest = nearestAtPixel_.emplace_back();
        const auto first = std::ranges::min_element(depths);
        for (std::size_t i = 0; i < depths.size(); ++i) { // an exact tie goes to the first, and a near one to either
            if (depths[i] - *first < 1e-6 && (depths[i] != *first || &depths[i] == &*first)) {
                nearest.push_back(objects_[i].id);
            }
        }
    }
    Expected seen;
    for (std::size_t place = 0; place < nearestAtPixel_.size(); ++place) {
        for (const NodeId id : nearestAtPixel_[place]) {
            const Reach reach = seen.must.contains(id) ? Reach() : area.reach(centreOf(place));
            if (reach.maybeIn) {
                seen.may.insert(id);
            }
            if (reach.surelyIn && nearestAtPixel_[place].size() == 1) {
                seen.must.insert(id);
            }
        }
    }
    if (byFaces_) {
        addCentresInSight(area, seen);
    }
    return seen;
}

void BruteForce::addCentresInSight(const Area& area, Expected& seen) const {
    constexpr double tie = 1e-5;
    constexpr double withoutLines = -1;
    for (const Object& object : objects_) {
        const Face& face = object.faces.front();
        const Vec3 centre = meanOf(face.corners);
        if (!inSection(centre) || !inDepthRange(centre) ||
            cutOut(*face.material, (face.uvs[0] + face.uvs[1] + face.uvs[2]) / 3.0)) {
            continue;
        }
        const Vec2 pixel = pictureOf({centre}).front();
        const double own = depthOf(object, pixel, withoutLines);
        double others = infinity;
        for (const Object& other : objects_) {
            const double depth = depthOf(other, pixel, withoutLines);
            const NodeId theirs = other.id / mostFaces;
            const NodeId ours = object.id / mostFaces;
            if (theirs == ours && std::abs(depth - own) < 1e-8) {
                continue; // the faces of one object that lie in one plane do not cover each other
            }
            if (depth != own) {
                others = std::min(others, depth);
            } else if (own < infinity && theirs < ours) { // an exact tie goes to the first
                others = -infinity;
            }
        }
        const Reach reach = area.reach(pixel);
        if (reach.maybeIn && others > centre.z - tie) {
            seen.may.insert(object.id);
        }
        if (reach.surelyIn && others > centre.z + tie && own < infinity) {
            seen.must.insert(object.id);
        }
    }
}

std::map<NodeId, double> BruteForce::hits(const Vec2& point, double tolerance) const {
    std::map<NodeId, double> distances;
    for (const Object& object : objects_) {
        if (const double depth = depthOf(object, point, tolerance); depth < infinity && !object.locked) {
            distances[object.id] = depth * glm::distance(pointAt(point, 1), pointAt(point, 0));
        }
    }
    return distances;
}

Expected BruteForce::markersAt(const Vec2& point, double tolerance) const {
    Expected expected;
    for (const Object& marker : markers_) {
        const Vec3 place(marker.toCamera[3]);
        const Vec2 pixel = pictureOf({place}).front();
        const bool inView = inSection(place) && inDepthRange(place) && Rect{Vec2(0.0), screen_}.contains(pixel);
        if (inView && glm::distance(pixel, point) < tolerance - 1e-3) {
            expected.must.insert(marker.id);
        }
        if (inView && glm::distance(pixel, point) < tolerance + 1e-3) {
            expected.may.insert(marker.id);
        }
    }
    return expected;
}

Expected BruteForce::nearMiss(const Vec2& point, double tolerance) const {
    std::map<NodeId, double> gaps;
    double solidGap = tolerance; // an object with holes may lie further off than its triangles do
    Expected expected;
    for (const Object& object : objects_) {
        for (const Face& face : object.faces) {
            const double gap = object.locked ? infinity : distanceToHull(pictureOf(face.shown), point);
            double& least = gaps.try_emplace(object.id, gap).first->second;
            least = std::min(least, gap);
            if (gap < solidGap && face.material->alphaMode == AlphaMode::Opaque) {
                solidGap = gap;
                expected.must = {object.id};
            }
        }
    }
    for (const auto& [id, gap] : gaps) {
        if (gap <= solidGap + 1e-3) {
            expected.may.insert(id);
        }
    }
    return expected;
}

} // namespace lariat::test
