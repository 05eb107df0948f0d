#include "tests/bench/plant.h"

#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

namespace lariat::bench {
namespace {

constexpr std::array kinds{"Pipe", "Bend", "Ring", "Tank", "Beam"};
constexpr int cellObjects = 100;
constexpr double cellSize = 20;

int columnsOf(int objects) {
    return static_cast<int>(std::ceil(std::sqrt(1.0 * objects / cellObjects)));
}

MeshData shapeOf(int kind, double size) {
    switch (kind) {
    case 0:
        return test::pipeMesh(0.08 * size, 5 * size);
    case 1:
        return test::ringMesh(1.2 * size, 0.1, 12, 10, std::numbers::pi / 2);
    case 2:
        return test::ringMesh(0.9 * size, 0.07);
    case 3:
        return test::ballMesh(0.5 * size);
    default:
        return test::boxMesh({0.15, 0.25, 4 * size});
    }
}

/// About an axis that is equally likely to point anywhere.
Mat3 randomTurn(test::Random& random) {
    const double z = random.between(-1, 1);
    const double around = random.between(0, 2 * std::numbers::pi);
    const Vec3 axis(Vec2(std::cos(around), std::sin(around)) * std::sqrt(1 - z * z), z);
    return rotationAbout(axis, random.between(0, 2 * std::numbers::pi));
}

} // namespace

SceneData makePlant(const PlantRecipe& recipe) {
    const std::array<glm::vec3, 5> colours{
        {{0.55, 0.6, 0.65}, {0.2, 0.45, 0.7}, {0.75, 0.7, 0.3}, {0.3, 0.6, 0.4}, {0.6, 0.3, 0.25}}};
    test::Random random(1);
    SceneData scene;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        Material material;
        material.name = kinds[kind];
        material.colour = {colours[kind], 1};
        scene.add(std::move(material));
    }
    const int meshes = std::min(recipe.meshes, recipe.objects);
    for (int mesh = 0; mesh < meshes; ++mesh) {
        scene.add(Mesh{kinds[mesh % 5] + (" type " + std::to_string(mesh)),
                       makeGeometry(shapeOf(mesh % 5, random.between(0.5, 1.5))),
                       {static_cast<MaterialId>(mesh % 5)}});
    }

    const int columns = columnsOf(recipe.objects);
    const NodeId plant = scene.add(Node{"Plant"});
    NodeId row = plant;
    NodeId parent = plant;
    for (int i = 0; i < recipe.objects; ++i) {
        const int cell = i / cellObjects;
        const Vec2 place = (Vec2(glm::ivec2(cell % columns, cell / columns)) - (columns - 1) / 2.0) * cellSize;
        if (!recipe.flat && i % (cellObjects * columns) == 0) {
            row = scene.add(Node{"Row " + std::to_string(cell / columns), plant, Affine::translate({0, 0, place.y})});
        }
        if (!recipe.flat && i % cellObjects == 0) {
            parent = scene.add(Node{
                "Cell " + std::to_string(cell), row, {rotationFromEuler({0, 90 * (cell % 4), 0}), {place.x, 0, 0}}});
        }
        const Vec3 inCell = random.point(cellSize / 2) * Vec3(1, 0.5, 1) + Vec3(0, cellSize / 4, 0);
        const Affine local{randomTurn(random), recipe.flat ? inCell + Vec3(place.x, 0, place.y) : inCell};
        scene.add(
            Node{kinds[i % meshes % 5] + (' ' + std::to_string(i)), parent, local, static_cast<MeshId>(i % meshes)});
    }
    return scene;
}

Camera plantCamera(int objects) {
    const double side = columnsOf(objects) * cellSize;
    return {.eye = Vec3(0.3, 0.55, 0.7) * side,
            .target = {0, 0, 0.08 * side},
            .fov = 50,
            .nearDepth = 0.5,
            .farDepth = 3 * side};
}

std::vector<Rectangle> plantMarquees(double share, const Vec2& viewport) {
    test::Random random(2);
    const Vec2 size = glm::round(viewport * share);
    std::vector<Rectangle> marquees(20);
    for (Rectangle& marquee : marquees) {
        const Vec2 from = glm::round((viewport - size) * (0.5 + Vec2(random.point(0.25))));
        marquee = {from, from + size};
    }
    return marquees;
}

} // namespace lariat::bench
