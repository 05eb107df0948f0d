// Writes the sample scene, a pumping station, to the file named. It runs as part of the build.
#include "core/io/lariat/format.h"
#include "resources/sample/workshop.h"

#include <iostream>
#include <numbers>

namespace lariat::sample {
namespace {

const Vec3 x(1, 0, 0);
const Vec3 y(0, 1, 0);
const Vec3 z(0, 0, 1);

std::string numbered(const std::string& name, int index) {
    return name + ' ' + std::to_string(index + 1);
}

/// The unit direction at step `i` of `count` around `axis`.
Vec3 spoke(const Vec3& axis, int i, int count) {
    const double angle = 2 * std::numbers::pi * i / count;
    return perpendicularTo(axis) * std::cos(angle) + glm::cross(axis, perpendicularTo(axis)) * std::sin(angle);
}

class Station : public Workshop {
public:
    Station() {
        group("Pumping station", {}, [&] {
            described({{"Kind", "Structure"}}, [&] { box("Slab", concrete_, {0, 0.1, 0}, {10.4, 0.2, 6}); });
            unit("Water tower", "Tower", "T-100", {-2.9, 0.2, -0.6}, [&] { tower(); });
            for (int i = 0; i < 3; ++i) {
                unit(numbered("Pump", i), "Pump", "P-20" + std::to_string(i + 1), {0.2 + 1.3 * i, 0.2, 0.9},
                     [&] { pump(); });
            }
            unit("Filter", "Filter", "F-300", {3.9, 0.2, -1.7}, [&] { filter(); });
            unit("Control cabinet", "Electrical", "E-400", {4.35, 0.2, 1.6}, [&] { cabinet(); });
            unit("Cable tray", "Electrical", "E-410", {4.35, 0.2, 1.3}, [&] { cableTray(); });
            unit("Mains", "Pipework", "L-500", {0, 0.2, 0}, [&] { mains(); });
        });
        keep(SelectionSet{"Pipe run", {}, R"(connected to path = "Filter line" through Kind = Pipework)"});
        keep(SelectionSet{"Pipes that the tray hits", {}, R"(Kind = Pipework and clashing with path = "Cable tray")"});
        keep(NamedView{"Inside a pump",
                       {.eye = {6.2, 2.3, 3.8}, .target = {2.8, 1.1, 1}},
                       Box{{-5.4, -0.1, -3.2}, {2.8, 6.4, 3.2}},
                       {}});
    }

private:
    void unit(const std::string& name, const char* kind, const std::string& tag, const Vec3& at,
              const std::function<void()>& build) {
        described({{"Kind", kind}, {"Tag", tag}}, [&] { group(name, at, build); });
    }

    void mains() {
        pipe("Rising main",
             {{2.8, 2.3, -1.7}, {-0.9, 2.3, -1.7}, {-0.9, 4.9, -1.7}, {-0.9, 4.9, -0.6}, {-1.9, 4.9, -0.6}}, 0.13);
        pipe("Filter line", {{2.8, 2.3, -1.7}, {3.9, 2.3, -1.7}, {3.9, 1.9, -1.7}}, 0.13);
        flange("Main joint", {0.85, 2.3, -1.7}, x, 0.23);
    }

    /// It is hung too low, so that it runs through the third pump's pipe.
    void cableTray() {
        box("Riser", yellow_, {0, 1.95, 0}, {0.22, 0.6, 0.06});
        box("Branch", yellow_, {0, 2.28, -0.8}, {0.22, 0.06, 1.66});
        box("Run", yellow_, {-1.11, 2.28, -1.52}, {2, 0.06, 0.22});
    }

    void pipe(const std::string& name, const std::vector<Vec3>& path, double radius) {
        const std::string bore = std::to_string(std::lround(radius * 2000));
        described({{"Kind", "Pipework"},
                   {"Pipe.Line", name},
                   {"Pipe.Bore in mm", bore, Property::Scalar},
                   {"Pipe.Rating", "PN16"}},
                  [&] { pipeLengths(name, path, radius); });
    }

    void pipeLengths(const std::string& name, const std::vector<Vec3>& path, double radius) {
        group(name, {}, [&] {
            for (std::size_t i = 1; i < path.size(); ++i) {
                const Vec3 along = glm::normalize(path[i] - path[i - 1]);
                const Vec3 cut = along * (bendReach * radius);
                const bool last = i + 1 == path.size();
                rod(numbered("Pipe", static_cast<int>(i) - 1), blue_, i > 1 ? path[i - 1] + cut : path[0],
                    last ? path[i] : path[i] - cut, radius);
                if (!last) {
                    bend(numbered("Bend", static_cast<int>(i) - 1), blue_, path[i], -along,
                         glm::normalize(path[i + 1] - path[i]), radius);
                }
            }
        });
    }

    void flange(const std::string& name, const Vec3& at, const Vec3& axis, double radius) {
        group(name, at, [&] {
            rod("Flange", steel_, axis * -0.035, axis * 0.035, radius);
            for (int i = 0; i < 6; ++i) {
                const Vec3 out = spoke(axis, i, 6) * (radius * 0.78);
                nut(numbered("Bolt", i), brass_, out - axis * 0.065, out + axis * 0.065, 0.022);
            }
        });
    }

    void wheel(const std::string& name, MaterialId material, const Vec3& at, const Vec3& axis, double radius) {
        group(name, at, [&] {
            ring("Rim", material, {}, axis, radius);
            for (int i = 0; i < 3; ++i) {
                rod(numbered("Spoke", i), material, {}, spoke(axis, i, 3) * radius, radius * 0.06);
            }
        });
    }

    void pump() {
        box("Base", dark_, {0, 0.08, 0.35}, {0.75, 0.16, 1.9});
        group("Motor", {0, 0.5, 0.8}, [&] {
            rod("Housing", green_, z * -0.4, z * 0.35, 0.28);
            dome("Fan cover", dark_, z * 0.35, z * 0.52, 0.28);
            rod("Rotor", brass_, z * -0.3, z * 0.3, 0.15);
            rod("Shaft", steel_, z * -1.1, z * 0.35, 0.045);
            box("Terminal box", dark_, {0, 0.33, 0}, {0.2, 0.12, 0.26});
            box("Foot", green_, {0, -0.27, 0}, {0.46, 0.14, 0.55});
        });
        group("Casing", {0, 0.56, -0.2}, [&] {
            rod("Volute", blue_, z * -0.16, z * 0.16, 0.4);
            for (int i = 0; i < 5; ++i) {
                beam(numbered("Impeller blade", i), brass_, spoke(z, i, 5) * 0.05, spoke(z, i, 5) * 0.32, 0.07);
            }
            flange("Cover", z * 0.19, z, 0.3);
        });
        pipe("Delivery", {{0, 0.9, -0.2}, {0, 2.3, -0.2}, {0, 2.3, -2.6}}, 0.09);
        flange("Outlet", {0, 1.1, -0.2}, y, 0.17);
        group("Valve", {0, 1.6, -0.2}, [&] {
            rod("Body", red_, y * -0.14, y * 0.14, 0.135);
            rod("Stem", steel_, {}, z * 0.42, 0.022);
            wheel("Handwheel", red_, z * 0.42, z, 0.24);
        });
    }

    void tower() {
        constexpr double height = 3.4;
        const auto leg = [](int i, double level) {
            return (spoke(y, 2 * i + 1, 8) * (2.0 - 0.14 * level)) + y * level;
        };
        group("Frame", {}, [&] {
            for (int i = 0; i < 4; ++i) {
                box(numbered("Footing", i), concrete_, leg(i, 0) + y * 0.08, {0.45, 0.16, 0.45});
                beam(numbered("Leg", i), frame_, leg(i, 0), leg(i, height), 0.15);
                rod(numbered("Brace", 2 * i), steel_, leg(i, 0.25), leg(i + 1, height - 0.2), 0.028);
                rod(numbered("Brace", 2 * i + 1), steel_, leg(i + 1, 0.25), leg(i, height - 0.2), 0.028);
            }
            rod("Deck", dark_, y * height, y * (height + 0.1), 1.85);
        });
        group("Railing", y * (height + 0.1), [&] {
            for (int i = 0; i < 16; ++i) {
                rod(numbered("Post", i), yellow_, spoke(y, i, 16) * 1.78, spoke(y, i, 16) * 1.78 + y * 0.8, 0.022);
                rod(numbered("Rail", i), yellow_, spoke(y, i, 16) * 1.78 + y * 0.8,
                    spoke(y, i + 1, 16) * 1.78 + y * 0.8, 0.022);
            }
        });
        group("Tank", y * (height + 0.1), [&] {
            rod("Shell", white_, {}, y * 1.8, 1.2);
            dome("Roof", blue_, y * 1.8, y * 2.35, 1.24);
            rod("Vent", steel_, y * 2.3, y * 2.55, 0.09);
            rod("Float rod", steel_, y * 0.2, y * 1.7, 0.03);
            dome("Float", red_, y * 1.0, y * 1.3, 0.3);
        });
        group("Ladder", z * 1.95, [&] {
            rod("Left stile", yellow_, x * -0.22, x * -0.22 + y * 4.3, 0.025);
            rod("Right stile", yellow_, x * 0.22, x * 0.22 + y * 4.3, 0.025);
            for (int i = 0; i < 12; ++i) {
                rod(numbered("Rung", i), yellow_, {-0.22, 0.29 * (i + 1), 0}, {0.22, 0.29 * (i + 1), 0}, 0.016);
            }
        });
    }

    void filter() {
        rod("Plinth", dark_, {}, y * 0.35, 0.72);
        rod("Glass vessel", glass_, y * 0.36, y * 1.69, 0.64);
        flange("Lid", y * 1.735, y, 0.72);
        dome("Cap", blue_, y * 1.77, y * 2.0, 0.48);
        for (int i = 0; i < 7; ++i) {
            rod(numbered("Cartridge", i), i % 2 == 0 ? white_ : yellow_, spoke(y, i, 7) * 0.4 + y * 0.35,
                spoke(y, i, 7) * 0.4 + y * 1.5, 0.1);
        }
    }

    void cabinet() {
        box("Back", white_, {0, 0.8, -0.2}, {0.9, 1.6, 0.04});
        box("Left side", white_, {-0.47, 0.8, 0}, {0.04, 1.6, 0.44});
        box("Right side", white_, {0.47, 0.8, 0}, {0.04, 1.6, 0.44});
        box("Top", dark_, {0, 1.63, 0.02}, {1.06, 0.06, 0.56});
        box("Glass door", glass_, {0, 0.8, 0.21}, {0.9, 1.56, 0.02});
        for (int i = 0; i < 16; ++i) {
            const int row = i / 4;
            box(numbered("Relay", i), std::array{dark_, green_, red_}.at(i % 3),
                {-0.3 + 0.2 * (i % 4), 0.4 + 0.3 * row, -0.1}, {0.14, 0.18, 0.16});
        }
    }

    MaterialId concrete_ = paint("Concrete", 0x8f9194, 0, 0.9F);
    MaterialId steel_ = paint("Steel", 0xc9ced6, 0.8F, 0.35F);
    MaterialId frame_ = paint("Frame paint", 0x66707f);
    MaterialId dark_ = paint("Dark paint", 0x454a54);
    MaterialId white_ = paint("White paint", 0xe6e8ea, 0, 0.4F);
    MaterialId blue_ = paint("Pipe blue", 0x3478c2, 0, 0.35F);
    MaterialId green_ = paint("Motor green", 0x37a07a, 0, 0.35F);
    MaterialId red_ = paint("Valve red", 0xd2433f, 0, 0.35F);
    MaterialId yellow_ = paint("Safety yellow", 0xe3d25b);
    MaterialId brass_ = paint("Brass", 0xc7ad74, 0.8F, 0.35F);
    MaterialId glass_ = paint("Glass", 0xa9d9f2, 0, 0.15F, 0.22F);
};

} // namespace
} // namespace lariat::sample

int main(int argc, char** argv) {
    try {
        lariat::writeDocument(QString::fromLocal8Bit(argc == 2 ? argv[1] : "sample.lariat"),
                              {lariat::sample::Station().scene()});
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
