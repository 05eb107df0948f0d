#pragma once

#include "core/scene/scene_data.h"

namespace lariat::sample {

/// Makes named parts from a few shared shapes. Parts go into the innermost group that is being built.
class Workshop {
public:
    Workshop();

    MaterialId paint(const std::string& name, std::uint32_t rgb, float metallic = 0, float roughness = 0.5F,
                     float opacity = 1);
    void group(const std::string& name, const Vec3& at, const std::function<void()>& build);
    /// What `build` makes has these properties, beside those of the descriptions around this one.
    void described(const std::vector<Property>& properties, const std::function<void()>& build);
    void keep(SelectionSet set) { scene_.sets.push_back(std::move(set)); }
    void keep(NamedView view) { scene_.views.push_back(std::move(view)); }

    void box(const std::string& name, MaterialId material, const Vec3& centre, const Vec3& size);
    /// A square bar, and a round one, from end to end.
    void beam(const std::string& name, MaterialId material, const Vec3& from, const Vec3& to, double width);
    void rod(const std::string& name, MaterialId material, const Vec3& from, const Vec3& to, double radius);
    void nut(const std::string& name, MaterialId material, const Vec3& from, const Vec3& to, double radius);
    /// A round body that ends in a dome.
    void dome(const std::string& name, MaterialId material, const Vec3& from, const Vec3& to, double radius);
    void ring(const std::string& name, MaterialId material, const Vec3& centre, const Vec3& axis, double radius);
    /// A quarter turn of pipe around `corner`, between the unit directions in which its two legs leave it.
    void bend(const std::string& name, MaterialId material, const Vec3& corner, const Vec3& a, const Vec3& b,
              double radius);

    /// A bend's legs are this many pipe radii long.
    static constexpr double bendReach = 2.5;

    [[nodiscard]] const SceneData& scene() const { return scene_; }

private:
    void add(const std::string& name, const Mesh& shape, MaterialId material, const Affine& place);

    SceneData scene_;
    NodeId parent_ = none;
    PropertyPool pool_;
    std::vector<Property> properties_;
    Mesh cube_;
    Mesh cylinder_;
    Mesh hexagon_;
    Mesh dome_;
    Mesh ring_;
    Mesh bend_;
};

} // namespace lariat::sample
