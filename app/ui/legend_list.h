#pragma once

#include <QTreeWidget>

namespace lariat {

/// Rows of a colour, a label and a count.
class LegendList : public QTreeWidget {
    Q_OBJECT

public:
    struct Entry {
        QString label;
        QColor colour;
        std::size_t count; ///< a row with none is left out
    };

    enum Ticks { WithoutTicks, WithTicks };

    explicit LegendList(Ticks ticks = WithoutTicks);

    /// The current row and the scrolling stay.
    void display(const std::vector<Entry>& entries);
    /// Each is, until the user says otherwise.
    [[nodiscard]] bool isTicked(std::size_t entry) const;
    /// What its rows take without scrolling.
    [[nodiscard]] int heightOfRows() const;

Q_SIGNALS:
    /// By a click or by Enter; `entry` is a place in what was displayed.
    void chosen(std::size_t entry);
    void ticksChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;

private:
    Ticks ticks_;
    bool justTicked_ = false; ///< the click that is under way was for a tick
};

[[nodiscard]] QIcon dotOf(const QColor& colour);

} // namespace lariat
