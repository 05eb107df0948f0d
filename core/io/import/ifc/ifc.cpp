#include "core/io/import/readers.h"

#include "core/io/import/archive.h"
#include "core/io/import/ifc/alignments/layout.h"
#include "core/io/import/ifc/model/georeference.h"
#include "core/io/import/ifc/model/tree.h"
#include "core/io/import/ifc/shapes/bodies.h"
#include "core/io/import/ifc/styles.h"
#include "core/scene/ifc_classes.h"

#include <algorithm>

namespace lariat::ifc {
namespace {

constexpr double plannedShare = 0.3; ///< of the progress, once the recipes are known
constexpr double meshedShare = 0.9;

void requireIfc(const part21::File& file, Warnings& warnings) {
    const QString schema = toQString(file.schema()).trimmed().toUpper().left(60);
    if (!schema.isEmpty() && !schema.startsWith("IFC")) {
        throw Error(Text::tr("Its schema, %1, is not IFC.").arg(schema));
    }
    if (!schema.startsWith("IFC2X") && !schema.startsWith("IFC4")) {
        warnings.add(Text::tr("Its schema, “%1”, is not known, and was read as IFC2X3 and IFC4 are.").arg(schema));
    }
    warnings.addCount(Text::tr("Entities have the number of an earlier one, which references then lead to: %1."),
                      file.repeatedIds());
}

/// Turns the products of a file into meshes: plans them on one thread, and makes them on all.
class ModelReader {
public:
    ModelReader(const part21::File& file, const Source& source, SceneBuilder& scene)
        : file_(file), source_(source), scene_(scene), units_(unitsOf(file, faults_, source.warnings)),
          styles_(file, source, faults_), relations_(file, faults_), placements_(file) {
        for (const Entity& entity : productsOf(file)) {
            products_.push_back({entity});
        }
    }

    void read() {
        for (std::size_t i = 0; i < products_.size(); ++i) {
            report(part21::File::indexingShare, plannedShare,
                   static_cast<double>(i) / static_cast<double>(products_.size()));
            try {
                plan(products_[i]);
            } catch (const Error& error) {
                blame(products_[i], leftOut(error));
            }
        }
        findLevels();
        makeMeshes(recipes_, units_, styles_, source_.options.quality,
                   [&](double done) { report(plannedShare, meshedShare, done); });
        dress();
        if (std::ranges::all_of(products_, [](const Product& product) { return product.mesh == none; })) {
            faults_.report(source_.warnings);
            throw noGeometry();
        }
        scene_.setUnit(units_.length);
        scene_.setUp(UpAxis::Z);
        faults_.attempt([&] { scene_.setMap(mapConversionOf(file_, relations_, units_, source_.warnings)); });
        Descriptions descriptions(file_, units_, relations_, scene_.properties(), faults_);
        addTree(products_, relations_, descriptions, scene_, source_.warnings);
        faults_.report(source_.warnings);
    }

private:
    struct Order {
        Product* product;
        std::size_t recipe;
        Style style;
    };

    void report(double from, double to, double done) const { source_.progress.report(std::lerp(from, to, done)); }

    void blame(const Product& product, const QString& fault) {
        faults_.addElement(fault, QString("“%1” %2").arg(toQString(nameOf(product.entity)).left(60),
                                                         toQString(product.entity[IfcRoot::GlobalId].text()).left(22)));
    }

    [[nodiscard]] bool isElement(const Entity& product) const {
        static constexpr std::array others{"IFCANNOTATION",          "IFCGRID",    "IFCOPENINGELEMENT",
                                           "IFCOPENINGSTANDARDCASE", "IFCPROJECT", "IFCVOIDINGFEATURE"};
        return std::ranges::find(others, product.type()) == others.end() &&
               !product.type().starts_with("IFCALIGNMENT") && !relations_[product].voided;
    }

    /// A storey's level is that of its placement. Some programs put them all in one place, and state elevations.
    void findLevels() {
        std::vector<Product*> storeys;
        for (Product& product : products_) {
            if (product.entity.is("IFCBUILDINGSTOREY")) {
                ShapeContext shaping(units_, styles_);
                faults_.attempt([&] {
                    product.level =
                        placements_.world(product.entity[IfcProduct::ObjectPlacement], shaping).translation.z;
                    storeys.push_back(&product);
                });
            }
        }
        const auto isElsewhere = [&](const Product* storey) {
            return storey->level != (storeys.size() > 1 ? storeys.front()->level : 0);
        };
        if (std::ranges::none_of(storeys, isElsewhere)) {
            for (Product* storey : storeys) {
                faults_.attempt([&] { *storey->level += storey->entity[IfcBuildingStorey::Elevation].numberOr(0); });
            }
        }
    }

    /// An alignment is shown as its line.
    void addAlignment(Product& product) {
        ShapeContext shaping(units_, styles_, source_.options.quality);
        if (const std::optional<Route> route = routeOfAlignment(product.entity, relations_, shaping)) {
            MeshBuilder line;
            std::vector<std::uint32_t> corners;
            for (const Vec3& point : route->traced(shaping).points) {
                corners.push_back(line.addVertex(point));
            }
            Material look;
            look.name = "Alignment";
            look.colour = {0.9F, 0.25F, 0.1F, 1};
            line.addPolyline(corners, scene_.addMaterial(look));
            product.frame = placements_.world(product.entity[IfcProduct::ObjectPlacement], shaping);
            product.mesh = scene_.addMesh(std::move(line));
        }
    }

    void plan(Product& product) {
        if (product.entity.is("IFCALIGNMENT")) {
            addAlignment(product);
            return;
        }
        ShapeContext shaping(units_, styles_);
        Recipe recipe{isElement(product.entity) ? bodyOf(product.entity, placements_, shaping) : Body(), {}};
        if (recipe.body.itemLists.empty()) {
            return;
        }
        product.frame = recipe.body.frame;
        const Affine intoBody = product.frame.inverse().value_or(Affine());
        for (const Entity& entity : relations_.openingsOf(product.entity)) {
            try {
                Body opening = bodyOf(entity, placements_, shaping);
                opening.frame = intoBody * opening.frame;
                recipe.openings.push_back(std::move(opening));
            } catch (const Error& error) {
                blame(product, leftUncut(error));
            }
        }

        const Style inherited = recipe.body.style == noStyle
                                    ? styles_.ofMaterials(relations_.materialsOf(product.entity))
                                    : recipe.body.style;
        recipe.texture = styles_.textureTransformOf(inherited) ? inherited : noStyle;
        std::size_t number = recipes_.size();
        if (recipe.openings.empty()) {
            std::vector<std::uint32_t> items{recipe.texture};
            for (const Value& list : recipe.body.itemLists) {
                for (const Value& item : list) {
                    items.push_back(item.target() ? item.target()->index() : none);
                }
            }
            number = recipeOfItems_.try_emplace(std::move(items), number).first->second;
        }
        orders_.push_back({&product, number, recipe.body.style});
        if (number == recipes_.size()) {
            recipes_.push_back(std::move(recipe));
        }
    }

    void dress() {
        MeshMaterials looks(styles_, relations_, scene_);
        for (const auto& [product, number, style] : orders_) {
            const Recipe& recipe = recipes_[number];
            for (const QString& fault : recipe.faults) {
                blame(*product, fault);
            }
            if (recipe.mesh.mesh.geometry) {
                product->body = {recipe.mesh.mesh.geometry.get(),
                                 product->frame * Affine::translate(recipe.mesh.origin)};
                product->mesh = looks.dress(recipe.mesh, style, product->entity);
            }
        }
    }

    const part21::File& file_;
    const Source& source_;
    SceneBuilder& scene_;
    Faults faults_;
    Units units_;
    Styles styles_;
    Relations relations_;
    Placements placements_;
    std::vector<Product> products_;
    std::vector<Recipe> recipes_;
    std::map<std::vector<std::uint32_t>, std::size_t> recipeOfItems_;
    std::vector<Order> orders_;
};

} // namespace
} // namespace lariat::ifc

namespace lariat {

void readIfc(const Source& source, SceneBuilder& scene) {
    const part21::File file(source.decode(unpackedModel(source.bytes, {"ifc"}, source.warnings)), source.progress);
    ifc::requireIfc(file, source.warnings);
    ifc::ModelReader(file, source, scene).read();
}

} // namespace lariat
