#pragma once

#include "app/editor/editor.h"
#include "app/features/inspector/summary.h"
#include "app/ui/fields.h"

namespace lariat {

/// Edits the selected lights and cameras.
class MarkerEditor : public QWidget {
    Q_OBJECT

public:
    explicit MarkerEditor(Editor& editor);

    void addButton(QAction* lookThrough);
    void display(const Summary& summary);

private:
    using Setting = op::SetMarker::Setting;

    struct Row {
        QWidget* field;
        std::function<void(const std::optional<QString>&)> show;
    };

    void addField(Setting setting, const QString& label, const QString& tip);
    /// `choices` has a word of the step, and then its title, for each.
    void addChoice(Setting setting, const QString& label, const std::vector<std::pair<QString, QString>>& choices);
    void addColour();
    void addRow(Setting setting, const QString& label, Row row);

    Editor& editor_;
    QFormLayout* form_;
    QLabel* heading_;
    QPushButton* look_ = nullptr;
    std::map<Setting, Row> rows_;
};

} // namespace lariat
