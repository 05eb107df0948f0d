#pragma once

#include "tests/support/ifc_text.h"
#include "tests/support/random.h"

namespace lariat::test {

/// A building in millimetres with all that tends to get lost or to leak: shared sets, values and lists, things that
/// point backward, and doors that are placed by their openings. Whatever is an element's alone has its tag in it.
class IfcHouse {
public:
    explicit IfcHouse(Random& random) : random_(random) {
        const QByteArray ground =
            ifc.add(IfcText::placed(random.chance(0.3) ? "512000000,5403000000,0" : "0,0,0", "$", "$,{0.8,0.6,0}"));
        const QByteArray site = element("Site", ground, "$,.ELEMENT.");
        const QByteArray building = ifc.element("Building", "Building", {}, ground, "$,.ELEMENT.");
        ifc.relate("RelAggregates", ifc.project, list({site}));
        ifc.relate("RelAggregates", site, list({building}));
        ifc.add("<MapConversion(" + ifc.context + ",<ProjectedCRS('EPSG:25832',$,$,$,$,$,$)>,1000.,2000.,0.,1.,0.,$)>");
        QByteArrayList storeys;
        for (const QByteArray height : {"0", "3000"}) {
            const QByteArray floor = ifc.add(IfcText::placed("0,0," + height, ground));
            storeys << ifc.element("BuildingStorey", "Level " + height, {}, floor, "$,.ELEMENT.," + height + '.');
            furnish(storeys.back(), floor);
        }
        ifc.relate("RelAggregates", building, list(storeys));
        shareAmongElements();
    }

    IfcText ifc{IfcText::millimetres};
    QByteArrayList tags; ///< such as "T007x", which is also each one's name

private:
    static QByteArray list(const QByteArrayList& members) { return '(' + members.join(',') + ')'; }

    QByteArray somewhereIn(const QByteArray& placement) {
        const QByteArray x = QByteArray::number(random_.below(200) * 100);
        const QByteArray y = QByteArray::number(random_.below(200) * 100);
        return ifc.add(IfcText::placed(x + ',' + y + ",0", placement, random_.chance(0.5) ? "$,{0,1,0}" : "$,$"));
    }

    QByteArray element(const QByteArray& type, const QByteArray& placement, const QByteArray& rest = "$,$",
                       const QByteArray& sizes = "4000,200,2500") {
        const QByteArray tag = 'T' + QByteArray::number(tags.size()).rightJustified(3, '0') + 'x';
        tags << tag;
        const QByteArray item = ifc.add(IfcText::block("0,0,0", sizes));
        ifc.add("<StyledItem(" + item + ",(<SurfaceStyle('Paint " + tag +
                "',.BOTH.,(<SurfaceStyleShading(<ColourRgb($,0.5,0.2,0.1)>,0.)>))>),$)>");
        shapes_ << ifc.representation(item);
        QByteArray made = ifc.rooted(type, '\'' + tag + "',$,$," + placement + ",<ProductDefinitionShape($,$,(" +
                                               shapes_.back() + "))>," + rest);
        ifc.relate("RelDefinesByProperties", list({made}),
                   ifc.rooted("PropertySet", "'Own',$,(<PropertySingleValue('Secret',$,IFCIDENTIFIER('Secret " + tag +
                                                 "'),$)>," + shared_ + ')'));
        return made;
    }

    void furnish(const QByteArray& storey, const QByteArray& floor) {
        QByteArrayList contents;
        for (int i = 0; i < 4; ++i) {
            const QByteArray place = somewhereIn(floor);
            contents << walls_.emplaceBack(element("Wall", place));
            if (i > 0) {
                ifc.rooted("RelConnectsElements", "$,$,$," + walls_[walls_.size() - 2] + ',' + walls_.back());
            }
            const QByteArray hole = ifc.add(IfcText::placed("1000,-100,0", place));
            const QByteArray opening =
                ifc.element("OpeningElement", "Hole in " + tags.back(), IfcText::block("0,0,0", "900,400,2000"), hole);
            ifc.relate("RelVoidsElement", walls_.back(), opening);
            doors_ << element("Door", ifc.add(IfcText::placed("0,150,0", hole)), "$,2000.,900.", "900,50,2000");
            ifc.relate("RelFillsElement", opening, doors_.back());
            if (i % 2 == 0) { // the others are in their storey only by way of their walls
                contents << doors_.back();
            }
        }
        const QByteArray roomPlace = somewhereIn(floor);
        const QByteArray room = element("Space", roomPlace, "$,.ELEMENT.", "5000,5000,2500");
        ifc.relate("RelAggregates", storey, list({room}));
        ifc.relate("RelContainedInSpatialStructure",
                   list({element("Furniture", somewhereIn(roomPlace), "$,$", "500,500,900")}), room);

        const QByteArray stairPlace = somewhereIn(floor);
        contents << ifc.element("Stair", "Stair", {}, stairPlace);
        ifc.relate("RelAggregates", contents.back(),
                   list({element("StairFlight", stairPlace), element("Railing", somewhereIn(stairPlace))}));

        const QByteArray pipePlace = somewhereIn(floor);
        contents << pipes_.emplaceBack(element("PipeSegment", pipePlace, "$,$", "100,100,2000"));
        ifc.relate("RelNests", pipes_.back(),
                   list({ifc.element("DistributionPort", "Port of " + tags.back(), {}, somewhereIn(pipePlace))}));
        contents << ifc.element("Annotation", "A note", {}, somewhereIn(floor), "$");
        ifc.relate("RelContainedInSpatialStructure", list(contents), storey);
    }

    void shareAmongElements() {
        ifc.add("<PresentationLayerAssignment('All',$," + list(shapes_) + ",$)>");
        ifc.rooted("RelAssignsToGroup", "$,$," + list(pipes_) + ",$," + ifc.rooted("System", "'Water',$,$"));
        ifc.relate("RelAssociatesMaterial", list(walls_), ifc.add("<Material('Brick',$,$)>"));
        ifc.relate("RelDefinesByProperties", list(walls_),
                   ifc.rooted("ElementQuantity", "'Qto',$,$,(<QuantityLength('Length',$,$,4000.,$)>)"));
        ifc.relate("RelDefinesByProperties", list(walls_ + pipes_),
                   ifc.rooted("PropertySet",
                              "'Common',$,(<PropertySingleValue('Outside',$,IFCBOOLEAN(.T.),$)>,"
                              "<PropertyBoundedValue('Gap',$,IFCLENGTHMEASURE(20.),IFCLENGTHMEASURE(5.),$,$)>)"));
        const QByteArray typeSet = ifc.rooted(
            "PropertySet", "'Pset_DoorCommon',$,(<PropertySingleValue('FireRating',$,IFCLABEL('EI 30'),$)>)");
        ifc.relate("RelDefinesByType", list(doors_),
                   ifc.rooted("DoorType", "'Plain door',$,$,(" + typeSet + "),$,$,$,.DOOR."));
        ifc.rooted("WindowType", "'Unused type',$,$,$,$,$,$,.WINDOW.");
    }

    Random& random_;
    QByteArray shared_ = ifc.add("<PropertySingleValue('Width',$,IFCPOSITIVELENGTHMEASURE(200.),$)>");
    QByteArrayList shapes_;
    QByteArrayList walls_;
    QByteArrayList doors_;
    QByteArrayList pipes_;
};

} // namespace lariat::test
