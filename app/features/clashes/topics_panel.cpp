#include "app/features/clashes/topics_panel.h"

#include "app/editor/looks.h"
#include "app/ui/fields.h"
#include "app/ui/theme.h"
#include "core/operations/sets_and_views.h"
#include "core/review/topics.h"
#include "core/review/viewpoints.h"

#include <QBuffer>
#include <QImageReader>

namespace lariat {
namespace {

constexpr QSize snapshotRoom{280, 180};

/// Null unless it is a sound PNG or JPEG of a size that a screen could have.
QImage previewOf(QByteArray bytes) {
    QBuffer file(&bytes);
    QImageReader reader(&file, bytes.startsWith("\x89PNG") ? "png" : "jpeg");
    reader.setAutoDetectImageFormat(false);
    const QSize size = reader.size();
    if (size.isEmpty() || std::max(size.width(), size.height()) > PictureRequest::largestSide) {
        return {};
    }
    reader.setScaledSize(size.scaled(snapshotRoom * 2, Qt::KeepAspectRatio));
    QImage image = reader.read();
    image.setDevicePixelRatio(2);
    return image;
}

QString textOfTopic(const Topic& topic) {
    constexpr qsizetype mostLetters = 20'000;
    const auto byLine = [](const QString& author, const QDateTime& date) {
        return (author + ' ' + date.date().toString(Qt::ISODate)).trimmed();
    };
    QStringList head{topic.title, topic.status, byLine(topic.author, topic.created),
                     topic.assignee.isEmpty() ? QString() : Text::tr("Assigned to %1").arg(topic.assignee)};
    head.removeAll(QString());
    QStringList parts{head.join('\n'), topic.description};
    for (const Comment& comment : topic.comments) {
        parts << byLine(comment.author, comment.date) + '\n' + comment.text;
    }
    parts.removeAll(QString());
    return parts.join("\n\n").left(mostLetters);
}

/// Some programs give every topic the same title.
QString lineOfTopic(const Topic& topic) {
    const QString more = topic.comments.empty() ? topic.description : topic.comments.front().text;
    return displayName((more.isEmpty() ? topic.title : topic.title + ": " + more).left(200).toStdString());
}

} // namespace

TopicsPanel::TopicsPanel(Editor& editor)
    : Panel(editor, {"topics", tr("Topics"), Right}), list_(new QListWidget),
      empty_(placeholder(tr("No topics.\n\nMeasure ▸ Read BCF lists those of a file."))), views_(new QComboBox),
      snapshot_(new QLabel), remarks_(plainLabel()), text_(new QPlainTextEdit), select_(new QPushButton(tr("Select"))),
      remove_(new QPushButton(tr("Remove All"))) {
    list_->setObjectName("topics");
    list_->setToolTip(tr("Click a topic to see what its author saw. Esc shows all again."));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setUniformItemSizes(true);
    views_->setToolTip(tr("The topic's viewpoints"));
    snapshot_->setAlignment(Qt::AlignCenter);
    remarks_->setObjectName("remarks");
    remarks_->setProperty("dim", true);
    text_->setReadOnly(true);
    text_->setTabChangesFocus(true);
    text_->setToolTip(tr("The topic and its comments"));
    select_->setToolTip(tr("Select the elements that the viewpoint is about"));
    remove_->setToolTip(tr("Take all topics out of the document"));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(select_);
    buttons->addWidget(remove_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(empty_);
    layout->addWidget(list_, 1);
    layout->addWidget(views_);
    layout->addWidget(snapshot_);
    layout->addWidget(remarks_);
    layout->addWidget(text_, 1);
    layout->addLayout(buttons);
    setFocusProxy(list_);

    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        list_->setCurrentRow(row); // focus makes a row current, but does not mark it
        showTopic();
    });
    connect(views_, &QComboBox::activated, this, &TopicsPanel::showView);
    connect(remove_, &QPushButton::clicked, this, [this] { editor_.take(ReviewStep{ReviewStep::RemoveTopics}); });
    connect(select_, &QPushButton::clicked, this, [this] {
        const QStringList guids = topic()->views.at(views_->currentIndex()).selected;
        editor_.performLong(tr("Selecting"), [guids](const SceneIndex& index, const NodeSet&, Progress&) {
            const Scene& scene = index.scene();
            return selectionEdit(scene, ClashElements(scene).withGuids(guids), tr("Select the elements of a topic"));
        });
    });
    connect(&placing_, &LatestTask::failed, &editor, &Editor::fail);
    follow(Changes::all());
}

std::shared_ptr<const Topic> TopicsPanel::topic() const {
    return list_->currentRow() >= 0 ? topics_.at(list_->currentRow()) : nullptr;
}

void TopicsPanel::follow(const Changes& changes) {
    if (changes.renumbering) {
        placing_.cancel();
    }
    if (!changes.everything && (!changes.review || topics_ == editor_.scene().data().review.topics)) {
        return;
    }
    showAll();
    list_->clear();
    topics_ = editor_.scene().data().review.topics;
    for (const std::shared_ptr<const Topic>& each : topics_) {
        auto* item = new QListWidgetItem(lineOfTopic(*each), list_);
        item->setForeground(verdictOf(each->status) == Verdict::Closed ? theme::dimText : theme::text);
    }
    empty_->setVisible(topics_.empty());
    remove_->setEnabled(!topics_.empty());
    showTopic();
}

void TopicsPanel::showTopic() {
    const std::shared_ptr<const Topic> chosen = topic();
    text_->setPlainText(chosen ? textOfTopic(*chosen) : QString());
    views_->clear();
    for (std::size_t number = 1; chosen && number <= chosen->views.size(); ++number) {
        views_->addItem(tr("Viewpoint %1 of %2").arg(formatCount(number), formatCount(chosen->views.size())));
    }
    views_->setVisible(views_->count() > 1);
    showView();
}

void TopicsPanel::showView() {
    select_->setEnabled(false);
    if (!inFront() || views_->count() == 0) {
        placing_.cancel();
        snapshot_->hide();
        remarks_->hide();
        override_.hide();
        if (std::exchange(cuts_, false)) {
            editor_.viewState().trySection({});
        }
        return;
    }
    placing_.start([this, view = topic()->views.at(views_->currentIndex()),
                    index = editor_.index()](Progress&) -> LatestTask::Finish {
        return [this, placed = placeView(view, index), picture = previewOf(view.snapshot)] {
            snapshot_->setPixmap(QPixmap::fromImage(picture));
            snapshot_->setVisible(!picture.isNull());
            remarks_->setText(placed.remarks.join(' '));
            remarks_->setVisible(!placed.remarks.empty());
            select_->setEnabled(!placed.selected.empty());
            // Its author may have had fewer models open, so nothing may stand before the elements that it is about.
            Appearance look{{{placed.selected, toPaint(theme::adding)}},
                            placed.selected.empty() ? placed.hidden : editor_.scene().objects() - placed.selected};
            for (const Appearance::Paint& paint : paintsOf(placed.paints)) {
                look.paints.push_back(paint);
                look.ghosted -= paint.objects;
            }
            override_.show(look);
            if (std::exchange(cuts_, placed.section.has_value()) || cuts_) {
                editor_.viewState().trySection(placed.section);
            }
            if (placed.camera) {
                editor_.viewState().setCamera(*placed.camera);
            } else if (!placed.selected.empty()) {
                editor_.viewState().frame(placed.selected);
            }
        };
    });
}

} // namespace lariat
