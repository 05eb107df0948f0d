#pragma once

#include "core/query/key.h"
#include "tests/core/io/export/ifc_house.h"
#include "tests/support/handover.h"

namespace lariat::test {

inline QByteArray house(int seed = 1) {
    Random random(seed);
    return IfcHouse(random).ifc.text();
}

/// A site is one element with its body, which so takes its group's name, and cannot go into a storey.
inline QStringList linesOf(const Scene& scene, const NodeSet& objects, bool withStoreys) {
    const std::vector<std::string_view> storeys = inheritedTexts(scene, QueryKey("storey"));
    QStringList lines;
    for (const NodeId id : objects& scene.objects()) {
        const QString line = describe(scene, id, {"IFC space"});
        lines << (ifcClassOf(scene, id) == "IfcSite" ? line.mid(toQString(scene.name(id)).size())
                                                     : line + " in " + toQString(withStoreys ? storeys[id] : ""));
    }
    return lines;
}

inline QString repeatedGuidIn(const QByteArray& text) {
    static const QRegularExpression guid(R"(=IFC\w+\('([\w$]{22})')");
    QSet<QString> seen;
    for (const QRegularExpressionMatch& match : guid.globalMatch(text)) {
        if (seen.contains(match.captured(1))) {
            return match.captured();
        }
        seen.insert(match.captured(1));
    }
    return {};
}

} // namespace lariat::test
