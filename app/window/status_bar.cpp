#include "app/window/status_bar.h"

#include "core/scene/measure.h"

#include <QEvent>

namespace lariat {
namespace {

constexpr int progressSteps = 1000;

} // namespace

StatusBar::StatusBar(Editor& editor, QWidget* parent)
    : QStatusBar(parent), editor_(editor), hint_(new QLabel), selected_(new QLabel), unseen_(new QLabel),
      job_(new QLabel), progress_(new QProgressBar), cancel_(new QPushButton(tr("Cancel"))) {
    setSizeGripEnabled(false);
    setFixedHeight(fontMetrics().height() + 14); // the viewport must not change its size when a job starts
    hint_->setProperty("dim", true);
    hint_->installEventFilter(this);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    unseen_->setObjectName("unseen");
    unseen_->setToolTip(tr("Selected, but covered or outside the view. Edits reach them too."));
    job_->setTextFormat(Qt::PlainText);
    job_->setObjectName("job");
    progress_->setFixedSize(130, 8);
    progress_->setTextVisible(false);
    cancel_->setToolTip(tr("Stop this, and leave the scene as it was (Ctrl+.)"));
    cancel_->setShortcut(QKeySequence("Ctrl+."));
    addWidget(hint_, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{job_, progress_, cancel_, selected_, unseen_}) {
        addPermanentWidget(widget);
    }

    connect(&editor.jobs(), &Jobs::progressed, this, &StatusBar::followJob);
    connect(cancel_, &QPushButton::clicked, &editor.jobs(), &Jobs::cancel);
    connect(&editor, &Editor::changed, this, &StatusBar::countSelection);
    followJob();
    countSelection();
}

void StatusBar::setHint(const QString& hint) {
    wholeHint_ = hint;
    hint_->setText(fontMetrics().elidedText(hint, Qt::ElideRight, hint_->contentsRect().width() - 8));
}

bool StatusBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        setHint(wholeHint_);
    }
    return false;
}

QString StatusBar::counts() const {
    return selected_->text() + (unseen_->text().isEmpty() ? QString() : ", " + unseen_->text());
}

void StatusBar::countSelection() {
    const Scene& scene = editor_.scene();
    const std::size_t selected = (editor_.selection() & scene.objects()).size();
    const std::size_t hidden = (scene.objects() - scene.shown()).size();
    QString text = formatObjects(scene.objects().size());
    text = selected > 0 ? tr("%1 of %2").arg(formatCount(selected), text) : text;
    const std::size_t triangles = countTriangles(scene, selected > 0 ? editor_.selection() : scene.objects());
    text += ", " + formatTriangles(triangles);
    if (const NodeSet markers = scene.markers() & editor_.selection(); !markers.empty()) {
        text = selected > 0 ? tr("%1, %2").arg(text, describeContent(scene, markers)) : describeContent(scene, markers);
    }
    if (const FaceSet& faces = editor_.faces(); !faces.empty()) {
        text = tr("%1 of %2").arg(formatFaces(faces.size()), formatObjects(faces.entries().size()));
    }
    selected_->setText(hidden > 0 ? tr("%1 (%2 hidden)").arg(text, formatCount(hidden)) : text);
    countUnseen();
}

void StatusBar::setSeen(std::optional<NodeSet> seen) {
    seen_ = std::move(seen);
    countUnseen();
}

void StatusBar::countUnseen() {
    const NodeSet selected = editor_.selection() & editor_.scene().objects();
    if (seen_ || selected.empty()) {
        const std::size_t count = seen_ ? (selected - *seen_).size() : 0;
        unseen_->setText(count > 0 ? tr("%1 out of sight").arg(formatCount(count)) : QString());
    } else {
        unseen_->setText(tr("some may be out of sight")); // until the picture is finished
    }
}

void StatusBar::followJob() {
    const Jobs& jobs = editor_.jobs();
    for (QWidget* widget : std::initializer_list<QWidget*>{job_, progress_, cancel_}) {
        widget->setVisible(jobs.busy());
    }
    const QStringList waiting = jobs.waiting();
    const QString text = waiting.isEmpty() ? jobs.label() : tr("%1, then: %2").arg(jobs.label(), waiting.join(", "));
    job_->setText(fontMetrics().elidedText(text, Qt::ElideMiddle, width() / 3));
    progress_->setRange(0, jobs.fraction() > 0 ? progressSteps : 0);
    progress_->setValue(static_cast<int>(jobs.fraction() * progressSteps));
}

} // namespace lariat
