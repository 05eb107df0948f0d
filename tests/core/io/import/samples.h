#pragma once

#include "core/io/import/readers.h"
#include "core/io/import/sidecar_files.h"
#include "core/scene/measure.h"
#include "tests/support/loading.h"
#include "tests/support/scratch.h"
#include "tests/support/zip.h"

#include <QTest>
#include <QtEndian>

#include <clocale>

// Small models to import. Most hold one quad from (0, 0, 0) to (1.5, 2.5, 0).

namespace lariat::test {

inline const QByteArray quadVertices = "v 0 0 0\nv 1.5 0 0\nv 1.5 2.5 0\nv 0 2.5 0\n";
inline const QByteArray quadObj = "o Quad\n" + quadVertices + "f 1 2 3\nf 1 3 4\n";
inline const QByteArray quadStl = "solid Quad\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\n"
                                  "vertex 1.5 2.5 0\nendloop\nendfacet\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"
                                  "vertex 1.5 2.5 0\nvertex 0 2.5 0\nendloop\nendfacet\nendsolid Quad\n";
inline const QByteArray plyHeader =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
    "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n";
inline const QByteArray quadPly = plyHeader + "0 0 0\n1.5 0 0\n1.5 2.5 0\n0 2.5 0\n4 0 1 2 3\n";
inline const QString quadBounds = "0 0 0 to 1.5 2.5 0";

template <class T>
QByteArray packed(std::initializer_list<T> values, bool bigEndian = false) {
    QByteArray bytes(std::ssize(values) * sizeof(T), 0);
    (bigEndian ? qToBigEndian<T>(values.begin(), std::ssize(values), bytes.data())
               : qToLittleEndian<T>(values.begin(), std::ssize(values), bytes.data()));
    return bytes;
}

inline QByteArray quadFloats(bool bigEndian = false) {
    return packed<float>({0, 0, 0, 1.5, 0, 0, 1.5, 2.5, 0, 0, 2.5, 0}, bigEndian);
}

inline QByteArray binaryPly(bool bigEndian = false) {
    return QByteArray(plyHeader).replace("ascii", bigEndian ? "binary_big_endian" : "binary_little_endian") +
           quadFloats(bigEndian) + '\4' + packed<qint32>({0, 1, 2, 3}, bigEndian);
}

inline QByteArray binaryStl() {
    return QByteArray("solid, though binary").leftJustified(80) + packed<quint32>({2}) +
           packed<float>({0, 0, 1, 0, 0, 0, 1.5, 0, 0, 1.5, 2.5, 0}) + QByteArray(2, 0) +
           packed<float>({0, 0, 1, 0, 0, 0, 1.5, 2.5, 0, 0, 2.5, 0}) + QByteArray(2, 0);
}

inline QByteArray png(const std::vector<std::uint8_t>& rgba = {200, 100, 50, 255}) {
    return Image::encodePng({rgba.size() / 4, 1}, rgba);
}

/// A glTF with the quad as accessors 0 and 1 and as mesh 0. Each field is JSON to put in its place.
struct Gltf {
    QByteArray nodes = R"({"name": "Quad", "mesh": 0})";
    QByteArray top{}; ///< more members, each followed by a comma
    QByteArray attributes = R"("POSITION": 0)";
    QByteArray primitive{}; ///< more members, each after a comma
    QByteArray accessors{}; ///< more, each after a comma
    QByteArray data{};      ///< the bytes of buffer view 2
    QByteArray scenes = R"({"nodes": [0]})";

    [[nodiscard]] QByteArray binary() const { return quadFloats() + packed<quint16>({0, 1, 2, 0, 2, 3}) + data; }
    [[nodiscard]] QByteArray json(const QByteArray& uri) const {
        return "{" + top + R"("asset": {"version": "2.0"}, "scenes": [)" + scenes + R"(], "nodes": [)" + nodes +
               R"(], "meshes": [{"name": "Sheet", "primitives": [{"indices": 1, "attributes": {)" + attributes + "}" +
               primitive +
               R"(}]}], "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
               {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"})" +
               accessors +
               R"(], "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 12},
               {"buffer": 0, "byteOffset": 60, "byteLength": )" +
               QByteArray::number(data.size()) + R"(}], "buffers": [{)" +
               (uri.isEmpty() ? QByteArray() : R"("uri": ")" + uri + R"(", )") + R"("byteLength": )" +
               QByteArray::number(binary().size()) + "}]}";
    }
    [[nodiscard]] QByteArray text() const {
        return json("data:application/octet-stream;base64," + binary().toBase64());
    }
    [[nodiscard]] QByteArray glb() const {
        const auto chunk = [](const char* tag, QByteArray bytes) {
            bytes.append(-bytes.size() & 3, ' ');
            return packed<quint32>({static_cast<quint32>(bytes.size())}) + QByteArray(tag, 4) + bytes;
        };
        const QByteArray chunks = chunk("JSON", json("")) + chunk("BIN", binary());
        return "glTF" + packed<quint32>({2, static_cast<quint32>(12 + chunks.size())}) + chunks;
    }
};

inline QByteArray collada(const QByteArray& metres, const QByteArray& up) {
    return R"(<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter=")" +
           metres + R"("/><up_axis>)" + up + R"(</up_axis></asset><library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="12">0 0 0 1.5 0 0 1.5 2.5 0 0 2.5 0</float_array><technique_common>
<accessor source="#a" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source><vertices id="v">
<input semantic="POSITION" source="#p"/></vertices><triangles count="2"><input semantic="VERTEX" source="#v" offset="0"/>
<p>0 1 2 0 2 3</p></triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">
<node id="n" name="My quad"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
}

inline QByteArray fbx(const QByteArray& centimetres, bool zUp) {
    const auto setting = [](const QByteArray& key, const QByteArray& type, const QByteArray& value) {
        return "P: \"" + key + "\", \"" + type + "\", \"\", \"\"," + value + "\n";
    };
    return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: "
           "{\n" +
           setting("UpAxis", "int", zUp ? "2" : "1") + setting("FrontAxis", "int", zUp ? "1" : "2") +
           setting("FrontAxisSign", "int", zUp ? "-1" : "1") + setting("UnitScaleFactor", "double", centimetres) +
           "}\n}\nObjects: {\nGeometry: 1, \"Geometry::Sheet\", \"Mesh\" {\nVertices: *12 {\na: "
           "0,0,0,1.5,0,0,1.5,2.5,0,0,2.5,0\n}\n"
           "PolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\nLayer: 0 {\n}\n}\nModel: 2, \"Model::My quad\", \"Mesh\" "
           "{\nVersion: 232\n}\n}\n"
           "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n";
}

/// A box of 1 by 2 by 3 metres, as Blender writes it with Z up and in centimetres.
inline QByteArray binaryFbx() {
    return readRegularFile(LARIAT_FIXTURES "/box.fbx");
}

inline const QByteArray threeMfQuad =
    R"(<object id="1" name="My quad"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1.5" y="0" z="0"/>
<vertex x="1.5" y="2.5" z="0"/><vertex x="0" y="2.5" z="0"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/>
<triangle v1="0" v2="2" v3="3"/></triangles></mesh></object>)";

/// `other` is the objects of a second model part.
inline QByteArray threeMf(const QByteArray& unit, const QByteArray& objects = threeMfQuad,
                          const QByteArray& other = {}) {
    const QByteArray start = R"(<model xmlns:p="urn:production" unit=")" + unit + R"("><resources>)";
    return zipOf(
        {{"_rels/.rels", R"(<Relationships><Relationship Target="/3D/3dmodel.model" Id="r"
                 Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"},
         {"3D/other.model", start + other + "</resources><build/></model>"},
         {"3D/3dmodel.model",
          start + objects +
              R"(</resources><build><item objectid="1" transform="1 0 0 0 1 0 0 0 1 0.5 0 0"/></build></model>)"}});
}

/// In millimetres: a site that holds a basin, which is a mapped box of 1500 by 2500 by 1000.
inline const QByteArray basinIfc = R"(ISO-10303-21;
HEADER;
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
#1= IFCPROJECT('0000000000000000000001',$,'Project',$,$,$,$,(#5),#2);
#2= IFCUNITASSIGNMENT((#3));
#3= IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
#4= IFCCARTESIANPOINT((0.,0.,0.));
#5= IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#6,$);
#6= IFCAXIS2PLACEMENT3D(#4,$,$);
#7= IFCLOCALPLACEMENT($,#6);
#8= IFCSITE('0000000000000000000002',$,$,$,$,#7,$,$,.ELEMENT.,$,$,$,$,$);
#9= IFCRELAGGREGATES('0000000000000000000003',$,$,$,#1,(#8));
#10= IFCCARTESIANPOINT((750.,1250.));
#11= IFCAXIS2PLACEMENT2D(#10,$);
#12= IFCRECTANGLEPROFILEDEF(.AREA.,$,#11,1500.,2500.);
#13= IFCDIRECTION((0.,0.,1.));
#14= IFCEXTRUDEDAREASOLID(#12,#6,#13,1000.);
#15= IFCSHAPEREPRESENTATION(#5,'Body','SweptSolid',(#14));
#16= IFCREPRESENTATIONMAP(#6,#15);
#17= IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#4,$,$);
#18= IFCMAPPEDITEM(#16,#17);
#19= IFCSHAPEREPRESENTATION(#5,'Body','MappedRepresentation',(#18));
#20= IFCPRODUCTDEFINITIONSHAPE($,$,(#19));
#21= IFCFURNISHINGELEMENT('00000_000000000000000$',$,'Sp\X\FCle_1',$,$,#7,#20,$);
#22= IFCFURNISHINGELEMENT('0000000000000000000005',$,'Shapeless',$,$,#7,$,$);
#23= IFCRELAGGREGATES('0000000000000000000006',$,$,$,#8,(#21,#22));
ENDSEC;
END-ISO-10303-21;
)";

/// An imported model, and short descriptions of it to compare.
struct Imported {
    explicit Imported(const Contents& contents) : scene(contents.scene), warnings(contents.warnings.join('\n')) {}

    /// To a ten-thousandth.
    [[nodiscard]] QString bounds() const {
        const auto text = [](const Vec3& point) {
            const Vec3 rounded = glm::round(point * 1e4) / 1e4 + 0.0;
            return QString("%1 %2 %3").arg(rounded.x, 0, 'g', 12).arg(rounded.y, 0, 'g', 12).arg(rounded.z, 0, 'g', 12);
        };
        const Box box = tightBounds(scene, scene.objects());
        return text(box.min) + " to " + text(box.max);
    }
    /// Each node with a dot for each level above it, and an object with its count of primitives.
    [[nodiscard]] QString tree() const {
        QStringList rows;
        for (const NodeId id : scene.order()) {
            rows.append(QString(scene.depth(id), '.') + QString::fromStdString(scene.name(id)) +
                        (scene.isObject(id) ? QString(":%1").arg(scene.geometry(id).primitiveCount()) : ""));
        }
        return rows.join('|');
    }
    [[nodiscard]] const MeshData& mesh() const { return scene.data().meshes.at(0).geometry->data(); }

    Scene scene;
    QString warnings;
};

inline Imported importFile(const QString& path, const ImportOptions& options = {}) {
    std::setlocale(LC_NUMERIC, "C");
    Progress progress;
    Warnings warnings;
    return Imported(importModel(path, options, progress, warnings));
}

inline Imported importBytes(const QString& extension, const QByteArray& bytes, const ImportOptions& options = {}) {
    return importFile(Scratch().put("model." + extension, bytes), options);
}

/// By way of the helper.
inline Imported loadFile(const QString& path, const ImportOptions& options = {}) {
    return Imported(loaded(path, options));
}

inline QString boundsOfLast(const Imported& model) {
    const Box box = tightBounds(model.scene, NodeSet{model.scene.order().back()});
    const glm::i64vec3 low = glm::round(box.min * 1e3);
    const glm::i64vec3 high = glm::round(box.max * 1e3);
    return QString("%1 %2 %3 to %4 %5 %6").arg(low.x).arg(low.y).arg(low.z).arg(high.x).arg(high.y).arg(high.z);
}

} // namespace lariat::test
