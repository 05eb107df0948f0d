#include "app/options/place_words.h"

#include "app/options/arguments.h"
#include "core/operations/parameter.h"
#include "core/operations/words.h"

namespace lariat::cli {
namespace {

using parameter::writeTriple;

QString writePixels(const std::vector<Vec2>& points) {
    QStringList numbers;
    for (const Vec2& point : points) {
        numbers << writeNumber(point.x) << writeNumber(point.y);
    }
    return numbers.join(',');
}

QString regionFlag(const Region& region) {
    if (const auto* rectangle = std::get_if<Rectangle>(&region)) {
        return " --rect " + writePixels({rectangle->from, rectangle->to});
    }
    if (const auto* stroke = std::get_if<Stroke>(&region)) {
        return " --stroke " + writeNumber(stroke->radius) + ',' + writePixels(stroke->path);
    }
    std::vector<Vec2> points = std::get<Polygon>(region).points;
    points.resize(std::max<std::size_t>(points.size(), 3), points.back());
    return " --polygon " + writePixels(points);
}

QString cameraFlags(const View& view) {
    const Camera& camera = view.camera();
    const QString lens =
        camera.orthographic() ? "--height " + writeNumber(camera.height) : "--fov " + writeNumber(camera.fov);
    return QString(" --viewport %1 --eye %2 --target %3 --up %4 %5 --near %6 --far %7")
        .arg(writePixels({view.size()}), writeTriple(camera.eye), writeTriple(camera.target), writeTriple(camera.up),
             lens, writeNumber(camera.nearDepth), writeNumber(camera.farDepth));
}

QString sectionFlag(const Section& section, bool caps = false) {
    return " --section " + writeTriple(section.box.min) + ',' + writeTriple(section.box.max) +
           (section.turned() ? " --section-turn " + writeTriple(section.turn) : QString()) + (caps ? " --caps" : "");
}

QString selectWith(Combine how) {
    switch (how) {
    case Combine::Add:
        return "select --add";
    case Combine::Remove:
        return "select --remove";
    case Combine::Intersect:
        return "select --intersect";
    default:
        return "select";
    }
}

} // namespace

QString wordsOf(const RegionQuery& query, Combine how) {
    const SelectOptions& options = query.options;
    return selectWith(how) + regionFlag(query.region) + choiceFlag("mode", options.mode) +
           choiceFlag("rule", options.rule) + choiceFlag("test", options.test) + choiceFlag("anchor", options.anchor) +
           choiceFlag("level", options.level) +
           (options.section ? sectionFlag(*options.section, options.caps) : QString()) + cameraFlags(query.view);
}

QString wordsOfFaceAt(const PointQuery& query, Combine how) {
    return selectWith(how) + " --point " + writePixels({query.point}) + " --tolerance " + writeNumber(query.tolerance) +
           choiceFlag("level", Level::Face) + (query.section ? sectionFlag(*query.section, query.caps) : QString()) +
           cameraFlags(query.view);
}

QString wordsOf(const Section& section, Combine how, Level level) {
    return selectWith(how) + sectionFlag(section) + choiceFlag("level", level);
}

} // namespace lariat::cli
