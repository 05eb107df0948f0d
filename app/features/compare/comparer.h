#pragma once

#include "app/editor/editor.h"

#include <QAbstractTableModel>
#include <QIcon>

namespace lariat {

/// Holds the scene against another revision, and does so again after each edit.
class Comparer : public QObject {
    Q_OBJECT

public:
    struct Findings {
        Scene scene;                             ///< the document's, as it was then
        std::shared_ptr<const SceneIndex> other; ///< placed where the scene's model stands
        Affine placing;
        QString howPlaced; ///< empty if it was left where it is
        bool otherIsNewer;
        Comparison comparison;
        std::array<NodeSet, fates.size()> objects{}; ///< by fate, each by `idOf`

        [[nodiscard]] const Scene& before() const { return otherIsNewer ? scene : other->scene(); }
        [[nodiscard]] const Scene& after() const { return otherIsNewer ? other->scene() : scene; }
        /// The fate of the objects that only the other revision has.
        [[nodiscard]] Fate absent() const { return otherIsNewer ? Fate::Added : Fate::Removed; }
        /// Each is `none` if that side lacks the object.
        [[nodiscard]] NodeId inScene(const Difference& each) const { return otherIsNewer ? each.before : each.after; }
        [[nodiscard]] NodeId inOther(const Difference& each) const { return otherIsNewer ? each.after : each.before; }
        /// In the scene if it is there, and otherwise in the other revision.
        [[nodiscard]] NodeId idOf(const Difference& each) const {
            return inScene(each) != none ? inScene(each) : inOther(each);
        }
        [[nodiscard]] const Scene& sceneOf(Fate fate) const { return fate == absent() ? other->scene() : scene; }
    };

    explicit Comparer(Editor& editor);

    /// Calls `read` in a job. If that fails, the comparison that there was goes on. With `inPlace`, it gives an earlier
    /// state of the whole scene.
    void start(const QString& name, std::function<Scene(Progress&)> read, bool inPlace = false);
    void setOtherIsNewer(bool newer);
    void stop();

    /// Of the other revision. Empty if there is none.
    [[nodiscard]] const QString& name() const { return name_; }
    [[nodiscard]] bool otherIsNewer() const { return otherIsNewer_; }
    /// Null until they are there. They may be an edit behind, but their ids hold.
    [[nodiscard]] const std::shared_ptr<const Findings>& findings() const { return findings_; }
    /// Why there are none, if they are not on their way.
    [[nodiscard]] const QString& failure() const { return failure_; }

Q_SIGNALS:
    void started();
    void changed();

private:
    void refresh();
    void conclude(std::shared_ptr<const Findings> findings, const QString& failure = {});

    Editor& editor_;
    QString name_;
    Scene other_;
    bool inPlace_ = false;
    bool otherIsNewer_ = false;
    std::shared_ptr<const Findings> findings_;
    QString failure_;
    LatestTask task_;
};

[[nodiscard]] QColor colourOf(Fate fate);

/// A row for each object that differs, one fate after another: its name, and how it differs.
class DifferenceModel : public QAbstractTableModel {
public:
    struct Entry {
        Fate fate;
        Difference difference;
    };

    explicit DifferenceModel(QObject* parent);

    /// `findings` may be null.
    void display(std::shared_ptr<const Comparer::Findings> findings);

    [[nodiscard]] Entry entryAt(int row) const;
    [[nodiscard]] int firstRowOf(Fate fate) const;
    /// -1 if this object of the scene is not listed.
    [[nodiscard]] int rowOf(NodeId object) const;
    /// All that there is to say of a row, a line for each thing.
    [[nodiscard]] QString detailsOf(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    std::shared_ptr<const Comparer::Findings> findings_;
    std::array<QIcon, fates.size()> dots_;
};

} // namespace lariat
