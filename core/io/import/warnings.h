#pragma once

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/io/import/load.h"

#include <QStringList>

#include <mutex>

namespace lariat {

/// What an import repaired, missed or dropped: each said once, and no more than a person would read.
/// Any thread may add to it.
class Warnings {
public:
    void add(const QString& warning) {
        const std::scoped_lock lock(lock_);
        if (list_.size() < most && !list_.contains(warning)) {
            list_.append(warning);
        } else if (list_.size() == most) {
            list_.append(Text::tr("Further warnings are left out."));
        }
    }
    /// Puts `count` in the place of %1. Adds nothing if it is zero.
    void addCount(const QString& warning, std::size_t count) {
        if (count > 0) {
            add(warning.arg(formatCount(count)));
        }
    }
    void addBadIndices(std::size_t faces) {
        addCount(Text::tr("Faces with an index out of range were left out: %1."), faces);
    }
    /// For a file in a `folder` that the model may not read.
    void addWithheld(const QString& warning, const QString& folder) {
        add(warning);
        const std::scoped_lock lock(lock_);
        if (questions_.folders.size() < mostFolders && !questions_.folders.contains(folder)) {
            questions_.folders.append(folder);
        }
    }
    void addBadText(const QString& encoding) {
        add(Text::tr("Some of its text is not valid %1, so names may be garbled. Save it as UTF-8, or name its "
                     "encoding with --encoding, such as windows-1252, windows-1251 or Shift_JIS.")
                .arg(encoding));
        const std::scoped_lock lock(lock_);
        questions_.encoding = true;
    }
    void addUnsoundChannels(std::size_t channels) {
        addCount(Text::tr("Channels of animations whose keys make no sense were left out: %1."), channels);
    }

    [[nodiscard]] const QStringList& list() const { return list_; }
    [[nodiscard]] const ImportQuestions& questions() const { return questions_; }

private:
    static constexpr qsizetype most = 200;
    static constexpr qsizetype mostFolders = 12; ///< one question must be able to show them all
    std::mutex lock_;
    QStringList list_;
    ImportQuestions questions_;
};

} // namespace lariat
