#pragma once

#include "app/editor/editor.h"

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

} // namespace lariat
