#include "core/io/import/ifc/faults.h"

namespace lariat::ifc {
namespace {

constexpr qsizetype mostExamples = 3;
constexpr qsizetype mostCauses = 20;

} // namespace

void Faults::addElement(const QString& fault, const QString& element) {
    Sufferers& sufferers = elements_[fault];
    ++sufferers.count;
    if (sufferers.examples.size() < mostExamples) {
        sufferers.examples.append(element);
    }
}

QString Faults::aboutElements() const {
    std::vector<std::pair<QString, Sufferers>> commonestFirst(elements_.begin(), elements_.end());
    std::ranges::stable_sort(commonestFirst, std::greater(), [](const auto& entry) { return entry.second.count; });
    QStringList causes;
    for (const auto& [fault, sufferers] : commonestFirst) {
        if (causes.size() == mostCauses) {
            causes.append(Text::tr("and more"));
            break;
        }
        const QString more = std::cmp_greater(sufferers.count, mostExamples) ? ", …" : "";
        causes.append(
            QString("%1 %2 (%3%4)").arg(formatCount(sufferers.count), fault, sufferers.examples.join(", "), more));
    }
    return Text::tr("Some elements are not whole: %1.").arg(causes.join("; "));
}

void Faults::report(Warnings& warnings) const {
    if (!elements_.empty()) {
        warnings.add(aboutElements());
    }
    for (const auto& [cause, count] : facts_) {
        warnings.add(Text::tr("Relations, properties, units or styles were left out, because %1: %2.")
                         .arg(cause, formatCount(count)));
    }
}

} // namespace lariat::ifc
