// What points backward in IFC: the relations, and the resources that name what they describe.

#include "core/io/export/ifc/source.h"

namespace lariat::ifc {
namespace {

/// Places of attributes.
struct Anchors {
    std::vector<std::size_t> needed;
    std::vector<std::size_t> optional{};
};

// clang-format off
/// By the start of a type; the first row that fits counts. A relation that needs only its objects brings along what it
/// gives them, such as a type or a system. Any other is kept only between things that are.
const std::vector<std::pair<std::string_view, Anchors>> anchorsOfTypes{
    {"IFCRELDEFINESBYOBJECT", {{4, 5}}},
    {"IFCRELDEFINES", {{4}}},
    {"IFCRELOVERRIDES", {{4}}},
    {"IFCRELASSOCIATES", {{4}}},
    {"IFCRELASSIGNSTOGROUP", {{4}}},
    {"IFCRELASSIGNS", {{4, 6}}},
    {"IFCRELOCCUPIESSPACES", {{4, 6}}},
    {"IFCRELSCHEDULESCOSTITEMS", {{4, 6}}},
    {"IFCRELCONNECTSELEMENTS", {{5, 6}}},
    {"IFCRELCONNECTSPATHELEMENTS", {{5, 6}}},
    {"IFCRELCONNECTSWITHREALIZINGELEMENTS", {{5, 6}, {7}}},
    {"IFCRELCONNECTSPORTS", {{4, 5}, {6}}},
    {"IFCRELSPACEBOUNDARY", {{4, 5}, {9, 10}}},
    {"IFCRELINTERFERESELEMENTS", {{4, 5}, {9}}},
    {"IFCRELINTERACTIONREQUIREMENTS", {{7, 8}, {6}}},
    {"IFCRELAXATION", {}},
    {"IFCREL", {{4, 5}}},

    {"IFCSTYLEDITEM", {{0}}},
    {"IFCPRESENTATIONLAYER", {{2}}},
    {"IFCINDEXEDCOLOURMAP", {{0}}},
    {"IFCINDEXEDTRIANGLETEXTUREMAP", {{1}}},
    {"IFCINDEXEDPOLYGONALTEXTUREMAP", {{1}}},
    {"IFCTEXTUREMAP", {{2}}},
    {"IFCTEXTURECOORDINATEGENERATOR", {{0}}},
    {"IFCSHAPEASPECT", {{4}}},
    {"IFCMAPCONVERSION", {{0}}},
    {"IFCRIGIDOPERATION", {{0}}},
    {"IFCWELLKNOWNTEXT", {{1}}},
    {"IFCGEOMETRICREPRESENTATIONSUBCONTEXT", {{6}}},

    {"IFCMATERIALDEFINITIONREPRESENTATION", {{3}}},
    {"IFCMATERIALPROPERTIES", {{3}}},
    {"IFCPROFILEPROPERTIES", {{3}}},
    {"IFCMATERIALCLASSIFICATIONRELATIONSHIP", {{1}}},
    {"IFCMATERIALRELATIONSHIP", {{2, 3}}},
    {"IFCEXTERNALREFERENCERELATIONSHIP", {{3}}},
    {"IFCRESOURCEAPPROVALRELATIONSHIP", {{2}}},
    {"IFCRESOURCECONSTRAINTRELATIONSHIP", {{3}}},
    {"IFCPROPERTYCONSTRAINTRELATIONSHIP", {{1}}},
    {"IFCDOCUMENTINFORMATIONRELATIONSHIP", {}},
    {"IFCDOCUMENTINFORMATION", {{3}}}, // IFC2X3 lists its references here
    {"IFCLIBRARYINFORMATION", {{4}}},
};
// clang-format on

Anchors anchorsOf(std::string_view type) {
    const auto row =
        std::ranges::find_if(anchorsOfTypes, [&](const auto& each) { return type.starts_with(each.first); });
    if (row != anchorsOfTypes.end()) {
        return row->second;
    }
    // IFC2X3 has a class for each kind of a material's properties.
    const bool ofMaterial = type.ends_with("MATERIALPROPERTIES") || type == "IFCFUELPROPERTIES" ||
                            type == "IFCWATERPROPERTIES" || type == "IFCPRODUCTSOFCOMBUSTIONPROPERTIES";
    return ofMaterial ? Anchors{{0}} : Anchors();
}

/// A system brings along the one that it is a part of.
bool aggregatesSystems(const IfcSource& source, const Entity& relation) {
    const std::optional<Entity> whole =
        relation.is("IFCRELAGGREGATES") ? relation[IfcRelAggregates::RelatingObject].target() : std::nullopt;
    return whole && !source.isProduct(*whole);
}

} // namespace

void tieStatements(IfcSource& source) {
    for (const Entity& product : source.products) {
        source.graph.guard(product);
    }
    for (const std::string& type : source.file.types()) {
        const Anchors anchors = anchorsOf(type);
        if (!anchors.needed.empty()) {
            for (const Entity& dependent : source.file.all(type)) {
                const Value attributes = dependent.attributes();
                for (const std::size_t place :
                     std::span(anchors.needed).subspan(aggregatesSystems(source, dependent) ? 1 : 0)) {
                    source.graph.tie(dependent, attributes[place]);
                }
                for (const std::size_t place : anchors.optional) {
                    source.graph.mention(dependent, attributes[place]);
                }
            }
        }
    }
}

} // namespace lariat::ifc
