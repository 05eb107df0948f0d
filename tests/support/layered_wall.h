#pragma once

#include "tests/support/ifc_text.h"

namespace lariat::test {

/// Adds "Layered", a wall of 4 by 0.3 by 3 m at the origin, which the layers "Brick" and "Block" fill. They are 0.1 and
/// 0.15 m thick, with air between. The wall has the properties Fire and Cost, and the quantity Face.
inline QByteArray addLayeredWall(IfcText& ifc) {
    const auto element = [&](const char* type, const char* name, const char* corner, const char* size) {
        return ifc.element(type, name, IfcText::block(corner, size));
    };
    QByteArray wall = element("Wall", "Layered", "0,0,0", "4,0.3,3");
    const QByteArray brick = element("BuildingElementPart", "Brick", "0,0,0", "4,0.1,3");
    ifc.relate("RelAggregates", wall,
               '(' + brick + ',' + element("BuildingElementPart", "Block", "0,0.15,0", "4,0.15,3") + ')');
    ifc.relate("RelDefinesByProperties", '(' + wall + ')',
               ifc.rooted("PropertySet", "'Wall',$,(<PropertySingleValue('Fire',$,IFCLABEL('R90'),$)>,"
                                         "<PropertySingleValue('Cost',$,IFCREAL(100.),$)>)"));
    ifc.relate("RelDefinesByProperties", '(' + wall + ')',
               ifc.rooted("ElementQuantity", "'Q',$,$,(<QuantityArea('Face',$,$,12.,$)>)"));
    return wall;
}

} // namespace lariat::test
