#include "app/ui/command.h"

#include "app/ui/operation_dialog.h"
#include "core/base/error.h"

namespace lariat {

void Command::performs(const Operation& operation) {
    if (const auto needs = operation.kind().needs; !enabled && needs != OperationKind::Nothing) {
        if (needs != OperationKind::Faces) {
            enabled = needs == OperationKind::Objects ? anyObjectSelected(*editor) : anySelected(*editor);
        }
        enabled = operation.kind().takesFaces ? orAnyFaces(*editor, enabled) : enabled;
    }
    doesInTurn([on = editor, operation] { on->perform(operation); });
}

Command& Menu::add(const Operation& operation, const QString& keys, const QString& id) {
    const OperationKind& kind = operation.kind();
    Command& command = add(id.isEmpty() ? kind.word : id, Text::tr(kind.title), keys, Text::tr(kind.tip));
    command.performs(operation);
    return command;
}

Command& Menu::addAsking(const Operation& operation, const QString& keys, const QString& id) {
    Command& command = add(operation, keys, id);
    command.doesInTurn([window = window_, on = editor_, operation] { askAndPerform(*window, *on, operation); });
    return command;
}

Command& Menu::addEdit(const Operation& operation, const QString& keys) {
    Command& command = add(operation, keys);
    command.doesInTurn(
        [window = window_, on = editor_, operation] { performAskingAboutCopies(*window, *on, operation); });
    return command;
}

} // namespace lariat
