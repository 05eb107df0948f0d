#pragma once

#include "app/ui/commands.h"

#include <QToolBar>

namespace lariat {

/// The tools, the selection's mode and options, and the ways to look inside.
class ToolBar : public QToolBar {
    Q_OBJECT

public:
    ToolBar(Editor& editor, Commands& commands, QWidget* parent);

private:
    /// A button that shows which of `choices` is in force, and drops down the others.
    QAction* addChoice(const QString& tip, const QList<QAction*>& choices);
};

} // namespace lariat
