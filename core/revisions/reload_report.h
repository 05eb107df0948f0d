#pragma once

#include <QStringList>

#include <string>

namespace lariat {

/// What a reload tells the user: how many objects it changed, and which edits it could not keep.
class ReloadReport {
public:
    struct Counts {
        std::size_t added = 0;
        std::size_t removed = 0;
        std::size_t updated = 0;
        std::size_t unchanged = 0;
        std::size_t staleInMerges = 0; ///< elements that the user has merged, and the file has changed or lost
    };
    Counts counts;

    /// `what` completes a sentence that starts with the name. Past the first thousand, conflicts are only counted.
    void addConflict(const std::string& name, const QString& what);

    [[nodiscard]] QString summary() const;
    [[nodiscard]] QStringList conflicts() const;

private:
    QStringList listed_;
    std::size_t unlisted_ = 0;
};

} // namespace lariat
