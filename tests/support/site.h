#pragma once

#include "tests/support/ifc_text.h"

namespace lariat::test {

/// Cubes of 1 m as IFC, each written "NAME@X,Y,Z", with spaces between. The name gives the GUID.
inline IfcText ifcCubes(const QByteArray& cubes, bool inMillimetres = false, const QByteArray& schema = "IFC4") {
    IfcText ifc(inMillimetres ? IfcText::millimetres : IfcText::metres, schema);
    for (const QByteArray& cube : cubes.split(' ')) {
        const QByteArrayList parts = cube.split('@');
        const QByteArray body = ifc.representation(IfcText::block("0,0,0", inMillimetres ? "1000,1000,1000" : "1,1,1"));
        ifc.add("<Column('" + parts[0].rightJustified(22, '1') + "',$,'" + parts[0] + "',$,$," +
                IfcText::placed(parts[1]) + ",<ProductDefinitionShape($,$,(" + body + "))>,$,$)>");
    }
    return ifc;
}

/// `numbers` are the eastings, northings, height, the two of the X axis, and the scale.
inline QByteArray onMap(IfcText ifc, const QByteArray& numbers, const QByteArray& system = "EPSG:25832",
                        const QByteArray& unit = IfcText::metres) {
    ifc.add("<MapConversion(" + ifc.context + ",<ProjectedCRS('" + system + "',$,$,$,$,$," + unit + ")>," + numbers +
            ")>");
    return ifc.text();
}

} // namespace lariat::test
