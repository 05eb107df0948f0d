#include "tests/core/io/import/ifc_models.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;
using namespace lariat::test::ifc_parts;

class IfcMeaningTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void buildsTheSpatialTree();
    void choosesTheBody();
    void readsProperties_data();
    void readsProperties();
    void describesAnElement();
    void readsUnits_data();
    void readsUnits();
    void keepsModelsOfOneProjectInLine();
    void placesOnGrids();
    void sharesMeshes();
    void cutsOpenings();
    void readsAttributesOfElementsAndTypes();
    void ordersStoreysByTheirPlacements();
    void showsTheTypesOfALibrary();
    void countsABodyOnceAndMissesNoItem();
    void cutsAndUnitesByTheHundred();
};

void IfcMeaningTest::buildsTheSpatialTree() {
    IfcText ifc;
    const auto storey = [&](const char* name, const QByteArray& height) {
        return ifc.element("BuildingStorey", name, {}, "$", "$,.ELEMENT.," + height);
    };
    const QByteArray site = ifc.element("Site", "Site", cube);
    const QByteArray upper = storey("Upper", "3.");
    const QByteArray lower = storey(" Lower ", "0.");
    const QByteArray room = ifc.element("Space", "101", cube, "$", "'Kitchen',.ELEMENT.");
    const QByteArray truss = ifc.element("ElementAssembly", "Truss", {});
    const QByteArray wall = ifc.element("WallStandardCase", "", cube);
    const QByteArray opening = ifc.element("OpeningElement", "Hole", IfcText::block("5,5,5", "1,1,1"));
    const QByteArray chord = ifc.element("Beam", "Chord", cube);
    const QByteArray stray = ifc.element("Beam", "Stray", cube);
    ifc.relate("RelAggregates", ifc.project, listOf({site}));
    ifc.relate("RelAggregates", site, listOf({upper, lower, storey("Empty", "6.")}));
    ifc.relate("RelAggregates", lower, listOf({room}));
    ifc.relate("RelAggregates", truss, listOf({chord, stray}));
    ifc.relate("RelContainedInSpatialStructure", listOf({truss, chord, ifc.element("Annotation", "Note", cube)}),
               upper);
    ifc.relate("RelContainedInSpatialStructure", listOf({wall, stray}), lower);
    ifc.relate("RelContainedInSpatialStructure", listOf({ifc.element("Furniture", "Table", cube)}), room);
    ifc.relate("RelVoidsElement", wall, opening);
    ifc.relate("RelFillsElement", opening, ifc.element("Door", "Door", cube));
    ifc.element("Teleporter", "Orphan", cube);

    const Building building(ifc);
    QCOMPARE(building.tree(), "Project+ .Site+ ..Site ..Lower+ ...101- ...Table ...WallStandardCase ...Stray ...Door "
                              "..Upper+ ...Truss+ ....Chord .Orphan");
    QCOMPARE(building.warnings, "");
    QCOMPARE(building.facts("Table", "IFC space"), "='101'");
    QCOMPARE(building.facts("101", "IFC long name"), "='Kitchen'");
    QCOMPARE(building.facts("Orphan", "IFC class"), "='IfcTeleporter'");
}

void IfcMeaningTest::choosesTheBody() {
    IfcText ifc;
    const auto add = [&](const QByteArray& name, const QByteArrayList& labels) {
        QByteArrayList shapes;
        for (const QByteArray& label : labels) { // each is one metre taller than the last
            shapes.append(ifc.representation(IfcText::block(QByteArray::number(2 * shapes.size()) + ",0,0",
                                                            "1,1," + QByteArray::number(shapes.size() + 1)),
                                             label));
        }
        ifc.rooted("Wall", '\'' + name + "',$,$,$,<ProductDefinitionShape($,$," + listOf(shapes) + ")>");
    };
    add("Labelled", {"'Clearance','Brep'", "'Body-FallBack','Brep'", "'Body','Brep'", "'Surface','Brep'"});
    add("Unlabelled", {"'IAI','BoundingBox'", "$,'SweptSolid'"});
    add("Split", {"'Body','Brep'", "'Body','SweptSolid'"});
    add("Bodiless", {"'Axis','Curve2D'", "'Box','BoundingBox'"});
    const Building building(ifc);
    QCOMPARE(building.tree(), "Project+ .Labelled .Unlabelled .Split");
    QVERIFY(near(building.volume("Labelled"), 3) && near(building.volume("Unlabelled"), 2) &&
            near(building.volume("Split"), 3));
}

void IfcMeaningTest::readsProperties_data() {
    QTest::addColumn<QByteArray>("property");
    QTest::addColumn<QString>("facts");
    const auto row = [](const char* name, const QByteArray& property, const char* facts) {
        QTest::newRow(name) << property << facts;
    };
    const auto single = [](const QByteArray& value, const QByteArray& unit = "$") {
        return "<PropertySingleValue('A',$," + value + ',' + unit + ")>";
    };
    row("text", single("IFCLABEL('12')"), "A='12'");
    row("empty text", single("IFCTEXT('')"), "A=''");
    row("unset", single("$"), "");
    row("truth", single("IFCBOOLEAN(.F.)"), "A=false");
    row("unknown truth", single("IFCLOGICAL(.U.)"), "A='UNKNOWN'");
    row("integer", single("IFCINTEGER(1000000)"), "A=1000000");
    row("real", single("IFCTHERMALTRANSMITTANCEMEASURE(2.4E-1)"), "A=0.24");
    row("length", single("IFCPOSITIVELENGTHMEASURE(2700.)"), "A=2.7");
    row("length in its own unit", single("IFCLENGTHMEASURE(5.)", "<SIUnit(*,.LENGTHUNIT.,.CENTI.,.METRE.)>"), "A=0.05");
    row("mass per length", single("IFCMASSPERLENGTHMEASURE(5.)"), "A=5");
    row("area", single("IFCAREAMEASURE(50000.)"), "A=5");
    row("compound angle", single("IFCCOMPOUNDPLANEANGLEMEASURE((49,6,1))"), "A=[49,6,1]");
    row("one choice", "<PropertyEnumeratedValue('A',$,(IFCLABEL('NEW')),$)>", "A='NEW'");
    row("two choices", "<PropertyEnumeratedValue('A',$,(IFCLABEL('a\"'),IFCLABEL('b')),$)>", R"(A=["a\"","b"])");
    row("list", "<PropertyListValue('A',$,(IFCLENGTHMEASURE(100.),IFCLENGTHMEASURE(2000.)),$)>", "A=[0.1,2]");
    row("bounds", "<PropertyBoundedValue('A',$,IFCREAL(9.),IFCREAL(1.),$,IFCREAL(4.))>",
        "A.Lower=1 A.Upper=9 A.SetPoint=4");
    row("table", "<PropertyTableValue('A',$,(IFCREAL(1.),IFCREAL(2.)),(IFCBOOLEAN(.T.),IFCBOOLEAN(.F.)),$,$,$,$)>",
        "A.Defining=[1,2] A.Defined=[true,false]");
    row("reference", "<PropertyReferenceValue('A',$,$,<Organization($,'Acme',$,$,$)>)>", "A='Acme'");
    row("complex", "<ComplexProperty('B',$,'use',(" + single("IFCREAL(1.5)") + "))>", "B.A=1.5");
    row("quantities",
        "<QuantityLength('L',$,$,250.,$)>,<QuantityArea('A',$,$,100.,$)>,<QuantityVolume('V',$,$,3.,$)>,"
        "<QuantityCount('C',$,$,4,$)>,<QuantityWeight('W',$,$,7.5,$)>",
        "L=0.25 A=0.01 V=3 C=4 W=7.5");
    row("complex quantity", "<PhysicalComplexQuantity('Layer',$,(<QuantityLength('Width',$,$,80.,$)>),'layer',$,$)>",
        "Layer.Width=0.08");
}

void IfcMeaningTest::readsProperties() {
    QFETCH(QByteArray, property);
    IfcText ifc(IfcText::millimetres + ",<SIUnit(*,.AREAUNIT.,.CENTI.,.SQUARE_METRE.)>");
    const QByteArray set = property.contains("Quantity") ? ifc.rooted("ElementQuantity", "'Set',$,$,(" + property + ')')
                                                         : ifc.rooted("PropertySet", "'Set',$,(" + property + ')');
    ifc.relate("RelDefinesByProperties", listOf({ifc.element("Wall", "Wall", cube)}), set);
    const Building building(ifc);
    QTEST(building.facts("Wall", "Set."), "facts");
    QCOMPARE(building.warnings, "");
}

void IfcMeaningTest::describesAnElement() {
    IfcText ifc(IfcText::millimetres);
    const auto set = [&](const QByteArray& a, const QByteArray& b) {
        return ifc.rooted("PropertySet", "'Set',$,(<PropertySingleValue('A',$," + a +
                                             ",$)>,<PropertySingleValue('B',$," + b + ",$)>)");
    };
    const QByteArray slab = ifc.element("Slab", "Slab", cube, "$", "'S-1',.ROOF.");
    const QByteArray lining = ifc.rooted("DoorLiningProperties", "$,$,120.,$");
    const QByteArray type =
        ifc.rooted("SlabType", "'Flat 200',$,$," + listOf({set("IFCINTEGER(1)", "IFCINTEGER(2)"), lining}));
    ifc.relate("RelDefinesByType", listOf({slab}), type);
    ifc.relate("RelDefinesByProperties", listOf({slab}),
               "IFCPROPERTYSETDEFINITIONSET(" + listOf({set("$", "IFCINTEGER(3)")}) + ')');
    const QByteArray felt = ifc.add("<Material('Felt')>");
    ifc.relate("RelAssociatesMaterial", listOf({type}),
               "<MaterialLayerSetUsage(<MaterialLayerSet((<MaterialLayer(" + felt +
                   ",5.)>,<MaterialLayer($,5.)>,<MaterialLayer(<Material('Cork')>,5.)>,"
                   "<MaterialLayer(" +
                   felt + ",5.)>),'Roof')>,.AXIS3.,.POSITIVE.,0.)>");
    ifc.relate("RelAssociatesClassification", listOf({slab}), "<ClassificationReference($,'27.1','Roofs',$)>");
    const QByteArray beam = ifc.element("Beam", "Beam", cube);
    ifc.relate(
        "RelAssociatesMaterial", listOf({beam}),
        "<MaterialProfileSetUsage(<MaterialProfileSet($,$,(<MaterialProfile($,$,<Material('S355')>,$)>),$)>,5,$)>");
    const QByteArray door = ifc.element("Door", "Door", cube);
    ifc.relate("RelAssociatesMaterial", listOf({door}),
               "<MaterialConstituentSet($,$,(<MaterialConstituent('Leaf',$,<Material('Oak')>,$,$)>))>");

    const Building building(ifc);
    QCOMPARE(building.facts("Slab", ""),
             "IFC class='IfcSlab' IFC GUID='0000000000000000000002' IFC type='Flat 200' IFC material='Felt, Cork' "
             "IFC classification='27.1 Roofs' IFC tag='S-1' IFC predefined type='ROOF' Set.B=3 "
             "DoorLining.LiningDepth=0.12");
    QCOMPARE(building.facts("Beam", "IFC material"), "='S355'");
    QCOMPARE(building.facts("Door", "IFC material"), "='Oak'");
    QCOMPARE(building.warnings, "");
}

void IfcMeaningTest::readsUnits_data() {
    QTest::addColumn<QByteArray>("units");
    QTest::addColumn<QByteArray>("halfTurn");
    QTest::addColumn<double>("metres");
    const auto converted = [](const QByteArray& factor, const QByteArray& base) {
        return "<ConversionBasedUnit($,.LENGTHUNIT.,'x',<MeasureWithUnit(IFCRATIOMEASURE(" + factor + ")," + base +
               ")>)>";
    };
    const QByteArray radians = "3.14159265";
    QTest::newRow("mm") << IfcText::millimetres << radians << 0.001;
    QTest::newRow("feet, by inches") << converted("12.", converted("25.4", IfcText::millimetres)) << radians << 0.3048;
    QTest::newRow("short degrees") << IfcText::metres + ',' + QByteArray(IfcText::degrees).replace("32925199433", "")
                                   << QByteArray("180.") << 1.0;
    QTest::newRow("unstated degrees") << IfcText::metres << QByteArray("180.") << 1.0;
}

void IfcMeaningTest::readsUnits() {
    QFETCH(QByteArray, units);
    QFETCH(QByteArray, halfTurn);
    QFETCH(double, metres);
    IfcText ifc(units, "IFC2X2_FINAL");
    ifc.element("Column", "It",
                "<ExtrudedAreaSolid(<ArbitraryClosedProfileDef(.AREA.,$,<TrimmedCurve(<Circle(<Axis2Placement2D([0,0],$"
                ")>,10.)>,"
                "(IFCPARAMETERVALUE(0.)),(IFCPARAMETERVALUE(" +
                    halfTurn + ")),.T.,.PARAMETER.)>)>,$,{0,0,1},30.)>");
    const Building building(ifc);
    QVERIFY(glm::distance(building.bounds("It").size(), Vec3(20, 10, 30) * metres) < 1e-5 * metres);
    QCOMPARE(building.warnings, "");
}

void IfcMeaningTest::keepsModelsOfOneProjectInLine() {
    IfcText placed;
    placed.element("Wall", "It", IfcText::block("0,0,0", "1,0.001,1"),
                   IfcText::placed("0.25,0,0", IfcText::placed("512345,5412345.125,0")));
    IfcText baked(IfcText::millimetres);
    baked.element("Wall", "It", IfcText::block("512345250,5412345125,0", "1000,1,1000"));
    baked.add("<MapConversion(<GeometricRepresentationContext($,'Plan',2,1.E-5," + IfcText::at("0,0,0") +
              ",$)>,<ProjectedCRS('EPSG:2056',$,$,$,$,$,$)>,1.,2.,3.,$,$,$)>");
    baked.add("<MapConversion(" + baked.context + ",<ProjectedCRS('EPSG:25832',$,$,$,$,'32N'," + IfcText::metres +
              ")>,400000.5,6000000.,12.,0.6,0.8,$)>");
    for (const IfcText& ifc : {placed, baked}) {
        const Building building(ifc);
        QVERIFY(glm::distance(building.bounds("It").min, Vec3(512345.25, 5412345.125, 0)) < 1e-6);
        QVERIFY(near(building.bounds("It").size().y, 0.001));
        QCOMPARE(building.warnings, "");
    }
    QCOMPARE(Building(baked).facts("Project", "MapConversion."),
             "TargetCRS='EPSG:25832' Eastings=400000.5 Northings=6000000 OrthogonalHeight=12 XAxisAbscissa=0.6 "
             "XAxisOrdinate=0.8 MapZone='32N'");
}

void IfcMeaningTest::placesOnGrids() {
    IfcText ifc;
    const QByteArray a = ifc.add("<GridAxis('A',<Polyline(([0,2],[9,2]))>,.T.)>");
    const QByteArray one = ifc.add("<GridAxis('1',<Polyline(([3,0],[3,9]))>,.T.)>");
    ifc.element("Grid", "Grid", {}, IfcText::placed("100,0,0"), listOf({a}) + ',' + listOf({one}) + ",$");
    ifc.element("Column", "It", cube,
                "<GridPlacement(<VirtualGridIntersection(" + listOf({a, one}) + ",(0.5,1.,7.))>,$)>");
    QVERIFY(glm::distance(Building(ifc).bounds("It").min, Vec3(102, 2.5, 7)) < 1e-9);
}

void IfcMeaningTest::sharesMeshes() {
    IfcText ifc;
    const QByteArray map =
        ifc.add("<RepresentationMap($," + ifc.representation(IfcText::block("0,0,0", "1,2,3")) + ")>");
    ifc.element("Furniture", "A", mapped(map, "5,0,0"));
    ifc.element("Furniture", "B",
                mapped("<RepresentationMap($," + ifc.representation(mapped(map, "0,5,0")) + ")>", "0,0,5"));
    ifc.element("Furniture", "C", IfcText::block("0,0,0", "1,2,3"), IfcText::placed("7,0,0"));
    const Building building(ifc);
    QCOMPARE(std::size(building.scene.data().meshes), 1U);
    QCOMPARE(building.bounds("A").min, Vec3(5, 0, 0));
    QCOMPARE(building.bounds("B").min, Vec3(0, 5, 5));
    QCOMPARE(building.bounds("C").min, Vec3(7, 0, 0));
}

void IfcMeaningTest::cutsOpenings() {
    IfcText ifc;
    const QByteArray turned = ifc.add(IfcText::placed("500000,7000000,0", "$", "$,{3,4,0}"));
    const QByteArray map =
        ifc.add("<RepresentationMap($," + ifc.representation(IfcText::block("0,0,0", "6,0.25,3")) + ")>");
    const auto open = [&](const QByteArray& host, const QByteArray& at, const QByteArray& sizes) {
        ifc.relate("RelVoidsElement", host,
                   ifc.element("OpeningElement", "Hole", IfcText::block("0,0,0", sizes), IfcText::placed(at, turned)));
    };
    const QByteArray wall = ifc.element("Wall", "Wall", mapped(map), turned);
    open(wall, "1,0,0", "1,0.25,2"); // flush with three faces
    open(wall, "1.5,-1,1", "2,3,1"); // overlaps the first
    ifc.element("Wall", "Twin", mapped(map), turned);
    const QByteArray layered = ifc.element("Wall", "Layered", {}, turned);
    ifc.relate("RelAggregates", layered,
               listOf({ifc.element("BuildingElementPart", "Inner", mapped(map), turned),
                       ifc.element("BuildingElementPart", "Outer", mapped(map, "0,0.25,0"), turned)}));
    open(layered, "1,0,1", "1,0.375,1");

    const Building building(ifc);
    QCOMPARE(building.warnings, "");
    QVERIFY(near(building.volume("Wall"), (18 - 3.5) * 0.25));
    QVERIFY(near(building.volume("Twin"), 4.5));
    QVERIFY(near(building.volume("Inner"), 4.25));
    QVERIFY(near(building.volume("Outer"), 4.375));
}

void IfcMeaningTest::readsAttributesOfElementsAndTypes() {
    IfcText ifc(IfcText::millimetres);
    const auto set = [&](const QByteArray& members) { return ifc.rooted("PropertySet", "'P',$,(" + members + ')'); };
    const auto classify = [&](const QByteArray& what, const QByteArray& system, const QByteArray& code) {
        ifc.relate("RelAssociatesClassification", listOf({what}),
                   "<ClassificationReference($,'" + code + "',$," + system + ",$,$)>");
    };
    const QByteArray door = ifc.element("Door", "Door", cube, "$", "$,2100.,900.,.NOTDEFINED.,$,$");
    const QByteArray type =
        ifc.rooted("DoorType", "'Kind',$,$,(" + set("<PropertySingleValue('Fire',$,IFCLABEL('F30'),$)>") +
                                   "),$,$,$,.GATE.,.NOTDEFINED.,$,$");
    ifc.relate("RelDefinesByType", listOf({door}), type);
    ifc.relate("RelDefinesByProperties", listOf({door}),
               set("<PropertySingleValue('Fire',$,$,$)>,<PropertySingleValue('Gap',$,IFCLENGTHMEASURE(2.),"
                   "<SIUnit(*,.LENGTHUNIT.,.CENTI.,.METRE.)>)>,<PropertySingleValue('Load',$,IFCFORCEMEASURE(3.),"
                   "<SIUnit(*,.FORCEUNIT.,.KILO.,.NEWTON.)>)>"));
    const QByteArray uniformat = ifc.add("<Classification($,$,$,'Uniformat',$,$,$)>");
    classify(door, uniformat, "B2030");
    classify(type, uniformat, "B2000");
    classify(type, ifc.add("<Classification($,$,$,'Omniclass',$,$,$)>"), "23-17");

    const Building building(ifc);
    QCOMPARE(building.warnings, "");
    QCOMPARE(building.facts("Door", "Overall"), "Height=2.1 Width=0.9");
    QCOMPARE(building.facts("Door", "IFC predefined type"), "='GATE'");
    QCOMPARE(building.facts("Door", "IFC classification"), "='B2030, 23-17'");
    QCOMPARE(building.facts("Door", "P."), "Gap=0.02 Load=3000");
    QStringList symbols;
    for (const Property& property : building.scene.properties(building.node("Door"))) {
        symbols << toQString(property.unit);
    }
    QCOMPARE(symbols.join(""), "mmmN");
}

void IfcMeaningTest::ordersStoreysByTheirPlacements() {
    IfcText ifc;
    QByteArrayList storeys;
    for (const auto& [name, height, stated] :
         {std::tuple("Roof", "6", "0."), {"Cellar", "-3", "9."}, {"Hall", "0", "$"}}) {
        storeys << ifc.element("BuildingStorey", name, {}, IfcText::placed(QByteArray("0,0,") + height),
                               QByteArray("$,.ELEMENT.,") + stated);
        ifc.relate("RelContainedInSpatialStructure", listOf({ifc.element("Wall", "Wall", cube)}), storeys.last());
    }
    ifc.relate("RelAggregates", ifc.project, listOf(storeys));
    const Building building(ifc);
    QCOMPARE(building.tree(), "Project+ .Cellar+ ..Wall .Hall+ ..Wall .Roof+ ..Wall");
    QCOMPARE(building.facts("Cellar", levelKey), "=-3");
}

void IfcMeaningTest::showsTheTypesOfALibrary() {
    IfcText ifc;
    const auto map = [](const QByteArray& label, const QByteArray& item) {
        return "<RepresentationMap(<Axis2Placement3D([0,0,0],$,$)>,<ShapeRepresentation($," + label + ",$,(" + item +
               "))>)>";
    };
    const QByteArray set = ifc.rooted("PropertySet", "'Set',$,(<PropertySingleValue('A',$,IFCINTEGER(1),$)>)");
    ifc.rooted("BoilerType", "'B 40',$,$,(" + set + "),(" + map("'Clearance'", IfcText::block("0,0,0", "3,3,3")) + ',' +
                                 map("'Body'", cube) + "),$,$,.STEAM.");
    ifc.rooted("PumpType", "'Shapeless',$,$,$,$,$,$,$");
    const Building library(ifc);
    QCOMPARE(library.tree(), "Project+ .B 40");
    QCOMPARE(library.facts("B 40", "IFC class"), "='IfcBoilerType'");
    QCOMPARE(library.facts("B 40", "IFC predefined type"), "='STEAM'");
    QCOMPARE(library.facts("B 40", "Set."), "A=1");
    QCOMPARE(library.volume("B 40"), 1.0);

    for (const QByteArray shape : {"ProductDefinitionShape", "ProductRepresentation"}) { // AutoCAD writes the second
        IfcText model = ifc;
        model.rooted("Wall", "'Wall',$,$,$,<" + shape + "($,$,(" + model.representation(cube) + "))>,$,$");
        QCOMPARE(Building(model).tree(), "Project+ .Wall");
    }
}

void IfcMeaningTest::countsABodyOnceAndMissesNoItem() {
    IfcText ifc;
    const QByteArray item = ifc.add(cube);
    ifc.element("Wall", "Twice", item + ',' + item + ',' + cube);
    ifc.element("Wall", "Lacking",
                cube + ",<TriangulatedFaceSet(<CartesianPointList3D(((0.,0.,0.)))>,$,$,((1,1,1)),$)>");
    const Building building(ifc);
    QCOMPARE(building.mesh("Twice").indices.size(), 36);
    QVERIFY2(building.warnings.contains("Lacking") && !building.warnings.contains("Twice"),
             qPrintable(building.warnings));
}

void IfcMeaningTest::cutsAndUnitesByTheHundred() {
    constexpr int count = 20;
    IfcText ifc;
    const QByteArray slab = ifc.element("Slab", "Waffle", IfcText::block("0,0,0", "20,20,1"));
    QByteArray plate = ifc.add(IfcText::block("0,0,0", "20,20,1"));
    for (int i = 0; i < count; ++i) {
        const QByteArray at = QByteArray::number(i + 0.25);
        for (const QByteArray& groove :
             {IfcText::block(at + ",0,0", "0.5,20,0.5"), IfcText::block("0," + at + ",0", "20,0.5,0.5")}) {
            ifc.relate("RelVoidsElement", slab, ifc.element("OpeningElement", "", groove));
        }
        for (int j = 0; j < count; ++j) {
            const QByteArray stud = IfcText::block(at + ',' + QByteArray::number(j + 0.25) + ",0.5", "0.5,0.5,1.5");
            plate = ifc.add("<BooleanResult(.UNION.," + plate + ',' + stud + ")>");
        }
    }
    ifc.element("Plate", "Studded", plate);
    const Building building(ifc);
    QCOMPARE(building.warnings, "");
    QCOMPARE_LT(std::abs(building.volume("Waffle") - 250), 1e-3);
    QCOMPARE_LT(std::abs(building.volume("Studded") - 500), 1e-3);
}

QTEST_GUILESS_MAIN(IfcMeaningTest)
#include "ifc_meaning_test.moc"
