#include "tests/core/io/import/ifc_models.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;
using namespace lariat::test::ifc_parts;

namespace {

QByteArray style(const QByteArray& name, const QByteArray& rgb, const QByteArray& transparency = "$") {
    return "<SurfaceStyle(" + name + ",.BOTH.,(<SurfaceStyleShading(<ColourRgb($," + rgb + ")>," + transparency +
           ")>))>";
}

} // namespace

class IfcStylesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void coloursByStyleThenMaterial();
    void coloursByAspectSideAndDiffuseColour();
    void laysTextures();
};

void IfcStylesTest::coloursByStyleThenMaterial() {
    IfcText ifc;
    const auto styled = [&](const QByteArray& item, const QByteArray& styles) {
        QByteArray reference = ifc.add(item);
        ifc.add("<StyledItem(" + reference + ",(" + styles + "),$)>");
        return reference;
    };
    const QByteArray brick = ifc.add("<Material('Brick')>");
    ifc.add("<MaterialDefinitionRepresentation($,$,(<StyledRepresentation($,$,$,(<StyledItem($,(" +
            style("'x'", "1.,0.,0.") + "),$)>))>)," + brick + ")>");
    const QByteArray pane = styled(cube, "<PresentationStyleAssignment((IFCNULLSTYLE(.NULL.)," +
                                             style("'Pane'", "0.,0.5,1.", "0.75") + "))>");
    const QByteArray map =
        ifc.add("<RepresentationMap($," + ifc.representation(pane + ',' + IfcText::block("2,0,0", "1,1,1")) + ")>");
    const QByteArray cutPane = "<BooleanResult(.DIFFERENCE.," + pane + ',' +
                               styled(IfcText::block("0.5,0.5,0.5", "1,1,1"), style("'Tool'", "0.,0.,0.")) + ")>";
    const QByteArray faces = ifc.add("<TriangulatedFaceSet(<CartesianPointList3D(((0.,0.,0.),(1.,0.,0.),(0.,1.,0.),(0.,"
                                     "0.,1.)))>,$,$,((1,2,3),(1,4,2)),$)>");
    ifc.add("<IndexedColourMap(" + faces + ",$,<ColourRgbList(((0.,0.,1.),(0.,1.,0.)))>,(2,1))>");
    ifc.relate("RelAssociatesMaterial",
               listOf({ifc.element("Wall", "By material", mapped(map)),
                       ifc.element("Wall", "By mapped item", styled(mapped(map), style("'White'", "1.,1.,1.")))}),
               brick);
    ifc.relate("RelAssociatesMaterial", listOf({ifc.element("Plate", "By name", cube)}), "<Material('Float glass')>");
    ifc.relate("RelAssociatesMaterial", listOf({ifc.element("Plate", "Wool", cube)}), "<Material('Glass wool')>");
    ifc.element("Wall", "Cut", cutPane);
    ifc.element("Wall", "By face", faces);
    const QByteArray layered = ifc.representation(IfcText::block("0,0,0", "1,2,3"));
    ifc.add("<PresentationLayerWithStyle('L',$,(" + layered + "),$,.T.,.F.,.F.,(" + style("'Layer'", "0.,1.,1.") +
            "))>");
    const QByteArray onLayer = ifc.add("<RepresentationMap($," + layered + ")>");
    ifc.element("Wall", "By layer", mapped(onLayer));
    ifc.element("Wall", "Twice by layer", mapped(onLayer) + ',' + mapped(onLayer));

    const Building building(ifc);
    const auto looks = [&](const std::string& name) {
        QStringList list;
        for (const MaterialId id : building.scene.mesh(building.node(name)).materials) {
            const Material& m = building.scene.material(id);
            list.append(QString::asprintf("%s %.2g %.2g %.2g%s", m.name.c_str(), m.colour.r, m.colour.g, m.colour.b,
                                          m.isGlass() ? " glass" : ""));
        }
        return list.join(", ");
    };
    QCOMPARE(looks("By material"), "Brick 1 0 0, Pane 0 0.21 1 glass");
    QCOMPARE(looks("By mapped item"), "White 1 1 1, Pane 0 0.21 1 glass");
    QCOMPARE(looks("By layer"), "Layer 0 1 1");
    QCOMPARE(looks("Twice by layer"), "Layer 0 1 1");
    QCOMPARE(looks("Cut"), "Pane 0 0.21 1 glass");
    QCOMPARE(looks("By face"), "#0000ff 0 0 1, #00ff00 0 1 0");
    QVERIFY(looks("By name").endsWith(" glass"));
    QCOMPARE(looks("Wool"), "Glass wool 0.8 0.8 0.8");
    QCOMPARE(&building.mesh("By material"), &building.mesh("By mapped item"));
}

void IfcStylesTest::coloursByAspectSideAndDiffuseColour() {
    IfcText ifc;
    const auto styled = [&](const QByteArray& name, const QByteArray& styles) {
        const QByteArray item = ifc.add(cube);
        ifc.add("<StyledItem(" + item + ",(" + styles + "),$)>");
        ifc.element("Wall", name, item);
    };
    styled("Sided", style("'Back'", "1.,0.,0.").replace(".BOTH.", ".NEGATIVE.") + ',' +
                        style("'Front'", "0.,1.,0.").replace(".BOTH.", ".POSITIVE."));
    styled("Diffuse",
           "<SurfaceStyle($,.BOTH.,(<SurfaceStyleRendering(<ColourRgb($,1.,1.,1.)>,$,<ColourRgb($,0.,0.,1.)>,"
           "$,$,$,$,$,.FLAT.)>))>");
    const QByteArray frame = ifc.add(cube);
    const QByteArray pane = ifc.add(IfcText::block("2,0,0", "1,1,1"));
    ifc.relate("RelAssociatesMaterial", listOf({ifc.element("Window", "Window", frame + ',' + pane)}),
               "<MaterialConstituentSet($,$,(<MaterialConstituent('Frame',$,<Material('Oak',$,$)>,$,$)>,"
               "<MaterialConstituent('Pane',$,<Material('Glass',$,$)>,$,$)>))>");
    ifc.add("<ShapeAspect((" + ifc.representation(frame) + "),'Frame',$,.T.,$)><ShapeAspect((" +
            ifc.representation(pane) + "),'Pane',$,.T.,$)>");

    const Building building(ifc);
    const auto materialsOf = [&](const char* name) {
        QStringList names;
        for (const MaterialId id : building.scene.mesh(building.node(name)).materials) {
            names << toQString(building.scene.material(id).name);
        }
        return names.join(' ');
    };
    QCOMPARE(materialsOf("Sided"), "Front");
    QCOMPARE(materialsOf("Diffuse"), "#0000ff");
    QCOMPARE(materialsOf("Window"), "Oak Glass");
}

void IfcStylesTest::laysTextures() {
    IfcText ifc;
    const QByteArray texture = ifc.add(R"(<PixelTexture(.T.,.F.,$,$,$,1,2,3,("0FF0000","00000FF"))>)");
    const QByteArray faces =
        ifc.add("<TriangulatedFaceSet(<CartesianPointList3D(((0.,0.,0.),(4.,0.,0.),(0.,2.,0.)))>,$,$,((1,2,3)),$)>");
    ifc.add("<StyledItem(" + faces + ",(<SurfaceStyle('Tiles',.BOTH.,(<SurfaceStyleWithTextures((" + texture +
            "))>))>),$)>");
    ifc.add("<IndexedTriangleTextureMap((" + texture + ")," + faces +
            ",<TextureVertexList(((0.,0.),(1.,0.),(0.,1.)))>,((1,2,3)))>");
    ifc.element("Slab", "Slab", faces);

    const Building building(ifc);
    QCOMPARE(building.warnings, "");
    const Texture& laid =
        building.scene.material(building.scene.mesh(building.node("Slab")).materials[0]).textures[Material::BaseColour];
    QCOMPARE(laid.image->pixels(), (std::vector<std::uint8_t>{0, 0, 255, 255, 255, 0, 0, 255})); // its rows run upward
    QVERIFY(laid.wrap[0] == Wrap::Repeat && laid.wrap[1] == Wrap::Clamp);
    const MeshData& mesh = building.mesh("Slab");
    QCOMPARE(mesh.uvs[0].size(), 3);
    for (std::size_t i = 0; i < 3; ++i) {
        QCOMPARE_LT(glm::distance(mesh.uvs[0][i], glm::vec2(mesh.positions[i].x / 4, 1 - mesh.positions[i].y / 2)),
                    1e-5F);
    }
}

QTEST_GUILESS_MAIN(IfcStylesTest)
#include "ifc_styles_test.moc"
