#pragma once

#include "app/editor/files.h"
#include "core/io/import/load.h"

namespace lariat {

/// Reads models and documents as jobs, and the last models again with other options.
class Imports : public QObject {
    Q_OBJECT

public:
    struct Reading {
        QStringList paths;
        ImportOptions options;
        bool added = false; ///< to a scene, and not opened in its place
        QString size{};
        std::uint64_t revision = 0;
        QStringList foldersAsked{}; ///< those that the user has allowed or refused
        bool badText = false;
        bool isAgain = false;   ///< it takes the place of the import that led to `revision`
        QStringList bcfPaths{}; ///< which wait for the models that they are about
        QByteArray stamp{};     ///< of a single file, from before it was read
    };
    using Read = std::function<void(const Reading&, std::shared_ptr<std::vector<Contents>>)>;

    Imports(Editor& editor, Files& files) : editor_(editor), files_(files) {}

    /// Asks whether the models that `title` names may read files in `folders`. Without it, they may not.
    std::function<bool(const QString& title, const QStringList& folders)> mayReadFrom;

    /// Reads the files in a job, and again if the user allows further folders. `then` follows directly.
    void read(const QString& label, const Reading& reading, const Read& then);

    /// Replaces the scene with the files together. If any cannot be read, nothing changes.
    void open(const QStringList& paths, const ImportOptions& options = {}) { takeAll({paths, options, false}); }
    /// Adds them to the scene, as one step.
    void add(const QStringList& paths, const ImportOptions& options = {}) { takeAll({paths, options, true}); }

    /// Whether the last thing to change the scene was the adding of models, or their opening if it has not been saved
    /// since.
    [[nodiscard]] bool canReread() const;
    /// Those models, how they were read, and how large they came out.
    [[nodiscard]] Reading last() const { return last_.value_or(Reading()); }
    /// Takes that back, and does it with other options.
    void reread(const ImportOptions& options);

Q_SIGNALS:
    /// The user wants the models just read with other options.
    void correctionWanted();
    /// One of the files is BCF. It comes in turn, after the models that were given with it.
    void bcfGiven(const QString& path);

private:
    void takeAll(const Reading& wanted);
    /// Opens or adds.
    void take(const Reading& wanted);
    void passOnBcf(Reading& reading);
    void announce(Reading reading, const NodeSet& nodes, const Contents& told);
    /// Undoes the edit that led to `revision`, with the selections since.
    void takeBack(std::uint64_t revision, const Jobs::Finish& then);

    Editor& editor_;
    Files& files_;
    std::optional<Reading> last_;
};

} // namespace lariat
