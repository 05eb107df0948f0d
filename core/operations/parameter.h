#pragma once

#include "core/math/affine.h"

#include <QStringList>

#include "core/base/error.h"
#include <functional>
#include <optional>

namespace lariat {

/// One value of an operation, bound to the member that holds it. Flags, recipes and dialogs all reach it as text.
struct Parameter {
    enum Shape {
        Word,
        Triple, ///< X, Y and Z, with commas between; or with semicolons, which allows decimal commas
        Choice, ///< one of the words of `form`
        Rest,   ///< all that is left of the line, as it stands
    };

    /// What it says of the world's axes. A dialog states that along those of the scene's frame.
    enum Meaning {
        Plain,
        Vector,
        PerAxis, ///< a size, a count or a factor for each
        Angles,
        Axis,      ///< a choice of x, y, z, -x, -y and -z
        LowCorner, ///< of a box, whose `HighCorner` is the next parameter
        HighCorner,
    };

    QString label;                            ///< in a dialog, which leaves out a parameter that has none
    QString form;                             ///< in the help: "LENGTH", "all|material"
    QString expected;                         ///< a sentence that says what to type
    std::function<bool(const QString&)> read; ///< false if the text does not suit
    std::function<QString()> write;
    Shape shape = Word;
    bool optional = false; ///< it may be left out, with all that follow
    bool isLength = false; ///< or three lengths. A dialog may show it in another unit than metres
    Meaning meaning = Plain;

    [[nodiscard]] bool isList() const { return form.endsWith("..."); }

    [[nodiscard]] Parameter ofLength() && {
        isLength = true;
        return std::move(*this);
    }
    [[nodiscard]] Parameter as(Meaning what) && {
        meaning = what;
        return std::move(*this);
    }
    [[nodiscard]] Parameter orLeftOut() && {
        optional = true;
        return std::move(*this);
    }
};

using Parameters = std::vector<Parameter>;

namespace parameter {

using Parse = std::function<std::optional<double>(const QString&)>;

[[nodiscard]] Parameter text(QString& value, const QString& label, const QString& form = "NAME");
/// It may be empty, or left out.
[[nodiscard]] Parameter anyText(QString& value, const QString& label, const QString& form);
/// `check` throws `Error` to say what is wrong with it.
[[nodiscard]] Parameter rest(QString& value, const QString& label, const QString& form,
                             const std::function<void(const QString&)>& check = {});
[[nodiscard]] Parameter number(double& value, const QString& label, const QString& form, double low, double high);
[[nodiscard]] Parameter count(int& value, const QString& label, int low, int high);
/// Not negative.
[[nodiscard]] Parameter length(double& value, const QString& label);
/// The same, or nothing, which leaves the choice to the operation.
[[nodiscard]] Parameter length(std::optional<double>& value, const QString& label);
[[nodiscard]] Parameter triple(Vec3& value, const QString& label, const QString& expected, const Parse& parse);
[[nodiscard]] Parameter point(Vec3& value, const QString& label);
[[nodiscard]] Parameter degrees(Vec3& value, const QString& label);
[[nodiscard]] Parameter choice(const QString& label, const QString& form, std::function<int()> get,
                               std::function<void(int)> set);

/// `form` has a word for each value of `Choice`, in their order, with | between.
template <class Choice>
[[nodiscard]] Parameter choice(Choice& value, const QString& label, const QString& form) {
    return choice(
        label, form, [&value] { return static_cast<int>(value); },
        [&value](int place) { value = static_cast<Choice>(place); });
}

[[nodiscard]] std::optional<Vec3> parseTriple(const QString& text, const Parse& parse);
[[nodiscard]] QString writeTriple(const Vec3& value);

} // namespace parameter
} // namespace lariat
