#include "core/io/import/step/links.h"

namespace lariat::step {
namespace {

/// What a product definition shape, or another property definition, is of.
std::optional<Entity> subjectOf(const Value& property) {
    const std::optional<Entity> entity = property.target();
    return entity ? attributesAs(*entity, "PROPERTY_DEFINITION")[2].target() : std::nullopt;
}

} // namespace

Relationship::Relationship(const Entity& entity) {
    const Value attributes = attributesAs(entity, "REPRESENTATION_RELATIONSHIP");
    first = attributes[2].target();
    second = attributes[3].target();
    transformation =
        (attributes[4] ? attributes[4] : entity.part("REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION")[0]).target();
}

Links::Links(const File& file) {
    readShapes(file);
    readRelationships(file);
    readDocuments(file);
}

void Links::readShapes(const File& file) {
    for (const Entity& link : file.all("SHAPE_DEFINITION_REPRESENTATION")) {
        const std::optional<Entity> subject = subjectOf(link[0]);
        if (subject && subject->is("SHAPE_ASPECT")) {
            aspects.add(subjectOf((*subject)[2]), link[1].target());
        } else {
            shapes.add(subject, link[1].target());
            owners.add(link[1].target(), subject);
        }
    }
    for (const Entity& link : file.all("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION")) {
        placings.add(subjectOf(link[1]), link[0].target());
        owners.add(link[0].target(), subjectOf(link[1]));
    }
}

void Links::readRelationships(const File& file) {
    for (const Entity& entity : allOf(file, {"SHAPE_REPRESENTATION_RELATIONSHIP", ""})) {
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
    for (const Entity& reference : allOf(file, {"APPLIED_DOCUMENT_REFERENCE", "CC_DESIGN_SPECIFICATION_REFERENCE"})) {
        for (const Value& item : reference[2]) {
            documents_.add(item.target(), reference[0].target());
        }
    }
    for (const Entity& definition : file.all("PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS")) {
        for (const Value& document : definition[4]) {
            documents_.add(definition, document.target());
            documents_.add(definition[2].target(), document.target());
        }
    }
    for (const Entity& equivalence : file.all("DOCUMENT_PRODUCT_EQUIVALENCE")) {
        equivalents_.add(equivalence[2].target(), equivalence[3].target());
        equivalents_.add(equivalence[3].target(), equivalence[2].target());
    }
    for (const Entity& assignment : file.all("APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT")) {
        for (const Value& document : assignment[3]) {
            locations_.add(document.target(), assignment);
        }
    }
}

bool Links::isDocument(const Entity& definition) const {
    const std::optional<Entity> version = definition[2].target();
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
            // The source is the file's folder, or with some programs the file itself.
            const std::optional<Entity> source = location[2].target();
            const QString folder = source ? QString::fromStdString((*source)[0].text()).trimmed() : QString();
            const QString name = QString::fromStdString(location[0].text());
            names << (folder.isEmpty() || folder.endsWith(name) ? name : folder + '/' + name) << folder;
        }
        names << QString::fromStdString(document[0].text()) << QString::fromStdString(document[1].text());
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
