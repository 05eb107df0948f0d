#include "core/bvh/sift.h"
#include "core/bvh/walk_ray.h"
#include "core/math/camera.h"
#include "tests/support/random.h"

#include <QTest>

#include <numeric>

using namespace lariat;
using test::Random;

namespace {

bool alike(const Mat3& a, const Mat3& b, double tolerance = 1e-9) {
    return glm::distance(a[0], b[0]) + glm::distance(a[1], b[1]) + glm::distance(a[2], b[2]) <= tolerance;
}

bool isRotation(const Mat3& m) {
    return alike(m * glm::transpose(m), Mat3(1.0)) && glm::determinant(m) > 0;
}

Box randomBox(Random& random, const QString& layout) {
    const Box box = Box::around(random.point(10), glm::abs(random.point(0.5)));
    if (layout == "coincident") {
        return {Vec3(1.0), Vec3(1.0)};
    }
    if (layout == "of all sizes") {
        return transformed(box, Affine::scale(Vec3(std::pow(10, random.between(-12, 12)))));
    }
    return transformed(box, layout == "flat" ? Affine::scale({1, 0, 1})
                                             : Affine::translate(Vec3(layout == "far" ? 1e9 : 0)));
}

} // namespace

class GeometryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void treeMissesNothing_data() {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<int>("count");
        for (const char* layout : {"even", "flat", "far", "coincident", "of all sizes"}) {
            for (const int count : {1, 5, 300, 20'000}) {
                QTest::addRow("%d %s", count, layout) << layout << count;
            }
        }
    }

    void treeMissesNothing() {
        QFETCH(QString, layout);
        QFETCH(int, count);
        Random random(count);
        std::vector<Box> boxes(count);
        std::ranges::generate(boxes, [&] { return randomBox(random, layout); });
        std::vector<std::uint32_t> items(count);
        std::iota(items.begin(), items.end(), 0);
        const Bvh tree(items, [&](std::uint32_t item) { return boxes[item]; }, count % 3 == 0 ? 4 : 1);

        for (int round = 0; round < 12; ++round) {
            const Vec3 aim = boxes[random.below(count)].centre();
            const Box probe = Box::around(aim, glm::abs(random.point(4)));
            std::vector<int> walked(count);
            walkRegion(tree, planesOf(probe), [&](Bvh::Items found, Tests open) {
                for (const std::uint32_t item : found) {
                    walked[item] += open != 0 || probe.intersected(boxes[item]) == boxes[item] ? 1 : 2;
                }
                return false;
            });
            const Vec3 direction = round % 2 == 0 ? unitAxis(round % 3) : random.point(1);
            const Ray ray{aim - direction * 1e5, direction};
            std::vector<int> met(count);
            walkRay(tree, ray,
                    [&](Bvh::Items found) { std::ranges::for_each(found, [&](auto item) { ++met[item]; }); });
            for (const std::uint32_t item : items) {
                Ray inBox = ray;
                std::ranges::for_each(planesOf(boxes[item]), [&](const Plane& side) { inBox.clip(side); });
                QVERIFY(walked[item] == 1 || (walked[item] == 0 && !probe.meets(boxes[item])));
                QVERIFY(met[item] == 1 || (met[item] == 0 && inBox.start >= inBox.end));
            }
        }
    }

    void siftingFindsWhatAWalkVisits_data() { treeMissesNothing_data(); }
    void siftingFindsWhatAWalkVisits() {
        QFETCH(QString, layout);
        QFETCH(int, count);
        Random random(count);
        std::vector<Box> boxes(count);
        std::ranges::generate(boxes, [&] { return randomBox(random, layout); });
        const Bvh tree(boxes.size(), [&](std::uint32_t item) { return boxes[item]; }, 1);
        const Vec3 aim = boxes.front().centre();
        const auto isLeftOfAim = [&](const Box& box) {
            return box.min.x > aim.x ? Overlap::Outside : (box.max.x < aim.x ? Overlap::Inside : Overlap::Crossing);
        };
        for (const Tests tests : {0x3fU, 0x5U, customTest, customTest | 0x3fU}) {
            const Sieve sieve(tree, planesOf(Box::around(aim, Vec3(6.0))), tests, 0.1, isLeftOfAim);
            std::vector<std::int64_t> walked(count, -1);
            walkRegion(sieve, [&](Bvh::Items items, Tests open) {
                std::fill_n(walked.begin() + (items.data() - tree.items().data()), items.size(), open);
                return false;
            });
            std::vector<std::int64_t> sifted(count, -1);
            const Sifted found = sift(sieve);
            for (const auto& [begin, end] : found.inside.kept()) {
                std::fill(sifted.begin() + begin, sifted.begin() + end, 0);
            }
            for (const auto& [place, open] : found.crossing.kept()) {
                sifted[place] = open;
            }
            QVERIFY(sifted == walked && std::ranges::max(walked) >= 0);
        }
    }

    void anyMatrixDecomposes() {
        Random random(1);
        for (int round = 0; round < 4000; ++round) {
            const auto scale = [&] { return std::array{0.0, 1.0, 1.0, -1.0, 1e-3, 2.5}[random.below(6)]; };
            const Mat3 turn =
                round % 3 == 0 ? rotationFromEuler(glm::round(random.point(2)) * 90.0) : random.rotation();
            const bool plain = round % 2 == 0;
            const Mat3 matrix =
                turn * Affine::scale(Vec3{scale(), scale(), scale()}).linear * (plain ? Mat3(1.0) : random.rotation());
            const SingularValues values = singularValues(matrix);
            QVERIFY(isRotation(values.outer) && isRotation(values.inner));
            QVERIFY(alike(values.outer * Affine::scale(values.scale).linear * values.inner, matrix));
            const Factors factors = factorize(matrix);
            QVERIFY(isRotation(factors.rotation));
            QVERIFY(alike(factors.matrix(), matrix));
            QVERIFY(!plain || !factors.sheared());
            QVERIFY(alike(rotationFromEuler(eulerAngles(turn)), turn, 1e-6));
        }
    }

    void framingShowsAllOfAScrewOrATown() {
        Random random(2);
        for (int round = 0; round < 300; ++round) {
            const double size = std::pow(10, random.between(-4, 5));
            const Vec3 centre = random.point(size * 100);
            const Box box = Box::around(centre, glm::abs(random.point(size)));
            const Vec2 screen = Vec2(random.point(300)) + 500.0;
            const Camera start = lookingFrom(withProjection({}, round % 2 == 0), standardViews[round % 7]);
            const View view(withDepthRange(framing(start, box, screen.x / screen.y), box), screen);
            QVERIFY(view.camera().valid());
            Rect picture;
            for (int corner = 0; corner < 8; ++corner) {
                for (const Plane& side : view.frustum(view.screen())) {
                    QVERIFY(side(box.corner(corner)) > 0);
                }
                picture.add(view.project(box.corner(corner)));
            }
            QVERIFY(picture.diagonal() > 0.15 * std::min(screen.x, screen.y));
        }
    }

    void orbitAndZoomKeepThePointUnderTheCursor() {
        Random random(3);
        for (const bool orthographic : {false, true}) {
            Camera camera = withProjection({}, orthographic);
            for (int round = 0; round < 200; ++round) {
                const Vec2 pixel = Vec2(random.point(200)) + 200.0;
                const Vec3 point = View(camera, {400, 400}).ray(pixel).at(camera.distance());
                camera = round % 2 == 0 ? orbited(camera, point, random.point(2))
                                        : zoomed(camera, point, random.between(0.8, 1.25));
                QVERIFY(camera.valid());
                QVERIFY(glm::distance(View(camera, {400, 400}).project(point), pixel) < 1e-6);
                QVERIFY(camera.axes()[1].y > -1e-6 && std::abs(camera.axes()[0].y) < 1e-6);
            }
        }
    }
};

QTEST_GUILESS_MAIN(GeometryTest)
#include "geometry_test.moc"
