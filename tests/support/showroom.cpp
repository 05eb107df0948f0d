#include "tests/support/showroom.h"

#include "core/math/decompose.h"
#include "tests/support/shapes.h"

namespace lariat::test {
namespace {

ImagePtr imageOf(const std::string& name, std::uint8_t shade, std::uint8_t alpha) {
    return std::make_shared<const Image>(name, Image::encodePng({2, 1}, {shade, 0, 0, 255, 0, shade, 0, alpha}));
}

Material printed() {
    Material material;
    material.name = "Print";
    material.colour = {1, 0.5F, 0.25F, 1};
    material.emissive = {0.1F, 0.2F, 0.3F};
    material.metallic = 0.25F;
    material.roughness = 0.75F;
    material.alphaMode = AlphaMode::Mask;
    material.alphaCutoff = 0.4F;
    material.sides = Sides::Two;
    auto& [base, metal, normal, occlusion, emissive] = material.textures;
    base = {imageOf("base", 255, 0), 0, {Wrap::Clamp, Wrap::Mirror}, true, {0.25F, 0.5F}, {2, 3}, 0.5F};
    metal.image = occlusion.image = imageOf("packed", 200, 255);
    occlusion.uvSet = 1;
    occlusion.strength = 0.5F;
    normal.image = imageOf("bumps", 150, 255);
    normal.strength = 2;
    emissive.image = imageOf("glow", 100, 255);
    return material;
}

MeshData sign() {
    MeshData mesh;
    mesh.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    mesh.normals.assign(4, {0, 0, 1});
    mesh.uvs[0] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    mesh.uvs[1] = {{0, 0.5F}, {0.5F, 0.5F}, {0.5F, 0}, {0, 0}};
    mesh.colours = {{65535, 0, 0, 65535}, {0, 65535, 0, 65535}, {0, 0, 65535, 65535}, {65535, 65535, 65535, 65535}};
    mesh.indices = {0, 1, 2, 0, 2, 3};
    mesh.closePart(Primitive::Triangles);
    return mesh;
}

MeshData wire() {
    MeshData mesh;
    mesh.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 2}, {0, 3, 0}};
    mesh.indices = {0, 1, 2};
    mesh.closePart(Primitive::Triangles);
    mesh.indices.insert(mesh.indices.end(), {0, 3});
    mesh.closePart(Primitive::Lines);
    mesh.indices.push_back(4);
    mesh.closePart(Primitive::Points);
    return mesh;
}

} // namespace

SceneData showroom() {
    SceneData scene;
    Material plain;
    plain.name = "Steel";
    const MaterialId steel = scene.add(plain);
    plain.name = "Glass";
    plain.colour.a = 0.5F;
    plain.alphaMode = AlphaMode::Blend;
    const MaterialId glass = scene.add(plain);
    const MaterialId print = scene.add(printed());

    const GeometryPtr box = makeGeometry(boxMesh({1, 2, 3}));
    const MeshId bolt = scene.add(Mesh{"Bolt", box, {steel}});
    const MeshId crate = scene.add(Mesh{"Crate", box, {glass}});
    const MeshId quad = scene.add(Mesh{"Sign", makeGeometry(sign()), {print}});
    const MeshId mixed = scene.add(Mesh{"Wire", makeGeometry(wire()), {steel, glass, steel}});

    const auto facts = makeProperties({{"class", "Space"}, {"size", "[4,2.5]", Property::Json}});
    const NodeId room = scene.add(Node{"Room", none, {rotationFromEuler({0, 30, 0}), {10, 0, -5}}, none, 0, facts});
    const NodeId first = scene.add(Node{"Bolt", room, Affine::translate({-4, 0, 0}), bolt});
    scene.add(Node{"Bolt", room, Affine::translate({4, 0, 0}) * Affine::scale({-1, 1, 1}), bolt, lockedFlag});
    scene.add(Node{"Schild ä", room, Affine::translate({0, 3, 0}), quad});
    scene.add(Node{"Wire", room, Affine::translate({0, -6, 0}), mixed, hiddenFlag});
    const NodeId shelf = scene.add(Node{"Shelf", room, {Mat3(1, 0, 0, 0.5, 1, 0, 0, 0, 2), {0, 0, 8}}});
    scene.add(Node{"Crate", shelf, {rotationFromEuler({10, 20, 30}), {1, 1, 1}}, crate});
    scene.add(Node{"Spare", room});
    scene.sets.push_back({"Fasteners", {first}});
    return scene;
}

QByteArray webpFile() {
    return QByteArray::fromBase64("UklGRiIAAABXRUJQVlA4TBYAAAAvAQAAEA9wCqgr+J7C40C/QYuM6H8A");
}

SceneData dressedShowroom() {
    SceneData scene = showroom();
    scene.materials[0].sides = Sides::One;
    scene.materials[0].unlit = true;
    scene.materials[1].sides = Sides::Two;
    scene.materials[1].transmission = 0.75F;
    Material& print = scene.materials[2];
    print.emissiveStrength = 5;
    print.textures[Material::BaseColour].minFilter = 9984;
    print.textures[Material::Normal].ktx2 = "\xabKTX 20\xbb with a fallback";
    print.textures[Material::Emissive].image = std::make_shared<const Image>("glow", webpFile());
    print.extensions = {{"KHR_materials_clearcoat",
                         R"({"clearcoatFactor":0.5,"extras":{"coats":2}})",
                         {{"clearcoatTexture", print.textures[Material::MetallicRoughness]},
                          {"clearcoatNormalTexture", {.image = imageOf("peel", 50, 255), .uvSet = 1, .strength = 3}},
                          {"clearcoatRoughnessTexture", {.image = nullptr, .ktx2 = "\xabKTX 20\xbb alone"}}}},
                        {"KHR_materials_ior", "{}"}};
    for (const std::string place : {"material", "pbr", "baseColorTexture", "baseColorTexture/texture",
                                    "baseColorTexture/sampler", "baseColorTexture/image", "clearcoatTexture"}) {
        print.extras[place] = R"({"of":")" + place + R"("})";
    }

    MeshData data = sign();
    data.tangents.assign(4, {1, 0, 0, 1});
    scene.meshes[2].geometry = makeGeometry(std::move(data));
    scene.meshes[2].extras = {{"mesh", R"({"maker":"Signs"})"}, {"0", "[1,null]"}};
    scene.meshes[3].extras = {{"1", R"({"gauge":12})"}};
    const auto asset = std::make_shared<const Asset>(
        Asset{"© A. Maker", {{"asset", R"({"license":"CC0"})"}, {"scene", R"({"fog":true})"}, {"file", R"("draft")"}}});
    for (Mesh& mesh : scene.meshes.writable()) {
        mesh.assets = {asset};
    }
    return scene;
}

} // namespace lariat::test
