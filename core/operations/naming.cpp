#include "core/operations/naming.h"

#include "core/base/utf8.h"
#include "core/scene/hierarchy.h"
#include "core/select/combine.h"

namespace lariat {
namespace {

/// The whole words with which all the names start, without a number that follows them directly.
QString commonStart(const Scene& scene, std::span<const NodeId> nodes) {
    std::string_view start = scene.name(nodes.front());
    bool whole = true;
    for (const NodeId id : nodes) {
        whole = whole && scene.name(id) == start;
        start = start.substr(0, std::ranges::mismatch(start, scene.name(id)).in1 - start.begin());
    }
    const auto goesOn = [&](bool (QChar::*isOfKind)() const) {
        return std::ranges::any_of(nodes, [&](NodeId id) {
            const std::string_view rest = std::string_view(scene.name(id)).substr(start.size(), 1);
            return !rest.empty() && ((rest[0] & 0x80) != 0 || (QChar(QLatin1Char(rest[0])).*isOfKind)());
        });
    };
    QString text = toQString(start);
    const auto chopWhile = [&](const auto& holds) {
        while (!whole && !text.isEmpty() && holds(text.back())) {
            text.chop(1);
        }
    };
    if (goesOn(&QChar::isLetter)) {
        chopWhile([](QChar last) { return last.isLetterOrNumber() || last == QChar::ReplacementCharacter; });
    } else if (goesOn(&QChar::isDigit)) {
        chopWhile([](QChar last) { return last.isDigit(); });
    }
    chopWhile([](QChar last) { return !last.isLetterOrNumber() && last != ')'; });
    return text;
}

} // namespace

QString RenamePattern::operator()(QString old, std::size_t place) const {
    if (!find.isEmpty()) {
        old.replace(find, replacement);
    }
    QString name;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] == '\\' && at + 1 < text.size() && QStringView(u"*#\\").contains(text[at + 1])) {
            name += text[++at];
        } else if (text[at] == '#') {
            int digits = 1;
            for (; at + 1 < text.size() && text[at + 1] == '#'; ++at) {
                ++digits;
            }
            name += QString::number(first + place).rightJustified(digits, '0');
        } else {
            name += text[at] == '*' ? old : QString(text[at]);
        }
    }
    return name;
}

QString nameForGroup(const Scene& scene, std::span<const NodeId> members) {
    if (members.empty()) {
        return Text::tr("Group");
    }
    const QString first = QString::fromStdString(scene.name(members.front()));
    if (members.size() == 1) {
        return Text::tr("%1 group").arg(first);
    }
    const QString start = commonStart(scene, members);
    return start.size() > 1 ? Text::tr("%1 × %2").arg(start, QString::number(members.size()))
                            : Text::tr("%1 and %2 more").arg(first, QString::number(members.size() - 1));
}

Edit op::Rename::run(const Scene& scene, const NodeSet& nodes) const {
    const std::string text = name.toStdString();
    Edit edit(scene, Text::tr("Rename"));
    for (const NodeId id : topmost(scene, withFilledElements(scene, nodes))) {
        if (scene.name(id) != text) {
            edit.patch.names.set(id, text);
        }
    }
    return edit;
}

Parameters op::RenameEach::parameters() {
    return {parameter::text(pattern.text, Text::tr("New name"), "PATTERN"),
            parameter::count(pattern.first, Text::tr("First number"), 0, 1'000'000'000).orLeftOut(),
            parameter::anyText(pattern.find, Text::tr("In the old name, find"), "FIND"),
            parameter::anyText(pattern.replacement, Text::tr("Replace it with"), "REPLACEMENT")};
}

Edit op::RenameEach::run(const Scene& scene, const NodeSet& nodes) const {
    Edit edit(scene, Text::tr("Rename"));
    std::size_t place = 0;
    for (const NodeId id : topmost(scene, withFilledElements(scene, nodes))) {
        std::string name = pattern(QString::fromStdString(scene.name(id)), place++).toStdString();
        if (!name.empty() && name != scene.name(id)) {
            edit.patch.names.set(id, std::move(name));
        }
    }
    return edit;
}

OperationKinds OperationTable::naming() {
    return {
        operationRow<op::Rename>("rename", Nodes, Edits, "Rename", "Give the selection a name").evenLocked(),
        operationRow<op::RenameEach>("rename-each", Nodes, Edits, "Rename &Each…",
                                     "Rename by a pattern, where * is the old name, and # or ### a number"),
    };
}

} // namespace lariat
