#include "resources/sample/workshop.h"

#include "core/mesh/reshape.h"

#include <numbers>

namespace lariat::sample {
namespace {

constexpr double turn = 2 * std::numbers::pi;

/// Sweeps a profile of (radius, height) about the y axis.
Mesh lathe(const std::string& name, const std::vector<Vec2>& profile, std::uint32_t steps, double sweep = turn,
           double start = 0) {
    MeshData mesh;
    const auto count = static_cast<std::uint32_t>(profile.size());
    for (std::uint32_t step = 0; step <= steps; ++step) {
        const double angle = start + sweep * (sweep == turn ? step % steps : step) / steps;
        for (std::uint32_t i = 0; i < count; ++i) {
            mesh.positions.emplace_back(profile[i].x * std::cos(angle), profile[i].y, profile[i].x * std::sin(angle));
            if (const std::uint32_t here = step * count + i; step > 0 && i > 0) {
                mesh.indices.insert(mesh.indices.end(),
                                    {here - count - 1, here - count, here, here - count - 1, here, here - 1});
            }
        }
    }
    mesh.closePart(Primitive::Triangles);
    return {name, makeGeometry(cleaned(mesh, std::array{0U}).data), {}};
}

std::vector<Vec2> arc(const Vec2& centre, const Vec2& radii, int steps, double sweep) {
    std::vector<Vec2> points;
    for (int step = 0; step <= steps; ++step) {
        const Vec2 direction(std::cos(sweep * step / steps), std::sin(sweep * step / steps));
        points.push_back(centre + radii * glm::round(direction * 1e9) / 1e9);
    }
    return points;
}

std::vector<Vec2> onItsBase(std::vector<Vec2> profile) {
    profile.insert(profile.begin(), {0, profile.front().y});
    return profile;
}

std::vector<Vec2> prism(double radius) {
    return {{0, -0.5}, {radius, -0.5}, {radius, 0.5}, {0, 0.5}};
}

/// Lays a shape of height one along the way from one point to another.
Affine between(const Vec3& from, const Vec3& to, double width) {
    const Vec3 along = glm::normalize(to - from);
    const Vec3 across = perpendicularTo(along);
    return {{across * width, to - from, glm::cross(across, along) * width}, (from + to) / 2.0};
}

} // namespace

Workshop::Workshop()
    : cube_(lathe("Cube", prism(std::sqrt(0.5)), 4, turn, turn / 8)), cylinder_(lathe("Cylinder", prism(1), 28)),
      hexagon_(lathe("Hexagon", prism(1), 6)), dome_(lathe("Dome", onItsBase(arc({0, -0.5}, {1, 1}, 7, turn / 4)), 28)),
      ring_(lathe("Ring", arc({1, 0}, {0.09, 0.09}, 10, turn), 28)),
      bend_(lathe("Bend", arc({bendReach, 0}, {1, 1}, 20, turn), 8, turn / 4)) {}

MaterialId Workshop::paint(const std::string& name, std::uint32_t rgb, float metallic, float roughness, float opacity) {
    const auto channel = [rgb](int shift) { return srgbToLinear(static_cast<float>(rgb >> shift & 255) / 255); };
    Material material;
    material.name = name;
    material.colour = {channel(16), channel(8), channel(0), opacity};
    material.metallic = metallic;
    material.roughness = roughness;
    material.alphaMode = opacity < 1 ? AlphaMode::Blend : AlphaMode::Opaque;
    return scene_.add(std::move(material));
}

void Workshop::group(const std::string& name, const Vec3& at, const std::function<void()>& build) {
    const NodeId outer = std::exchange(parent_, scene_.add(Node{name, parent_, Affine::translate(at)}));
    build();
    parent_ = outer;
}

void Workshop::described(const std::vector<Property>& properties, const std::function<void()>& build) {
    const std::vector<Property> outer = std::exchange(properties_, properties);
    std::ranges::copy_if(outer, std::back_inserter(properties_), [&](const Property& property) {
        return std::ranges::find(properties, property.key, &Property::key) == properties.end();
    });
    build();
    properties_ = outer;
}

void Workshop::add(const std::string& name, const Mesh& shape, MaterialId material, const Affine& place) {
    const auto same = std::ranges::find_if(std::as_const(scene_.meshes), [&](const Mesh& mesh) {
        return mesh.geometry == shape.geometry && mesh.materials.front() == material;
    });
    const auto mesh = same != scene_.meshes.end() ? static_cast<MeshId>(same - scene_.meshes.begin())
                                                  : scene_.add(Mesh{shape.name, shape.geometry, {material}});
    scene_.add(Node{name, parent_, place, mesh, 0, pool_.copy(properties_)});
}

void Workshop::box(const std::string& name, MaterialId material, const Vec3& centre, const Vec3& size) {
    add(name, cube_, material, Affine::translate(centre) * Affine::scale(size));
}

void Workshop::beam(const std::string& name, MaterialId material, const Vec3& from, const Vec3& to, double width) {
    add(name, cube_, material, between(from, to, width));
}

void Workshop::rod(const std::string& name, MaterialId material, const Vec3& from, const Vec3& to, double radius) {
    add(name, cylinder_, material, between(from, to, radius));
}

void Workshop::nut(const std::string& name, MaterialId material, const Vec3& from, const Vec3& to, double radius) {
    add(name, hexagon_, material, between(from, to, radius));
}

void Workshop::dome(const std::string& name, MaterialId material, const Vec3& from, const Vec3& to, double radius) {
    add(name, dome_, material, between(from, to, radius));
}

void Workshop::ring(const std::string& name, MaterialId material, const Vec3& centre, const Vec3& axis, double radius) {
    add(name, ring_, material, between(centre - axis * radius / 2.0, centre + axis * radius / 2.0, radius));
}

void Workshop::bend(const std::string& name, MaterialId material, const Vec3& corner, const Vec3& a, const Vec3& b,
                    double radius) {
    add(name, bend_, material, {Mat3(-a, glm::cross(b, a), -b) * radius, corner + (a + b) * (bendReach * radius)});
}

} // namespace lariat::sample
