#include "app/dialogs/transform_dialogs.h"

#include "app/dialogs/form_dialog.h"
#include "core/base/units.h"
#include "core/geometry/decompose.h"

namespace lariat {
namespace {

std::optional<Vec3> askForThree(FormDialog& dialog, const QString& first, const FormDialog::Parse& parse,
                                const QString& expected) {
    const std::array fields{dialog.number("X", first, parse, expected),
                            dialog.number(TransformDialogs::tr("Y (up)"), first, parse, expected),
                            dialog.number("Z", first, parse, expected)};
    return dialog.exec() == QDialog::Accepted ? std::optional(Vec3(*fields[0](), *fields[1](), *fields[2]()))
                                              : std::nullopt;
}

} // namespace

std::optional<Affine> TransformDialogs::move(QWidget& window) {
    FormDialog dialog(window, tr("Move By"), tr("Move"));
    dialog.note(tr("Distances in metres, or with a unit."));
    const auto offset = askForThree(dialog, "0", parseLength, tr("Type a length, such as 1.5 or -40 mm."));
    return offset ? std::optional(Affine::translate(*offset)) : std::nullopt;
}

std::optional<Affine> TransformDialogs::rotate(QWidget& window) {
    FormDialog dialog(window, tr("Rotate By"), tr("Rotate"));
    dialog.note(tr("Degrees about each axis, through the selection's centre."));
    const auto angles = askForThree(dialog, "0", parseNumber, tr("Type an angle, such as 90."));
    return angles ? std::optional(Affine{rotationFromEuler(*angles)}) : std::nullopt;
}

std::optional<Affine> TransformDialogs::scale(QWidget& window) {
    FormDialog dialog(window, tr("Scale By"), tr("Scale"));
    dialog.note(tr("Factors about the selection's centre. A negative one mirrors."));
    const auto notZero = [](const QString& text) {
        return parseNumber(text) != 0.0 ? parseNumber(text) : std::nullopt;
    };
    const auto factors = askForThree(dialog, "1", notZero, tr("Type a factor other than 0, such as 2 or 0.5."));
    return factors ? std::optional(Affine::scale(*factors)) : std::nullopt;
}

} // namespace lariat
