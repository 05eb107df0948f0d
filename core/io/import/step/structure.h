#pragma once

#include "core/io/import/step/bodies.h"

namespace lariat::step {

/// The references of a file's product structure, followed backward. Damaged ones are passed over.
class Links {
public:
    /// For each entity, some others, in the file's order.
    class Table {
    public:
        void add(const std::optional<Entity>& from, const std::optional<Entity>& to) {
            if (from && to) {
                rows_[from->index()].push_back(*to);
            }
        }
        std::span<const Entity> operator[](const Entity& from) const {
            const auto found = rows_.find(from.index());
            return found == rows_.end() ? std::span<const Entity>() : found->second;
        }

    private:
        std::unordered_map<std::uint32_t, std::vector<Entity>> rows_;
    };

    explicit Links(const File& file);

    /// Whether a product definition stands for a managed document, and so for no part.
    [[nodiscard]] bool isDocument(const Entity& definition) const;
    /// The name of the file that holds a product's shape, or nothing.
    [[nodiscard]] QString externalFileOf(const Entity& definition) const;

    Table shapes;    ///< the representations of a product definition, or of a usage of one
    Table owners;    ///< the other way, and also the usage that a relationship places
    Table aspects;   ///< the representations of a product definition's shape aspects
    Table materials; ///< the representations of a product definition's material properties
    Table
        attributes; ///< what ties the attributes that users defined for a product definition or a usage to their values
    Table twins;    ///< the representations that share a representation's space
    Table placings; ///< the relationship that places a usage
    Table insertions; ///< the relationships that place a representation in this one, and belong to no usage

private:
    void readShapes(const File& file);
    void readRelationships(const File& file);
    void readDocuments(const File& file);

    Table documents_;   ///< of a product definition or its version
    Table equivalents_; ///< a managed document and the version of the product that stands for it, both ways
    Table locations_;   ///< of a document
};

/// The two representations of a relationship, and its transformation if it has one.
struct Relationship {
    explicit Relationship(const Entity& entity);

    std::optional<Entity> first;
    std::optional<Entity> second;
    std::optional<Entity> transformation;
};

/// What one file added to a model.
struct Structure {
    std::vector<std::uint32_t> roots;
    std::vector<std::pair<std::uint32_t, QString>> externals; ///< products whose shapes are in other files
    double unit = 1;                                          ///< of the first root, in millimetres
};

/// Adds the products, occurrences and bodies of the last of `reading.files`, in linear time. `scene` takes the
/// materials.
[[nodiscard]] Structure readStructure(Reading& reading, SceneBuilder& scene, Warnings& warnings);

/// Adds those of the first of `reading.files`, and of all the files that it refers to. The bodies have no facets yet.
void readAssembly(Reading& reading, const Source& source, SceneBuilder& scene);

} // namespace lariat::step
