#pragma once

#include "app/features/find/threshold.h"
#include "app/ui/panel.h"
#include "app/ui/query_field.h"

#include <QPushButton>
#include <QStackedWidget>

namespace lariat {

/// Selects by name or query, material, size, triangles, exposure or shape. The result lights up before it is taken.
class FindPanel : public Panel {
    Q_OBJECT

public:
    enum Criterion { Name, ByMaterial, Size, Triangles, Exposure, Shape };

    explicit FindPanel(Editor& editor);

    void start(Criterion criterion);
    /// Joins `term` to the query that is in the field, or else to the selection, and selects what that finds.
    void selectWithTerm(const QString& term, Combine how);

Q_SIGNALS:
    void keepAsked(const QString& query);

protected:
    void follow(const Changes& changes) override;
    void frontChanged() override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] Criterion criterion() const;
    [[nodiscard]] Combine how() const;
    /// Brings the criterion's list or scores up to date with the scene, then previews.
    void prepare();
    void measureExposure();
    void preview();
    [[nodiscard]] NodeSet found() const;
    /// The recipe step that selects what `found` gives, if there is one.
    [[nodiscard]] std::optional<Step> step() const;
    void showSearch();
    void select();
    void updateButton();

    Preview preview_{editor_.highlights()};
    LiveSearch search_{editor_, LiveSearch::TheirObjects};
    QComboBox* criteria_;
    QStackedWidget* pages_;
    QueryField* name_;
    QComboBox* materials_;
    Threshold* size_;
    Threshold* triangles_;
    Threshold* exposure_;
    QLineEdit* tolerance_;
    QComboBox* combine_;
    QPushButton* select_;
    QPushButton* keep_;
    bool isQuery_ = false;                                         ///< the text, when it was last searched for
    std::array<std::optional<std::uint64_t>, Shape + 1> prepared_; ///< the revision, by criterion
};

} // namespace lariat
