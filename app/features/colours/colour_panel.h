#pragma once

#include "app/ui/panel.h"
#include "core/query/legend.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace lariat {

class LegendList;

/// While it is open, the scene is drawn in a colour for each value of a key.
class ColourPanel : public Panel {
    Q_OBJECT

public:
    explicit ColourPanel(Editor& editor);

protected:
    void follow(const Changes& changes) override;
    void frontChanged() override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Result {
        QStringList keys;
        QString key;
        std::vector<LegendRow> rows{};
        QString complaint{};
    };

    /// An empty `key` leaves the choice to the scene.
    void colourBy(const QString& key);
    void display(Result result);
    [[nodiscard]] Appearance appearance() const;
    void selectRow(std::size_t row);

    AppearanceOverride override_{editor_.highlights()};
    QString wanted_; ///< the key that was last asked for
    Result shown_;
    QComboBox* keys_;
    QLabel* complaint_;
    LegendList* legend_;
    QPushButton* makeReal_;
    LatestTask task_;
};

} // namespace lariat
