#pragma once

#include <QByteArray>
#include <QList>

#include <utility>
#include <vector>

namespace lariat::test {

/// Writes an IFC file from a short notation, in which an entity may stand where it is referred to:
/// `<Plane(...)>` is an IFCPLANE, `[1,2,3]` a point, and `{0,0,1}` a direction.
class IfcText {
public:
    static inline const QByteArray metres = "<SIUnit(*,.LENGTHUNIT.,$,.METRE.)>";
    static inline const QByteArray millimetres = "<SIUnit(*,.LENGTHUNIT.,.MILLI.,.METRE.)>";
    static inline const QByteArray degrees =
        "<ConversionBasedUnit(<DimensionalExponents(0,0,0,0,0,0,0)>,.PLANEANGLEUNIT.,'DEGREE',<MeasureWithUnit("
        "IFCPLANEANGLEMEASURE(0.0174532925199433),<SIUnit(*,.PLANEANGLEUNIT.,$,.RADIAN.)>)>)>";

    explicit IfcText(const QByteArray& units = metres + ',' + degrees, const QByteArray& schema = "IFC4")
        : text_("ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
                "FILE_SCHEMA(('" +
                schema + "'));\nENDSEC;\nDATA;\n") {
        context = add("<GeometricRepresentationContext($,'Model',3,1.E-5," + at("0,0,0") + ",$)>");
        project = rooted("Project", "'Project',$,$,$,$,(" + context + "),<UnitAssignment((" + units + "))>");
    }

    /// Adds the entities in `notation`, and returns it with references in their place.
    QByteArray add(const QByteArray& notation) {
        std::vector<QByteArray> open(1);
        for (const char c : notation) {
            if (c == '<' || c == '[' || c == '{') {
                open.emplace_back();
            } else if (c == '>' || c == ']' || c == '}') {
                const QByteArray reference = write(c == '>' ? open.back() : vector(c == ']', open.back()));
                open.pop_back();
                open.back() += reference;
            } else {
                open.back() += c;
            }
        }
        return open.front();
    }
    /// The reference that the entity `ahead` places after the next one will have, for cycles.
    [[nodiscard]] QByteArray next(int ahead = 0) const { return '#' + QByteArray::number(count_ + 1 + ahead); }

    /// An entity with a GUID and no owner; `rest` starts with its name.
    QByteArray rooted(const QByteArray& type, const QByteArray& rest) {
        return add('<' + type + "('" + QByteArray::number(++guids_).rightJustified(22, '0') + "',$," + rest + ")>");
    }
    QByteArray relate(const QByteArray& relation, const QByteArray& first, const QByteArray& second) {
        return rooted(relation, "$,$," + first + ',' + second);
    }
    QByteArray representation(const QByteArray& items, const QByteArray& labels = "'Body','SolidModel'") {
        return add("<ShapeRepresentation(" + context + ',' + labels + ",(" + items + "))>");
    }
    /// It has no shape if `items` is empty.
    QByteArray element(const QByteArray& type, const QByteArray& name, const QByteArray& items,
                       const QByteArray& placement = "$", const QByteArray& rest = "$,$") {
        const QByteArray shape =
            items.isEmpty() ? "$" : "<ProductDefinitionShape($,$,(" + representation(items) + "))>";
        return rooted(type, '\'' + name + "',$,$," + placement + ',' + shape + ',' + rest);
    }

    static QByteArray at(const QByteArray& point, const QByteArray& axes = "$,$") {
        return "<Axis2Placement3D([" + point + "]," + axes + ")>";
    }
    static QByteArray placed(const QByteArray& point, const QByteArray& within = "$", const QByteArray& axes = "$,$") {
        return "<LocalPlacement(" + within + ',' + at(point, axes) + ")>";
    }
    static QByteArray block(const QByteArray& corner, const QByteArray& sizes) {
        return "<Block(" + at(corner) + ',' + reals(sizes) + ")>";
    }

    [[nodiscard]] QByteArray text() const { return text_ + "ENDSEC;\nEND-ISO-10303-21;\n"; }
    /// Hands over what is written so far, which `text` then leaves out.
    QByteArray flush() { return std::exchange(text_, {}); }

    QByteArray context;
    QByteArray project;

private:
    static QByteArray reals(const QByteArray& numbers) {
        QByteArrayList list = numbers.split(',');
        for (QByteArray& number : list) {
            number += number.contains('.') ? "" : ".";
        }
        return list.join(',');
    }
    static QByteArray vector(bool isPoint, const QByteArray& numbers) {
        return (isPoint ? "CartesianPoint((" : "Direction((") + reals(numbers) + "))";
    }
    QByteArray write(const QByteArray& entity) {
        QByteArray reference = next();
        const qsizetype bracket = entity.indexOf('(');
        text_ += reference + "=IFC" + entity.left(bracket).toUpper() + entity.mid(bracket) + ";\n";
        ++count_;
        return reference;
    }

    QByteArray text_;
    int count_ = 0;
    int guids_ = 0;
};

} // namespace lariat::test
