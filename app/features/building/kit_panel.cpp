#include "app/features/building/kit_panel.h"

#include "app/ui/fields.h"
#include "app/ui/file_chooser.h"
#include "app/ui/theme.h"
#include "app/view/canvas.h"
#include "core/scene/measure.h"
#include "core/steps/runner.h"

#include <QDir>
#include <QGridLayout>
#include <QSettings>

namespace lariat {
namespace {

constexpr int thumbnailSide = 72;
constexpr qsizetype mostPieces = 2000;
/// A larger file can be placed, but gets no picture: reading it would hold up all others.
constexpr qint64 largestPictured = 50'000'000;

QImage thumbnailOf(const QString& piece, const Scene& scene, const OffscreenRenderer& renderer, Progress& progress) {
    StepContext context{progress};
    const SceneIndex index(PieceStep{.piece = piece}.pieceIn(scene, context).sceneAt({}));
    const Camera camera = framing(lookingFrom(Camera(), Vec3(1, 0.8, 1.4)), bulkBounds(index.scene()), 1);
    const Look look{.view = {withDepthRange(camera, index.bounds()), Vec2(thumbnailSide)},
                    .pixelRatio = 2,
                    .finish = {Backdrop::None, false, false}};
    QStringList ignored;
    return renderer.take(index, look, {}, progress, ignored);
}

} // namespace

KitPanel::KitPanel(Editor& editor)
    : Panel(editor, {"kit", tr("Kit"), Bottom}), folderName_(plainLabel()),
      replace_(new QPushButton(tr("Replace the Selection"))), list_(new QListWidget),
      empty_(placeholder(tr("Choose a folder of models to build with."))) {
    auto* choose = new QPushButton(theme::icon("open"), tr("Folder…"));
    choose->setToolTip(tr("Show the models of a folder"));
    replace_->setObjectName("replaceSelection");
    replace_->setToolTip(tr("Put the chosen piece in the place of each selected thing, with its name and properties"));
    folderName_->setWordWrap(false);
    folderName_->setProperty("dim", true);
    folderName_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    list_->setObjectName("pieces");
    list_->setToolTip(tr("Click a piece, and then where it is to stand"));
    list_->setViewMode(QListView::IconMode);
    list_->setMovement(QListView::Static);
    list_->setResizeMode(QListView::Adjust);
    list_->setIconSize({thumbnailSide, thumbnailSide});
    list_->setGridSize({thumbnailSide + 36, thumbnailSide + fontMetrics().height() + 12});
    list_->setTextElideMode(Qt::ElideMiddle);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSpacing(4);
    layout->addWidget(choose, 0, 0);
    layout->addWidget(folderName_, 0, 1);
    layout->addWidget(replace_, 0, 2);
    layout->addWidget(list_, 1, 0, 1, 3);
    layout->addWidget(empty_, 1, 0, 1, 3);
    layout->setColumnStretch(1, 1);
    setFocusProxy(choose);

    const auto take = [this](const QListWidgetItem* item) {
        editor_.takeInHand(PieceStep{.piece = item->data(Qt::UserRole).toString()});
    };
    connect(list_, &QListWidget::itemClicked, this, take);
    connect(list_, &QListWidget::itemActivated, this, take);
    connect(list_, &QListWidget::currentRowChanged, this, [this] { replace_->setEnabled(canReplace()); });
    connect(replace_, &QPushButton::clicked, this, &KitPanel::replaceSelection);
    connect(choose, &QPushButton::clicked, this, [this] {
        if (const QString folder = FileChooser(*window(), "kit", tr("Choose a Kit")).folder(); !folder.isEmpty()) {
            showFolder(folder);
        }
    });
    folder_ = QSettings().value("kit/folder").toString();
}

void KitPanel::showFolder(const QString& folder) {
    folder_ = folder;
    QSettings().setValue("kit/folder", folder);
    folderName_->setText(QDir::toNativeSeparators(folder));
    files_.clear();
    thumbnails_.clear();
    const QFileInfoList found =
        folder.isEmpty()
            ? QFileInfoList()
            : QDir(folder).entryInfoList(importPatterns() << "*.lariat", QDir::Files, QDir::Name | QDir::IgnoreCase);
    for (const QFileInfo& file : found.mid(0, mostPieces)) {
        files_ << file.absoluteFilePath();
    }
    if (found.size() > mostPieces) {
        folderName_->setText(tr("The first %1 of %2").arg(formatCount(mostPieces), folderName_->text()));
    }
    fill();
}

void KitPanel::replaceSelection() {
    editor_.set(&Settings::tool, ToolKind::Select);
    editor_.take(PieceStep{PieceStep::ReplaceWith, list_->currentItem()->data(Qt::UserRole).toString()});
}

void KitPanel::follow(const Changes& changes) {
    replace_->setEnabled(canReplace());
    if (!inFront()) {
        return;
    }
    if (changes.everything) {
        showFolder(folder_);
    } else if (changes.tree && pieces() != listed_) {
        fill();
    }
}

void KitPanel::frontChanged() {
    if (inFront()) {
        showFolder(folder_);
    } else {
        drawing_.cancel();
    }
}

QStringList KitPanel::pieces() const {
    QStringList all = files_;
    for (const ModelId id : modelsOf(editor_.scene(), editor_.scene().nodes())) {
        if (const Model& model = editor_.scene().model(id); !files_.contains(model.file.path)) {
            all << QString::fromStdString(model.label);
        }
    }
    return all;
}

void KitPanel::fill() {
    const QString current =
        list_->currentItem() != nullptr ? list_->currentItem()->data(Qt::UserRole).toString() : QString();
    listed_ = pieces();
    list_->clear();
    for (const QString& piece : listed_) {
        const bool isFile = list_->count() < files_.size();
        const QIcon thumbnail = thumbnails_.value(piece);
        auto* item = new QListWidgetItem(
            thumbnail.isNull() ? theme::icon("object") : thumbnail,
            displayName((isFile ? QFileInfo(piece).completeBaseName() : piece).toStdString()), list_);
        item->setData(Qt::UserRole, piece);
        item->setToolTip(isFile ? displayName(QFileInfo(piece).fileName().toStdString())
                                : tr("%1, of this scene").arg(item->text()));
    }
    list_->setCurrentRow(static_cast<int>(listed_.indexOf(current)));
    empty_->setVisible(listed_.empty());
    replace_->setEnabled(canReplace());
    drawNext();
}

void KitPanel::drawNext() {
    const auto next = std::ranges::find_if(listed_, [&](const QString& piece) { return !thumbnails_.contains(piece); });
    if (next == listed_.end() || (!renderer_ && !Canvas::available())) {
        return;
    }
    if (!renderer_) {
        renderer_.emplace();
    }
    drawing_.start([this, piece = *next, scene = editor_.scene(),
                    renderer = *renderer_](Progress& progress) -> LatestTask::Finish {
        QImage picture;
        try {
            picture =
                QFileInfo(piece).size() > largestPictured ? QImage() : thumbnailOf(piece, scene, renderer, progress);
        } catch (const Error&) { // it keeps the plain icon, and says why when it is taken
            picture = {};
        }
        return [this, piece, picture] {
            const QIcon icon = thumbnails_[piece] = picture.isNull() ? QIcon() : QIcon(QPixmap::fromImage(picture));
            if (QListWidgetItem* const item = list_->item(static_cast<int>(listed_.indexOf(piece)));
                item != nullptr && !icon.isNull()) {
                item->setIcon(icon);
            }
            drawNext();
        };
    });
}

} // namespace lariat
