#include "core/steps/viewpoint.h"

namespace lariat {

namespace {

template <int N>
Parameter vectorParameter(std::optional<glm::vec<N, double>>& value, const QString& form, double low, double high) {
    using Vector = glm::vec<N, double>;
    const auto parse = [=](const QString& text) {
        const std::vector<double> numbers = parseNumbers(text, low, high);
        Vector result;
        std::copy_n(numbers.begin(), std::min<std::size_t>(numbers.size(), N), &result[0]);
        return numbers.size() == N ? std::optional(result) : std::nullopt;
    };
    const auto print = [](const Vector& vector) { return writeNumbers({&vector[0], &vector[0] + N}); };
    return parameter::ifGiven(value, form, parse, print,
                              Text::tr("Type %1 numbers from %2 to %3.").arg(N).arg(low).arg(high));
}

Parameter positionParameter(std::optional<Vec3>& value) {
    return vectorParameter(value, "X,Y,Z", -largestCoordinate, largestCoordinate);
}

Parameter boxParameter(std::optional<Box>& value) {
    const auto parse = [](const QString& text) {
        const std::vector<double> at = parseNumbers(text, -largestCoordinate, largestCoordinate);
        const Box box = at.size() == 6 ? Box{{at[0], at[1], at[2]}, {at[3], at[4], at[5]}} : Box();
        return box.empty() ? std::nullopt : std::optional(box);
    };
    const auto print = [](const Box& box) {
        return parameter::writeTriple(box.min) + ',' + parameter::writeTriple(box.max);
    };
    return parameter::ifGiven(value, "X0,Y0,Z0,X1,Y1,Z1", parse, print,
                              Text::tr("Type a corner, and another that is nowhere below it."));
}

} // namespace

Viewpoint Viewpoint::of(const std::optional<View>& view, const std::optional<Section>& section) {
    Viewpoint result;
    if (view) {
        const Camera& camera = view->camera();
        result = {.viewport = view->size(),
                  .eye = camera.eye,
                  .target = camera.target,
                  .up = camera.up,
                  .nearDepth = camera.nearDepth,
                  .farDepth = camera.farDepth};
        if (camera.orthographic()) {
            result.height = camera.height;
        } else {
            result.fov = camera.fov;
        }
    }
    if (section) {
        result.sectionBox = section->box;
        result.sectionTurn = section->turned() ? std::optional(section->turn) : std::nullopt;
    }
    return result;
}

std::optional<Section> Viewpoint::section() const {
    return sectionBox ? std::optional(Section(*sectionBox, sectionTurn.value_or(Vec3(0.0)))) : std::nullopt;
}

Options Viewpoint::options() {
    using namespace parameter;
    constexpr double far = largestCoordinate;
    QStringList sides;
    std::ranges::transform(standardViews, std::back_inserter(sides), &StandardView::name);
    Parameter upAgain = positionParameter(up);
    upAgain.write = [] { return QString(); };
    return {
        {Text::tr("Section"),
         {{"section", boxParameter(sectionBox), Text::tr("A box in the world that cuts the scene first")},
          {"section-turn", vectorParameter(sectionTurn, "X,Y,Z", -360, 360),
           Text::tr("Turns that box about its centre, by degrees about X, then Y, then Z")}}},
        {Text::tr("Camera"),
         {{"view", choiceIfGiven(side, sides.join('|')),
           Text::tr("Frames what is not hidden from this side. Without it or --eye: the saved view, or else iso")},
          {"viewport", vectorParameter(viewport, "WIDTH,HEIGHT", 1, 16384),
           Text::tr("In pixels; 1920,1080 if not given, also for a saved view")},
          {"eye", positionParameter(eye), Text::tr("Where the camera stands")},
          {"target", positionParameter(target), Text::tr("What it looks at; the scene's centre if not given")},
          {"up", positionParameter(up), Text::tr("Its up direction; +Y, or along Z when it looks straight down or up")},
          {"camera-up", upAgain, Text::tr("The same")},
          {"fov", numberIfGiven(fov, "DEGREES", 1e-6, 179.9), Text::tr("Its vertical field of view; 40 if not given")},
          {"height", numberIfGiven(height, "METRES", 1e-12, far), Text::tr("Makes the view orthographic, and so high")},
          {"near", numberIfGiven(nearDepth, "METRES", -far, far),
           Text::tr("The depth of the near plane; in front of the whole scene if not given")},
          {"far", numberIfGiven(farDepth, "METRES", -far, far),
           Text::tr("The depth of the far plane; behind the whole scene if not given")}}}};
}

void Viewpoint::check(const Arguments& arguments) {
    arguments.allowOneOf({"fov", "height"});
    if (arguments.has("section-turn") && !arguments.has("section")) {
        throw UsageError(Text::tr("--section-turn goes with --section."));
    }
}

} // namespace lariat
