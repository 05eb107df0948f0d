#pragma once

#include "app/features/clashes/review_session.h"

#include <QTableWidget>

namespace lariat {

/// The open clashes of each pair of models that has a test. A click chooses that test.
class ClashMatrix : public QTableWidget {
    Q_OBJECT

public:
    ClashMatrix(Editor& editor, ReviewSession& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fill();

    Editor& editor_;
    ReviewSession& session_;
};

} // namespace lariat
