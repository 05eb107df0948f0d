#pragma once

#include "app/editor/jobs.h"

#include <QFrame>
#include <QTimer>

class QLabel;

namespace lariat {

/// Says, over the head of `parent`, that Close or Open waits for a job, and offers to stop that.
class WaitingNotice : public QFrame {
    Q_OBJECT

public:
    WaitingNotice(Jobs& jobs, QWidget* parent);

private:
    void follow();

    Jobs& jobs_;
    QLabel* label_;
    QTimer poll_;
};

} // namespace lariat
