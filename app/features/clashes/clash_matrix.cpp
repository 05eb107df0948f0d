#include "app/features/clashes/clash_matrix.h"

#include "app/ui/theme.h"
#include "core/review/clash_tests.h"
#include "core/scene/renumbering.h"

#include <QHeaderView>

namespace lariat {

ClashMatrix::ClashMatrix(Editor& editor, ReviewSession& session) : editor_(editor), session_(session) {
    setObjectName("matrix");
    setAccessibleName(tr("Open clashes between models"));
    setEditTriggers(NoEditTriggers);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setMinimumSectionSize(56);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter); // a long name keeps its start
    verticalHeader()->setMinimumSectionSize(fontMetrics().height());
    verticalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->setMaximumWidth(160);
    const auto open = [this](const QModelIndex& cell) {
        if (const QVariant test = cell.data(Qt::UserRole); test.isValid()) {
            session_.choose(test.toString());
            Q_EMIT session_.listWanted(false);
        }
    };
    connect(this, &QTableWidget::clicked, this, open);
    connect(this, &QTableWidget::activated, this, open);
    connect(&session, &ReviewSession::changed, this, &ClashMatrix::fill);
}

void ClashMatrix::showEvent(QShowEvent* event) {
    QTableWidget::showEvent(event);
    fill();
}

void ClashMatrix::fill() {
    if (!isVisible()) {
        return;
    }
    const Review& review = session_.review();
    QSet<QString> sides;
    for (const ClashTest& test : review.tests) {
        sides << test.rules.between << test.rules.against;
    }
    QStringList models;
    QStringList headings;
    for (const ModelId id : modelsOf(editor_.scene(), editor_.scene().nodes())) {
        if (const QString label = QString::fromStdString(editor_.scene().model(id).label);
            sides.contains(betweenModels(label, label).between)) {
            models << label;
            headings << displayName(label.toStdString());
        }
    }
    setRowCount(static_cast<int>(models.size()));
    setColumnCount(rowCount());
    setHorizontalHeaderLabels(headings);
    setVerticalHeaderLabels(headings);
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 0; column < rowCount(); ++column) {
            QTableWidgetItem cell;
            if (const std::size_t test = testBetween(review, models[row], models[column]); test < review.tests.size()) {
                const ClashCounts counts(*review.tests[test].run);
                const double weight = std::min(std::log10(static_cast<double>(counts.open() + 1)) / 3, 1.0);
                cell.setText(formatCount(counts.open()));
                cell.setTextAlignment(Qt::AlignLeft | Qt::AlignVCenter);
                cell.setForeground(counts.open() > 0 ? theme::text : theme::dimText);
                cell.setBackground(theme::faded(theme::leaving, static_cast<int>(150 * weight)));
                cell.setToolTip(displayName(review.tests[test].name) + ": " + counts.text());
                cell.setData(Qt::UserRole, QString::fromStdString(review.tests[test].name));
            }
            setItem(row, column, cell.clone());
        }
    }
}

} // namespace lariat
