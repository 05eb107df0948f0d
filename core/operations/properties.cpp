#include "core/operations/properties.h"

#include "core/base/units.h"
#include "core/operations/property_changes.h"
#include "core/operations/property_table.h"
#include "core/scene/ifc_elements.h"
#include "core/select/combine.h"

#include <QStringDecoder>

namespace lariat {
namespace {

NodeSet holdersAmong(const Scene& scene, const NodeSet& nodes) {
    NodeSet holders = nodes;
    for (const NodeId id : nodes) {
        if (const NodeId parent = scene.parent(id); parent != none && nodes.contains(parent)) {
            holders.erase(parent);
            if (!scene.isObject(id)) {
                holders.erase(id);
            }
        }
    }
    return holders;
}

/// An empty `value` removes it.
Edit changeProperty(const Scene& scene, const NodeSet& nodes, const QueryKey& key, const QString& value,
                    const QString& label) {
    PropertyChanges changes(scene);
    NodeSet holders = holdersAmong(scene, nodes);
    // All the layers of a wall stand for the wall, but for what they state themselves, and for what they are made of.
    const NodeSet reached = withFilledElements(scene, nodes);
    for (const auto& [part, whole] : key.finds(densityKey) ? StandIns() : standInsOf(scene)) {
        if (reached.contains(whole) && holders.contains(part) && key.findIn(scene.properties(part)) == nullptr) {
            holders.erase(part);
            holders.insert(whole);
        }
    }
    for (const NodeId id : (reached & scene.objects()) - scene.shown()) {
        if (isFilledBody(scene, id) && holders.contains(scene.parent(id))) {
            holders.insert(id);
        }
    }
    for (const NodeId id : holders) {
        changes.add(id, changes.valueFor(id, key, value));
    }
    Edit edit(scene, label.arg(key.name().left(60)));
    changes.putInto(edit);
    return edit;
}

} // namespace

Edit op::SetProperty::run(const Scene& scene, const NodeSet& nodes) const {
    return changeProperty(scene, nodes, QueryKey(key), value, Text::tr("Set %1"));
}

Edit op::RemoveProperty::run(const Scene& scene, const NodeSet& nodes) const {
    Edit edit = changeProperty(scene, nodes, QueryKey(key), {}, Text::tr("Remove %1"));
    if (edit.patch.empty() && edit.spared.empty()) {
        edit.warnings << Text::tr("Nothing that is selected has the property %1.").arg(key);
    }
    return edit;
}

Parameters op::PropertiesFrom::parameters() {
    Parameter named = parameter::anyText(encoding, {}, "ENCODING");
    named.read = [store = named.read](const QString& name) {
        return (name.isEmpty() || QStringDecoder(name.toUtf8().constData()).isValid()) && store(name);
    };
    named.expected = Text::tr("Name an encoding such as windows-1252.");
    return {parameter::text(file, {}, "FILE.csv"), named};
}

Edit op::PropertiesFrom::run(const Subject& subject) const {
    constexpr qsizetype mostWarnings = 20;
    TableChanges table =
        readPropertyTable(subject.scene(), file, encoding.isEmpty() ? subject.encoding : encoding, subject.progress);
    table.edit.warnings = table.problems.mid(0, mostWarnings);
    if (table.problemCount > mostWarnings) {
        table.edit.warnings << Text::tr("There are %1 more such.").arg(formatCount(table.problemCount - mostWarnings));
    }
    return std::move(table.edit);
}

OperationKinds OperationTable::properties() {
    return {
        operationRow<op::SetProperty>("set-property", Nodes, Edits, "Set a Propert&y…",
                                      "Give the selection a value for a property, which may be new")
            .repeating(),
        operationRow<op::RemoveProperty>("remove-property", Nodes, Edits, "Remo&ve a Property…",
                                         "Take a property away from the selection"),
        operationRow<op::PropertiesFrom>("properties-from", Nothing, Edits, "Take Properties from a Ta&ble…",
                                         "Take the values that were changed in a CSV table, by GUID or by path",
                                         "Reading the table"),
    };
}

} // namespace lariat
