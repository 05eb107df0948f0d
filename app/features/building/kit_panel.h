#pragma once

#include "app/ui/panel.h"
#include "render/offscreen_renderer.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace lariat {

/// Shows what there is to build with: the files of a folder, and the other models of the scene.
class KitPanel : public Panel {
    Q_OBJECT

public:
    explicit KitPanel(Editor& editor);

    void showFolder(const QString& folder);
    [[nodiscard]] bool isDrawing() const { return drawing_.busy(); }

protected:
    void follow(const Changes& changes) override;
    void frontChanged() override;

private:
    /// As a `PieceStep` names them.
    [[nodiscard]] QStringList pieces() const;
    [[nodiscard]] bool canReplace() const { return list_->currentItem() != nullptr && !editor_.selection().empty(); }
    void replaceSelection();
    void fill();
    void drawNext();

    QLabel* folderName_;
    QPushButton* replace_;
    QListWidget* list_;
    QLabel* empty_;
    QString folder_;
    QStringList files_;
    QStringList listed_;
    QHash<QString, QIcon> thumbnails_; ///< null for one that could not be drawn
    std::optional<OffscreenRenderer> renderer_;
    LatestTask drawing_;
};

} // namespace lariat
