#include "core/io/import/convert/frame.h"

#include "core/geometry/decompose.h"
#include "core/io/import/convert/values.h"

#include <numbers>

namespace lariat::convert {
namespace {

/// What Assimp's quarter turn about X has in the place of zeros.
const Mat3 floatCosineOfRightAngle =
    Affine::scale(Vec3(0, 1, 1) * double{std::cos(std::numbers::pi_v<float> / 2)}).linear;

Mat3 turnFor(UpAxis up) {
    if (up == UpAxis::X) {
        return {0, 1, 0, -1, 0, 0, 0, 0, 1};
    }
    return up == UpAxis::Z ? zUpToYUp : Mat3(1.0);
}

/// Assimp holds a unit in a float, in which 0.001 is 0.00100000005.
double rounded(double unit) {
    return QByteArray::number(unit, 'g', 7).toDouble();
}

template <class T>
T metadata(const aiScene& scene, const std::string& key, T fallback) {
    T value{};
    return scene.mMetaData != nullptr && scene.mMetaData->Get(key, value) ? value : fallback;
}

Mat3 fbxTurn(const aiScene& scene) {
    Mat3 turn(0.0);
    const std::array<std::string, 3> keys{"CoordAxis", "UpAxis", "FrontAxis"};
    for (int row = 0; row < 3; ++row) {
        turn[std::clamp(metadata(scene, keys[row], row), 0, 2)][row] =
            metadata(scene, keys[row] + "Sign", 1) < 0 ? -1 : 1;
    }
    return glm::determinant(turn) == 0 ? Mat3(1.0) : turn;
}

} // namespace

Affine rootTransform(const aiScene& scene, const Affine& given, const Mended& mended, const ImportOptions& options) {
    double unit = mended.stated.unit.value_or(1);
    Mat3 turn = turnFor(mended.stated.up.value_or(UpAxis::Y));
    Affine rest = given;
    if (mended.format == Format::Fbx) { // Assimp 6 puts these into the root and Assimp 5 does not
        const double centimetres = metadata(scene, "UnitScaleFactor", double{metadata(scene, "UnitScaleFactor", 1.0F)});
        unit = centimetres > 0 ? rounded(centimetres) / 100 : 0.01;
        turn = fbxTurn(scene);
        rest = {};
    } else if (mended.format != Format::Gltf && !mended.stated.up && given.inverse()) {
        // Assimp has put the file's unit and axes into the root. An IFC's root has its own placement as well.
        unit = rounded(given.largestScale());
        turn = mended.format == Format::Ifc ? zUpToYUp : given.linear / given.largestScale();
        const Mat3 applied = mended.format == Format::Ifc ? turn + floatCosineOfRightAngle : turn;
        rest = Affine{glm::inverse(applied) / given.largestScale(), Vec3(0.0)} * given;
    }
    return Affine{(options.up ? turnFor(*options.up) : turn) * options.unit.value_or(unit), Vec3(0.0)} * rest;
}

} // namespace lariat::convert
