#pragma once

// From clashes to BCF topics, and back.
#include "core/review/clash_view.h"
#include "core/review/elements.h"
#include "core/review/groups.h"

#include <map>

namespace lariat {

/// A topic as it is in a file.
struct FiledTopic {
    struct File {
        QString name;
        QString project; ///< its GUID
    };
    /// What only Lariat writes: a clash of the topic, from which the next run can go on.
    struct Record {
        Clash clash; ///< its comments are the topic's
        std::array<ClashElement, 2> elements{};
        std::array<Stance, 2> stances{}; ///< when it was approved, or else when it was written
    };

    Topic topic;
    QStringList labels{};
    std::vector<File> files{};
    std::vector<Record> records{};
    QString sentStatus{}; ///< as Lariat wrote it, before anybody answered
    QString sentAssignee{};
};

/// Makes the topics of one run.
class TopicMaker {
public:
    /// `scene` and `run` must outlive this. `test` is the name of that from which the run is.
    TopicMaker(const Scene& scene, const ClashRun& run, QString test);

    /// Without a snapshot.
    [[nodiscard]] FiledTopic topicOf(const ClashGroup& group, const ClashView& view);

private:
    [[nodiscard]] QString describe(const Clash& clash) const;
    [[nodiscard]] QStringList guidsOf(const NodeSet& objects) const;

    const Scene& scene_;
    const ClashRun& run_;
    QString test_;
    Affine toBcf_;
    Affine toModel_;
    Stances stances_;
    std::map<QString, FiledTopic::File> files_; ///< by the labels of their models
};

/// The clashes that a file is about, as its answers leave them. A topic of another program is one if it selects just
/// two elements. Adds a warning if there are other topics.
[[nodiscard]] ClashRun runOfTopics(std::span<const FiledTopic> topics, const Scene& scene, QStringList& warnings);

/// What a topic's status says, whatever word its program uses.
enum class Verdict { Open, Reopened, Approved, Closed };
[[nodiscard]] Verdict verdictOf(const QString& status);

/// "1.200, 2.850, 3.000".
[[nodiscard]] QString describePosition(const Vec3& position);

} // namespace lariat
