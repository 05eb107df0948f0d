#pragma once

#include <QStringList>

namespace lariat::test {

/// Writes STEP. In what it is given, <TYPE(...)> is a new entity, [1,2,3] a point and {0,0,1} a direction.
/// Its functions return references.
class StepText {
public:
    struct Product {
        QString definition;
        QString shape;
    };
    struct Usage {
        QString usage;
        QString relationship;
    };

    /// The length unit of the products that follow.
    QString unit = "(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.))";
    /// Of the solid that was made last.
    QStringList faces;

    QString add(QString entity) {
        entity.replace('[', "<CARTESIAN_POINT('',(")
            .replace('{', "<DIRECTION('',(")
            .replace(']', "))>")
            .replace('}', "))>");
        for (qsizetype open = entity.lastIndexOf('<'); open >= 0; open = entity.lastIndexOf('<')) {
            const qsizetype length = entity.indexOf('>', open) - open + 1;
            const QString reference = '#' + QString::number(++count_);
            data_ += reference + '=' + entity.mid(open + 1, length - 2) + ";\n";
            entity.replace(open, length, reference);
        }
        return entity;
    }

    [[nodiscard]] QByteArray text() const {
        return ("ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
                "FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\nENDSEC;\nDATA;\n" +
                data_ + "ENDSEC;\nEND-ISO-10303-21;\n")
            .toUtf8();
    }

    static QString frame(const QString& origin = "0.,0.,0.", const QString& z = "0.,0.,1.",
                         const QString& x = "1.,0.,0.") {
        return "<AXIS2_PLACEMENT_3D('',[" + origin + "],{" + z + "},{" + x + "})>";
    }

    /// It stands on the origin, along Z. Its side has no seam, and its base faces away from its plane's normal.
    /// It may have a row of `holes` of radius 1, which stand 3 apart along X. `faces` are its top, its base and its
    /// sides.
    QString cylinder(const QString& radius, const QString& height, int holes = 0, const QString& name = {}) {
        const auto bound = [](const QString& edge, bool sense) {
            return "<FACE_BOUND('',<EDGE_LOOP('',(<ORIENTED_EDGE('',*,*," + edge + (sense ? ",.T." : ",.F.") +
                   ")>))>,.T.)>";
        };
        QStringList tops;
        QStringList bases;
        QStringList sides;
        for (int i = -1; i < holes; ++i) {
            const bool outer = i < 0;
            const QString centre = QString::number(outer ? 0 : 3 * i) + ".,0.,";
            const QString start = (outer ? radius : QString::number(3 * i + 1) + '.') + ",0.,";
            const QString size = outer ? radius : "1.";
            const auto rim = [&](const QString& z) {
                return add(QString("<EDGE_CURVE('',%1,%1,<CIRCLE('',%2,%3)>,.T.)>")
                               .arg(add("<VERTEX_POINT('',[" + start + z + "])>"), frame(centre + z), size));
            };
            const QString base = rim("0.");
            const QString top = rim(height);
            tops << bound(top, outer);
            bases << bound(base, !outer);
            sides << face(bound(base, outer) + ',' + bound(top, !outer),
                          "<CYLINDRICAL_SURFACE(''," + frame(centre + "0.") + ',' + size + ")>", outer ? ".T." : ".F.");
        }
        faces = QStringList{face(tops.join(','), "<PLANE(''," + frame("0.,0.," + height) + ")>"),
                            face(bases.join(','), "<PLANE(''," + frame() + ")>", ".F.")} +
                sides;
        return add("<MANIFOLD_SOLID_BREP('" + name + "',<CLOSED_SHELL('',(" + faces.join(',') + "))>)>");
    }

    /// A closed shell about the origin.
    QString sphereShell(const QString& radius) {
        faces = {face("<FACE_BOUND('',<VERTEX_LOOP('',<VERTEX_POINT('',[0.,0.," + radius + "])>)>,.T.)>",
                      "<SPHERICAL_SURFACE(''," + frame() + ',' + radius + ")>")};
        return add("<CLOSED_SHELL('',(" + faces[0] + "))>");
    }
    QString sphere(const QString& radius) { return add("<MANIFOLD_SOLID_BREP(''," + sphereShell(radius) + ")>"); }

    /// Of triangles, which need no kernel. It is `length` and an eighth along X, 20 along Y and 30 along Z.
    QString wedge(int length) {
        return add(
            QString("<TESSELLATED_SOLID('',(<TRIANGULATED_FACE('',<COORDINATES_LIST('',4,((0.,0.,0.),(%1.125,0.,0.),"
                    "(0.,20.,0.),(0.,0.,30.)))>,4,(),$,(),((1,3,2),(1,2,4),(2,3,4),(1,4,3)))>),$)>")
                .arg(length));
    }

    QString representation(const QString& items) {
        return add("<SHAPE_REPRESENTATION('',(" + items +
                   "),<(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((<" + unit +
                   ">,<(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))>))REPRESENTATION_CONTEXT('',''))>)>");
    }

    /// Its number is "No. NAME", and its description "A NAME".
    Product product(const QString& name, const QString& items = frame()) {
        const Product made{
            add(QString("<PRODUCT_DEFINITION('design','',<PRODUCT_DEFINITION_FORMATION('','',<PRODUCT('%1','%2','%3',"
                        "(<PRODUCT_CONTEXT('',%4,'mechanical')>))>)>,<PRODUCT_DEFINITION_CONTEXT('part "
                        "definition',%4,'design')>)>")
                    .arg(name == "SOLID" ? name : "No. " + name, name, "A " + name, "<APPLICATION_CONTEXT('')>")),
            representation(items)};
        add("<SHAPE_DEFINITION_REPRESENTATION(<PRODUCT_DEFINITION_SHAPE('',''," + made.definition + ")>," + made.shape +
            ")>");
        return made;
    }

    /// A usage without a placement.
    QString use(const Product& parent, const Product& child, const QString& name) {
        return add("<NEXT_ASSEMBLY_USAGE_OCCURRENCE('','" + name + "',''," + parent.definition + ',' +
                   child.definition + ",$)>");
    }

    /// Takes the child's frame `from` to the parent's `to`. `backward` writes that from the parent to the child.
    Usage place(const Product& parent, const Product& child, const QString& name, const QString& to = frame(),
                const QString& from = frame(), bool backward = false) {
        const Usage made{
            use(parent, child, name),
            add(QString("<(REPRESENTATION_RELATIONSHIP('','',%1)REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION("
                        "<ITEM_DEFINED_TRANSFORMATION('','',%2)>)SHAPE_REPRESENTATION_RELATIONSHIP())>")
                    .arg(backward ? parent.shape + ',' + child.shape : child.shape + ',' + parent.shape,
                         backward ? to + ',' + from : from + ',' + to))};
        add("<CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(" + made.relationship + ",<PRODUCT_DEFINITION_SHAPE('',''," +
            made.usage + ")>)>");
        return made;
    }

    /// A side style, for a style assignment.
    static QString fill(const QString& rgb, const QString& more = {}) {
        return "<SURFACE_STYLE_USAGE(.BOTH.,<SURFACE_SIDE_STYLE('',(<SURFACE_STYLE_FILL_AREA(<FILL_AREA_STYLE('',("
               "<FILL_AREA_STYLE_COLOUR('',<COLOUR_RGB(''," +
               rgb + ")>)>))>)>" + more + "))>)>";
    }
    QString paint(const QString& item, const QString& rgb, const QString& more = {}) {
        return add("<STYLED_ITEM('',(<PRESENTATION_STYLE_ASSIGNMENT((" + fill(rgb, more) + "))>)," + item + ")>");
    }

private:
    QString face(const QString& bounds, const QString& surface, const QString& sense = ".T.") {
        return add("<ADVANCED_FACE('',(" + bounds + ")," + surface + ',' + sense + ")>");
    }

    QString data_;
    int count_ = 0;
};

} // namespace lariat::test

/// Begins a test that needs lariat-step.
#ifdef LARIAT_WITHOUT_OPEN_CASCADE
#define LARIAT_NEEDS_OPEN_CASCADE() QSKIP("Lariat was built without Open CASCADE.")
#else
#define LARIAT_NEEDS_OPEN_CASCADE() static_cast<void>(0)
#endif
