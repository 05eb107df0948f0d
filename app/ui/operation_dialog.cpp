#include "app/ui/operation_dialog.h"

#include "app/editor/editor.h"
#include "app/ui/fields.h"
#include "app/ui/questions.h"
#include "core/math/decompose.h"
#include "core/operations/faces.h"
#include "core/operations/words.h"
#include <QMap>

namespace lariat {
namespace {

bool suits(const Parameter& parameter, const QString& text) {
    try {
        return parameter.read(text);
    } catch (const Error&) {
        return false;
    }
}

/// Binds the parameters to the same values as they are along the axes of a frame with Z up.
class ZUpParameters {
public:
    explicit ZUpParameters(Parameters inWorld) : world_(std::move(inWorld)), values_(world_.size()) {
        for (std::size_t i = 0; i < world_.size(); ++i) {
            if (world_[i].shape == Parameter::Triple) {
                values_[i] = *parameter::parseTriple(world_[i].write(), parseNumber);
            }
        }
        values_ = turned(glm::transpose(zUpToYUp));
    }

    [[nodiscard]] Parameters parameters() {
        Parameters all = world_;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (all[i].meaning == Parameter::Axis) {
                all[i].write = [this, i] { return worldAxes().key(world_[i].write()); };
                all[i].read = [this, i](const QString& word) { return world_[i].read(worldAxes().value(word)); };
            } else if (all[i].shape == Parameter::Triple) {
                all[i].write = [this, i] { return parameter::writeTriple(values_[i]); };
                all[i].read = std::bind_front(&ZUpParameters::readTriple, this, i);
            }
        }
        return all;
    }

private:
    static QMap<QString, QString> worldAxes() {
        return {{"x", "x"}, {"y", "-z"}, {"z", "y"}, {"-x", "-x"}, {"-y", "z"}, {"-z", "-y"}};
    }

    [[nodiscard]] std::vector<Vec3> turned(const Mat3& axes) const {
        std::vector<Vec3> values = values_;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (world_[i].meaning == Parameter::PerAxis) {
                values[i] = permutedSizes(axes, values_[i]);
            } else if (world_[i].meaning == Parameter::Angles) {
                values[i] = permutedAngles(axes, values_[i]);
            } else {
                values[i] = axes * values_[i] + 0.0;
            }
            if (world_[i].meaning ==
                Parameter::HighCorner) { // along the axis that is turned round, the corners change places
                const int reversed = axes == zUpToYUp ? 2 : 1;
                std::swap(values[i - 1][reversed], values[i][reversed]);
            }
        }
        return values;
    }

    bool readTriple(std::size_t place, const QString& text) {
        const std::optional<Vec3> typed = parameter::parseTriple(text, world_[place].isLength ? parseLength : parseSum);
        if (!typed) {
            return false;
        }
        values_[place] = *typed;
        const std::vector<Vec3> values = turned(zUpToYUp);
        if (world_[place].meaning == Parameter::HighCorner) {
            world_[place - 1].read(parameter::writeTriple(values[place - 1]));
        }
        return world_[place].read(parameter::writeTriple(values[place]));
    }

    Parameters world_;
    std::vector<Vec3> values_; ///< of the triples, as they are shown
};

/// Gives the function that reads the parameter's text. Lengths are shown and typed in `unit`.
std::function<QString()> addFields(FormDialog& dialog, const Parameter& parameter, const Unit& unit, bool zUp) {
    if (parameter.shape == Parameter::Choice) {
        const QStringList words = parameter.form.split('|');
        const auto place = dialog.choice(parameter.label, words, parameter.expected,
                                         static_cast<int>(words.indexOf(parameter.write())));
        return [=] { return words.at(place()); };
    }
    const auto shown = [&](const QString& text) {
        return parameter.isLength ? lengthText(parseLength(text), unit).value_or(text) : text;
    };
    const auto meant = [unit, isLength = parameter.isLength](const QString& text) {
        const std::optional<double> metres = isLength ? parseLengthIn(unit, text) : std::nullopt;
        return metres ? writeLength(*metres) : text;
    };
    const QString label = parameter.isLength ? Text::tr("%1, %2").arg(parameter.label, unit.symbol) : parameter.label;
    QStringList exact =
        parameter.shape == Parameter::Triple ? parameter.write().split(',') : QStringList{parameter.write()};
    QStringList first;
    std::ranges::transform(exact, std::back_inserter(first), shown);
    // What is left as it was shown keeps all its digits.
    const auto read = [=](const QStringList& typed) {
        QStringList texts;
        for (qsizetype i = 0; i < typed.size(); ++i) {
            texts.append(typed[i] == first[i] ? exact[i] : meant(typed[i]));
        }
        return texts.join(';');
    };
    const auto valid = [=](const QString& text) {
        return suits(parameter, QStringList(exact.size(), meant(text)).join(';'));
    };
    if (parameter.shape == Parameter::Triple) {
        return [read, typed = dialog.triple(label, first, zUp, valid, parameter.expected)] { return read(typed()); };
    }
    const QString whenEmpty = parameter.isLength ? Text::tr("automatic") : Text::tr("nothing");
    const auto typed = dialog.text(label, first.front(), valid, parameter.expected,
                                   parameter.optional && first.front().isEmpty() ? whenEmpty : QString());
    return [read, typed] { return read({typed()}); };
}

} // namespace

void askAndPerform(QWidget& window, Editor& editor, Operation operation, const Foresee& foresee) {
    const QString title = Text::tr(operation.kind().title).remove('&').remove(u'…');
    FormDialog dialog(window, title, title.section(' ', 0, 0));
    dialog.note(Text::tr(operation.kind().tip) + '.');
    std::vector<std::pair<Parameter, std::function<QString()>>> fields;
    const bool zUp = editor.scene().frame().zUp;
    ZUpParameters turned(operation.parameters());
    for (const Parameter& parameter : zUp ? turned.parameters() : operation.parameters()) {
        if (!parameter.label.isEmpty()) {
            fields.emplace_back(parameter, addFields(dialog, parameter, editor.viewState().unit(), zUp));
        }
    }
    const auto asTyped = [&]() -> const Operation& {
        for (const auto& [parameter, text] : fields) {
            parameter.read(text());
        }
        return operation;
    };
    std::optional<Forecast> forecast;
    if (foresee) {
        forecast.emplace(dialog, 3, [&] { return foresee(asTyped()); });
        dialog.standAside();
    }
    if (dialog.exec() == QDialog::Accepted) {
        editor.perform(asTyped());
    }
}

void performAskingAboutCopies(QWidget& window, Editor& editor, const Operation& operation) {
    const FaceSet& faces = editor.faces();
    const FaceSet lacking = faces.empty() ? FaceSet() : withSameInCopies(editor.scene(), faces) - faces;
    const auto answer = lacking.empty() ? QMessageBox::No : Questions::copiesFollow(window, lacking.entries().size());
    if (answer == QMessageBox::Yes) {
        editor.perform(op::SelectInCopies());
    }
    if (answer == QMessageBox::Yes || answer == QMessageBox::No) {
        editor.perform(operation);
    }
}

} // namespace lariat
