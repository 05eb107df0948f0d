#pragma once

#include "core/io/import/part21/file.h"
#include "core/io/import/readers.h"
#include "core/io/lariat/format.h"
#include "core/operations/addresses.h"
#include "core/operations/words.h"
#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "tests/support/random.h"
#include "tests/support/workbench.h"

#include <QRegularExpression>

namespace lariat::test {

/// A model in a folder of its own, on which steps are taken as the window takes them.
class Handover : public Workbench {
public:
    Handover() = default;
    Handover(const QString& name, const QByteArray& bytes) { open(name, bytes); }

    void open(const QString& name, const QByteArray& bytes) {
        put(name, bytes);
        runner.emplace(contentsOfFile(name), context, Runner::Interactive);
    }
    /// Goes on from a document of it.
    void saveAndOpen() {
        writeDocument(path("saved.lariat"), runner->contents());
        runner.emplace(readDocument(path("saved.lariat")), context, Runner::Interactive);
    }
    void select(const NodeSet& nodes) { runner->apply(selectionEdit(scene(), withDescendants(scene(), nodes), {})); }

    /// Throws if it has to warn of anything.
    [[nodiscard]] Scene read(const QString& name) { return Scene(contentsOfFile(name).scene); }

private:
    Contents contentsOfFile(const QString& name) {
        Warnings warnings;
        Contents contents = importModel(path(name), {}, progress, warnings);
        if (!warnings.list().empty()) {
            throw Error(name + ": " + warnings.list().join(' '));
        }
        recordBaseline(contents.scene);
        return contents;
    }
};

/// An object as one line: its name, its box to 0.1 mm, its colours, and its properties but for those `ignored`.
inline QString describe(const Scene& scene, NodeId id, const QStringList& ignored = {}) {
    const Box box = scene.geometry(id).boundsUnder(scene.world(id));
    QStringList parts;
    for (const Property& property : scene.properties(id)) {
        if (!ignored.contains(toQString(property.key))) {
            parts << QString("%1=%2%3%4")
                         .arg(toQString(property.key), property.type == Property::Text ? "'" : "",
                              toQString(property.value), toQString(property.unit));
        }
    }
    for (const MaterialId material : scene.mesh(id).materials) {
        parts << toQString(scene.material(material).name);
    }
    parts.sort();
    constexpr double offCentre = 0.137; // so that no round figure lies where two steps meet
    for (const Vec3& corner : {box.max, box.min}) {
        const Vec3 steps = glm::round(corner * 1e4 + offCentre) + 0.0;
        parts.prepend(QString::asprintf("%.0f,%.0f,%.0f", steps.x, steps.y, steps.z));
    }
    return toQString(scene.name(id)) + ' ' + parts.join(' ');
}

/// The lines that only one of the two has, marked with - and +.
inline QString differences(QStringList wanted, const QStringList& found) {
    QStringList lines;
    for (const QString& line : found) {
        if (!wanted.removeOne(line)) {
            lines << "+ " + line;
        }
    }
    return (wanted.replaceInStrings(QRegularExpression("^"), "- ") + lines).join('\n');
}

/// What is wrong with a file as ISO 10303-21 alone has it, or nothing.
inline QString flawOf(const QByteArray& text) {
    Progress progress;
    const part21::File file(text, progress);
    static const QRegularExpression reference("#(\\d+)");
    for (const QRegularExpressionMatch& match : reference.globalMatch(text)) {
        if (!file.find(match.captured(1).toULongLong())) {
            return "nothing is " + match.captured();
        }
    }
    if (std::ranges::any_of(text, [](char c) { return static_cast<signed char>(c) < 0; })) {
        return "it is not ASCII";
    }
    return file.repeatedIds() > 0 ? "a number is used twice" : QString();
}

inline NodeSet someOf(const NodeSet& nodes, double share, Random& random) {
    const std::vector<NodeId> all = nodes.toVector();
    NodeSet some{all.at(random.below(all.size()))};
    for (const NodeId id : all) {
        if (random.chance(share)) {
            some.insert(id);
        }
    }
    return some;
}

/// Takes one of the edits that IFC and STEP can hold, on some nodes. Returns the step. `settings` are keys with values.
inline QString editAtRandom(Handover& job, Random& random, const QStringList& settings) {
    const Scene scene = job.scene();
    NodeSet inner = scene.shown();
    inner.erase(scene.order().front());
    const bool onGroups = random.chance(0.3);
    const NodeSet nodes =
        someOf(onGroups ? (random.chance(0.2) ? scene.shown() : inner) : scene.objects() & scene.shown(),
               onGroups ? 0 : 0.08, random);
    job.select(nodes);
    const Vec3 by = glm::round(random.point(5) * 100.0) / 100.0;
    const QString triple = parameter::writeTriple(by);
    const QString& setting = settings[random.below(settings.size())];
    QStringList steps{"move " + triple,
                      "rotate " + parameter::writeTriple(glm::round(by * 30.0)),
                      "duplicate; move " + triple,
                      "duplicate",
                      QString("rename \"Tür 𝛼 l'%1\"").arg(random.below(3)),
                      "set-property " + setting,
                      "set-property " + setting,
                      "remove-property " + setting.section(' ', 0, 0),
                      "group"};
    if (4 * objectsIn(scene, nodes).size() < (scene.objects() & scene.shown()).size()) {
        steps << "delete";
    }
    if (const NodeSet groups = inner - scene.objects(); !onGroups && !groups.empty() && random.chance(0.1)) {
        steps = QStringList{"move-into " + quoteWord(Addresses(scene).of(*someOf(groups, 0, random).begin()))};
    }
    const QString step = steps[random.below(steps.size())];
    job.run(step);
    return step;
}

} // namespace lariat::test
