#include "core/revisions/reload_report.h"

#include "core/base/error.h"
#include "core/base/units.h"

namespace lariat {

void ReloadReport::addConflict(const std::string& name, const QString& what) {
    constexpr qsizetype mostListed = 1000;
    if (listed_.size() < mostListed) {
        listed_ << QString("“%1” %2.").arg(QString::fromStdString(name).left(200), what);
    } else {
        ++unlisted_;
    }
}

QStringList ReloadReport::conflicts() const {
    QStringList all = listed_;
    if (unlisted_ > 0) {
        all << Text::tr("There are %1 more such.").arg(formatCount(unlisted_));
    }
    if (counts.staleInMerges > 0) {
        all << Text::tr("Elements that you have merged have changed or are gone: %1. The merged objects are as "
                        "they were.")
                   .arg(formatCount(counts.staleInMerges));
    }
    return all;
}

QString ReloadReport::summary() const {
    QStringList parts;
    for (const auto& [count, form] :
         {std::pair(counts.added, Text::tr("%1 added")), std::pair(counts.removed, Text::tr("%1 removed")),
          std::pair(counts.updated, Text::tr("%1 updated"))}) {
        if (count > 0) {
            parts << form.arg(formatCount(count));
        }
    }
    return (parts << Text::tr("%1 unchanged").arg(formatCount(counts.unchanged))).join(", ");
}

} // namespace lariat
