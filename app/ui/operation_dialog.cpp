#include "app/ui/operation_dialog.h"

#include "app/editor/editor.h"
#include "app/ui/fields.h"
#include "app/ui/questions.h"
#include "core/operations/faces.h"
#include "core/operations/words.h"

namespace lariat {
namespace {

bool suits(const Parameter& parameter, const QString& text) {
    try {
        return parameter.read(text);
    } catch (const Error&) {
        return false;
    }
}

/// Gives the function that reads the parameter's text. Lengths are shown and typed in `unit`.
std::function<QString()> addFields(FormDialog& dialog, const Parameter& parameter, const Unit& unit) {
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
        return [read, typed = dialog.triple(label, first, valid, parameter.expected)] { return read(typed()); };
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
    for (const Parameter& parameter : operation.parameters()) {
        if (!parameter.label.isEmpty()) {
            fields.emplace_back(parameter, addFields(dialog, parameter, editor.viewState().unit()));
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
