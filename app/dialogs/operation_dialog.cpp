#include "app/dialogs/operation_dialog.h"

#include "app/dialogs/form_dialog.h"
#include "app/dialogs/questions.h"
#include "app/editor/editor.h"
#include "core/base/error.h"
#include "core/operations/faces.h"
#include "core/select/faces/select_faces.h"

namespace lariat {
namespace {

bool suits(const Parameter& parameter, const QString& text) {
    try {
        return parameter.read(text);
    } catch (const Error&) {
        return false;
    }
}

/// Gives the function that reads the parameter's text.
std::function<QString()> addFields(FormDialog& dialog, const Parameter& parameter) {
    if (parameter.shape == Parameter::Choice) {
        const QStringList words = parameter.form.split('|');
        const auto place = dialog.choice(parameter.label, words, parameter.expected,
                                         static_cast<int>(words.indexOf(parameter.write())));
        return [=] { return words.at(place()); };
    }
    if (parameter.shape == Parameter::Triple) {
        const QStringList first = parameter.write().split(',');
        const auto valid = [parameter](const QString& text) {
            return suits(parameter, QStringList(3, text).join(';'));
        };
        const std::array fields{dialog.text("X", first[0], valid, parameter.expected),
                                dialog.text(Text::tr("Y (up)"), first[1], valid, parameter.expected),
                                dialog.text("Z", first[2], valid, parameter.expected)};
        return [fields] { return fields[0]() + ';' + fields[1]() + ';' + fields[2](); };
    }
    return dialog.text(
        parameter.label, parameter.write(), [parameter](const QString& text) { return suits(parameter, text); },
        parameter.expected, parameter.optional && parameter.write().isEmpty() ? Text::tr("automatic") : QString());
}

} // namespace

std::optional<Operation> askFor(QWidget& window, Operation operation) {
    const QString title = Text::tr(operation.kind().title).remove('&').remove(u'…');
    FormDialog dialog(window, title, title.section(' ', 0, 0));
    dialog.note(Text::tr(operation.kind().tip) + '.');
    std::vector<std::pair<Parameter, std::function<QString()>>> fields;
    for (const Parameter& parameter : operation.parameters()) {
        if (!parameter.label.isEmpty()) {
            fields.emplace_back(parameter, addFields(dialog, parameter));
        }
    }
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    for (const auto& [parameter, text] : fields) {
        parameter.read(text());
    }
    return operation;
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
