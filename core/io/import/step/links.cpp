#include "core/io/import/step/structure.h"

namespace lariat::step {
namespace {

/// What a product definition shape, or another property definition, is of.
std::optional<Entity> subjectOf(const Value& property) {
    const std::optional<Entity> entity = property.target();
    return entity ? attributesAs(*entity, "PROPERTY_DEFINITION")[schema::PropertyDefinition::Definition].target()
                  : std::nullopt;
}

} // namespace

Relationship::Relationship(const Entity& entity) {
    using enum schema::RepresentationRelationship;
    const Value attributes = attributesAs(entity, "REPRESENTATION_RELATIONSHIP");
    first = attributes[Rep1].target();
    second = attributes[Rep2].target();
    transformation =
        (attributes[TransformationOperator]
             ? attributes[TransformationOperator]
             : entity.part(
                   "REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION")[schema::OwnRelationship::TransformationOperator])
            .target();
}

Links::Links(const File& file) {
    readShapes(file);
    readRelationships(file);
    readDocuments(file);
}

void Links::readShapes(const File& file) {
    using enum schema::ShapeDefinitionRepresentation;
    for (const Entity& link : file.all("SHAPE_DEFINITION_REPRESENTATION")) {
        const std::optional<Entity> subject = subjectOf(link[Definition]);
        if (subject && subject->is("SHAPE_ASPECT")) {
            aspects.add(subjectOf((*subject)[schema::PropertyDefinition::Definition]),
                        link[UsedRepresentation].target());
        } else {
            shapes.add(subject, link[UsedRepresentation].target());
            owners.add(link[UsedRepresentation].target(), subject);
        }
    }
    for (const Entity& link : file.all("PROPERTY_DEFINITION_REPRESENTATION")) {
        const std::optional<Entity> property = link[Definition].target();
        if (property && lowered((*property)[schema::PropertyDefinition::Description].text()) == userAttribute) {
            attributes.add(subjectOf(link[Definition]), link);
        } else if (property && (*property)[schema::PropertyDefinition::Name].text() == "material property") {
            materials.add(subjectOf(link[Definition]), link[UsedRepresentation].target());
        }
    }
    for (const Entity& link : file.all("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION")) {
        using enum schema::ContextDependentShapeRepresentation;
        placings.add(subjectOf(link[RepresentedProductRelation]), link[RepresentationRelation].target());
        owners.add(link[RepresentationRelation].target(), subjectOf(link[RepresentedProductRelation]));
    }
}

void Links::readRelationships(const File& file) {
    for (const Entity& entity : file.allOf({"SHAPE_REPRESENTATION_RELATIONSHIP", ""})) {
        if (!owners[entity].empty() || (entity.type().empty() && !entity.part("SHAPE_REPRESENTATION_RELATIONSHIP"))) {
            continue;
        }
        const Relationship relationship(entity);
        if (relationship.transformation) {
            insertions.add(relationship.second, entity);
        } else {
            twins.add(relationship.first, relationship.second);
            twins.add(relationship.second, relationship.first);
        }
    }
}

void Links::readDocuments(const File& file) {
    for (const Entity& reference : file.allOf({"APPLIED_DOCUMENT_REFERENCE", "CC_DESIGN_SPECIFICATION_REFERENCE"})) {
        using enum schema::AppliedDocumentReference;
        for (const Value& item : reference[Items]) {
            documents_.add(item.target(), reference[AssignedDocument].target());
        }
    }
    for (const Entity& definition : file.all("PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS")) {
        for (const Value& document : definition[schema::ProductDefinition::DocumentationIds]) {
            documents_.add(definition, document.target());
            documents_.add(definition[schema::ProductDefinition::Formation].target(), document.target());
        }
    }
    for (const Entity& equivalence : file.all("DOCUMENT_PRODUCT_EQUIVALENCE")) {
        using enum schema::DocumentProductEquivalence;
        equivalents_.add(equivalence[RelatingDocument].target(), equivalence[RelatedProduct].target());
        equivalents_.add(equivalence[RelatedProduct].target(), equivalence[RelatingDocument].target());
    }
    for (const Entity& assignment : file.all("APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT")) {
        for (const Value& document : assignment[schema::AppliedExternalIdentificationAssignment::Items]) {
            locations_.add(document.target(), assignment);
        }
    }
}

bool Links::isDocument(const Entity& definition) const {
    const std::optional<Entity> version = definition[schema::ProductDefinition::Formation].target();
    return version && !equivalents_[*version].empty();
}

QString Links::externalFileOf(const Entity& definition) const {
    std::vector<Entity> documents;
    for (const Entity& document : documents_[definition]) {
        for (const Entity& version : equivalents_[document]) {
            std::ranges::copy(documents_[version], std::back_inserter(documents));
        }
        documents.push_back(document);
    }
    QString other;
    for (const Entity& document : documents) {
        QStringList names;
        for (const Entity& location : locations_[document]) {
            using enum schema::AppliedExternalIdentificationAssignment;
            // The source is the file's folder, or with some programs the file itself.
            const std::optional<Entity> source = location[Source].target();
            const QString folder =
                source ? QString::fromStdString((*source)[schema::ExternalSource::SourceId].text()).trimmed()
                       : QString();
            const QString name = QString::fromStdString(location[AssignedId].text());
            names << (folder.isEmpty() || folder.endsWith(name) ? name : folder + '/' + name) << folder;
        }
        names << QString::fromStdString(document[schema::Document::Id].text())
              << QString::fromStdString(document[schema::Document::Name].text());
        for (const QString& name : names) {
            if (isStepName(name)) {
                return name;
            }
        }
        other = document.is("DOCUMENT_FILE") ? names.front() : other;
    }
    return other;
}

} // namespace lariat::step
