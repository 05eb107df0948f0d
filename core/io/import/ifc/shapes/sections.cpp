#include "core/io/import/ifc/shapes/sections.h"

#include <QScopedValueRollback>

namespace lariat::ifc {
namespace {

Polyline loopOf(const Area& area, std::size_t loop) {
    const auto first = area.points.begin() + (loop == 0 ? 0 : area.loopEnds[loop - 1]);
    Polyline path = Polyline::through({first, area.points.begin() + area.loopEnds[loop]});
    path.points.push_back(*first);
    path.parameters = {0};
    const double length = path.length();
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        path.parameters.push_back(path.parameters.back() + glm::distance(path.points[i - 1], path.points[i]) / length);
    }
    return path;
}

/// Gives sections of unlike corners the same ones: each gets a corner as far round its loop as any other has one.
void matchCorners(std::vector<Area>& sections, ShapeContext& shaping) {
    const auto all = [&](const auto& holds) { return std::ranges::all_of(sections, holds); };
    if (all([&](const Area& area) { return area.loopEnds == sections[0].loopEnds; })) {
        return;
    }
    const std::size_t loops = sections[0].loopEnds.size();
    if (!all([&](const Area& area) { return !area.open && area.loopEnds.size() == loops; })) {
        throw unlikeSections();
    }
    std::vector<Area> matched(sections.size());
    for (std::size_t loop = 0; loop < loops; ++loop) {
        std::vector<double> shares;
        for (const Area& section : sections) {
            const Polyline path = loopOf(section, loop);
            shares.insert(shares.end(), path.parameters.begin(), path.parameters.end() - 1);
        }
        std::ranges::sort(shares);
        shares.erase(std::unique(shares.begin(), shares.end(), [](double a, double b) { return b - a < 1e-6; }),
                     shares.end());
        shaping.spend(shares.size() * sections.size());
        for (std::size_t i = 0; i < sections.size(); ++i) {
            const Polyline path = loopOf(sections[i], loop);
            std::ranges::transform(shares, std::back_inserter(matched[i].points),
                                   [&](double share) { return path.at(share); });
            matched[i].loopEnds.push_back(static_cast<std::uint32_t>(matched[i].points.size()));
        }
    }
    sections = std::move(matched);
}

/// Open cross profiles whose corners have tags. A corner that a section lacks starts at the one before it, so that a
/// lane can branch off.
void matchTags(const std::vector<Entity>& profiles, std::vector<Area>& sections) {
    std::vector<std::vector<std::string>> tags;
    std::vector<std::string> all;
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        tags.emplace_back();
        auto next = all.begin();
        if (profiles[i].is("IFCOPENCROSSPROFILEDEF")) {
            for (const Value& tag : profiles[i][IfcOpenCrossProfileDef::Tags]) {
                tags.back().push_back(tag.text());
                const auto known = std::ranges::find(all, tags.back().back());
                next = (known != all.end() ? known : all.insert(next, tags.back().back())) + 1;
            }
        }
        if (tags.back().size() != sections[i].points.size()) {
            return;
        }
    }
    for (std::size_t i = 0; i < sections.size(); ++i) {
        std::vector<Vec3> points;
        std::size_t corner = 0;
        for (const std::string& tag : all) {
            const auto own = std::ranges::find(tags[i], tag);
            corner = own == tags[i].end() ? corner : static_cast<std::size_t>(own - tags[i].begin());
            points.push_back(sections[i].points[corner]);
        }
        sections[i] = {std::move(points), {static_cast<std::uint32_t>(all.size())}, true};
    }
}

} // namespace

Error unlikeSections() {
    return Error(Text::tr("the sections of a tapered shape do not match"));
}

std::vector<std::vector<Area>> matchedSections(const std::vector<Entity>& profiles, ShapeContext& shaping) {
    const QScopedValueRollback even(shaping.evenChords, profiles.size() > 1);
    std::vector<std::vector<Area>> pieces;
    for (const Entity& profile : profiles) {
        std::vector<Area> areas = profileOf(profile, shaping);
        if (!pieces.empty() && pieces.size() != areas.size()) {
            throw unlikeSections();
        }
        pieces.resize(areas.size());
        for (std::size_t i = 0; i < areas.size(); ++i) {
            pieces[i].push_back(std::move(areas[i]));
        }
    }
    for (std::vector<Area>& sections : pieces) {
        matchTags(profiles, sections);
        matchCorners(sections, shaping);
    }
    return pieces;
}

Mat3 mitred(Mat3 axes, const Vec3& normal) {
    const double facing = std::max(glm::dot(axes[2], normal), 0.1); // a path that doubles back would give a spike
    axes[0] -= axes[2] * (glm::dot(axes[0], normal) / facing);
    axes[1] -= axes[2] * (glm::dot(axes[1], normal) / facing);
    return axes;
}

} // namespace lariat::ifc
