#include "core/io/export/step/assembly.h"

#include "core/scene/models.h"

namespace lariat::step {
namespace {

/// Equal for variants that differ only by rounding.
std::string signatureOf(const Variant& variant) {
    std::string text = variant.name;
    const auto add = [&](const auto& value) { text.append(reinterpret_cast<const char*>(&value), sizeof value); };
    add(variant.kind);
    add(variant.product);
    for (const auto& [child, occurrence, placement, relabelling] : variant.children) {
        add(child);
        add(occurrence != nullptr ? occurrence->key : 0);
        for (const Vec3& column :
             {placement.linear[0] * 1e3, placement.linear[1] * 1e3, placement.linear[2] * 1e3, placement.translation}) {
            add(glm::round(column * 1e6) + 0.0);
        }
        text.append(relabelling.name.value_or("")).push_back('\0');
        for (const Property& property : relabelling.properties) {
            text.append(property.key).append(1, '\0').append(property.value).push_back('\0');
        }
    }
    return text;
}

class AssemblyPlanner {
public:
    AssemblyPlanner(const StepSource& source, const ExportTask& task)
        : source_(source), provenance_(source.provenance), task_(task), scene_(task.scene),
          nodes_(task.isLonePart ? task.objects : task.nodes) {}

    AssemblyPlan plan() && {
        findCommonChanges();
        for (const NodeId id : nodes_ | std::views::reverse) {
            task_.progress.report(0.5);
            std::vector<Planned> children = std::move(waiting_[id]);
            waiting_.erase(id);
            std::ranges::reverse(children);
            const NodeId parent = task_.isLonePart ? none : scene_.parent(id);
            if (parent == none && provenance_.rowOf(id) == 0 && recordOf(id) == none) {
                addTopsOfFile(id, std::move(children));
            } else {
                waiting_[parent].push_back(planNode(id, children));
            }
        }
        std::ranges::reverse(waiting_[none]);
        addRoots(waiting_[none]);
        return std::move(plan_);
    }

private:
    struct Planned {
        NodeId node;
        Variant variant;
        Affine frame; ///< of the variant, in the file that is written
        std::size_t objects = 0;
        bool isAsInSource = false; ///< but for its place and its labels
    };

    [[nodiscard]] std::uint32_t recordOf(NodeId id) const {
        const std::uint32_t record = provenance_.recordOf(id);
        if (record != none && record >= source_.instances.size()) {
            throwCannotWrite(task_.path, Text::tr("the scene does not fit its source. Reload the model"));
        }
        return record;
    }
    [[nodiscard]] bool standsForOccurrence(NodeId id) const {
        return recordOf(id) != none && !provenance_.isOwnBody(id);
    }
    [[nodiscard]] std::uint32_t productOf(NodeId id) const {
        return source_.definerOf(source_.instances[recordOf(id)].product);
    }

    [[nodiscard]] Relabelling changesOf(NodeId id) const {
        return {keepsItsName(scene_, id) ? std::nullopt : std::optional(scene_.name(id)), scene_.changedProperties(id)};
    }

    void findCommonChanges() {
        for (const NodeId id : nodes_) {
            if (!standsForOccurrence(id)) {
                continue;
            }
            const Relabelling own = changesOf(id);
            Relabelling& common = plan_.products.try_emplace(productOf(id), own).first->second;
            common.name = common.name == own.name ? own.name : std::nullopt;
            std::erase_if(common.properties, [&, isRoot = task_.isLonePart || source_.instances[recordOf(id)].parent ==
                                                                                  none](const Property& property) {
                return std::ranges::count(own.properties, property) == 0 ||
                       (property.key == occurrenceNameKey && !isRoot);
            });
        }
    }

    /// Those that its product does not get.
    [[nodiscard]] Relabelling ownChangesOf(NodeId id) const {
        if (recordOf(id) == none) {
            return {.properties = scene_.changedProperties(id)};
        }
        Relabelling own = changesOf(id);
        if (standsForOccurrence(id)) {
            const Relabelling& common = plan_.products.at(productOf(id));
            own.name = common.name ? std::nullopt : own.name;
            std::erase_if(own.properties,
                          [&](const Property& each) { return std::ranges::count(common.properties, each) > 0; });
        }
        return own;
    }

    [[nodiscard]] Affine moveOf(NodeId id) const {
        const Affine move = provenance_.moveOf(id).value_or(Affine());
        return {move.linear, move.translation * source_.reading.model.unit};
    }

    /// Whether `children` are all that the source has in the group, as it has them.
    [[nodiscard]] bool areAsInSource(NodeId group, const std::vector<Planned>& children, std::size_t objects) const {
        const Affine move = moveOf(group);
        std::unordered_set<std::uint32_t> rows;
        for (const Planned& child : children) {
            if (!child.isAsInSource || !ownChangesOf(child.node).empty()) {
                return false;
            }
            const std::uint32_t row = provenance_.rowOf(child.node);
            if (provenance_.baseline().parents[row] != provenance_.rowOf(group) || !rows.insert(row).second ||
                !nearlyEqual(child.frame, move * source_.worlds[recordOf(child.node)])) {
                return false;
            }
            objects -= child.objects;
        }
        return objects == 0;
    }

    Planned planNode(NodeId id, const std::vector<Planned>& children) {
        const std::uint32_t record = recordOf(id);
        if (record == none) {
            return {id, {Variant::Assembly, none, scene_.name(id), placedIn({}, children)}, {}};
        }
        Planned planned{id, {Variant::Whole, productOf(id)}, moveOf(id) * source_.worlds[record]};
        planned.variant.name = source_.product(productOf(id)).definition == 0 ? scene_.name(id) : "";
        const StepSource::Below& below = source_.below[record];
        const bool isMovedRoot = scene_.parent(id) == none && !nearlyEqual(planned.frame, Affine());
        if (provenance_.isOwnBody(id)) {
            planned.variant.kind = cameHidden(scene_, id) ? Variant::HiddenBodies : Variant::ShownBodies;
            planned.objects = 1;
            planned.isAsInSource = true;
        } else if (scene_.isObject(id) ||
                   (!below.hasExternals && !isMovedRoot && areAsInSource(id, children, below.objects))) {
            planned.objects = below.objects;
            planned.isAsInSource = true;
        } else if (children.size() == 1 && isJustItsBody(children.front(), planned)) {
            planned.variant.kind = children.front().variant.kind;
        } else {
            // Nothing above a root can say where it is, so its children do.
            planned.frame = scene_.parent(id) == none ? Affine() : planned.frame;
            planned.variant.kind = Variant::Assembly;
            planned.variant.children = placedIn(planned.frame, children);
        }
        return planned;
    }

    [[nodiscard]] bool isJustItsBody(const Planned& child, const Planned& group) const {
        return recordOf(child.node) == recordOf(group.node) && provenance_.isOwnBody(child.node) &&
               nearlyEqual(child.frame, group.frame) && ownChangesOf(child.node).empty();
    }

    std::uint32_t numberOf(const Variant& variant) {
        const auto [known, isNew] = numbers_.try_emplace(signatureOf(variant), plan_.variants.size());
        if (isNew) {
            plan_.variants.push_back(variant);
        }
        return known->second;
    }

    std::vector<Variant::Child> placedIn(const Affine& frame, const std::vector<Planned>& children) {
        const Affine back = frame.inverse().value_or(Affine());
        std::vector<Variant::Child> placed;
        placed.reserve(children.size());
        for (const Planned& child : children) {
            placed.push_back(
                {numberOf(child.variant),
                 standsForOccurrence(child.node) ? source_.instances[recordOf(child.node)].occurrence : nullptr,
                 back * child.frame, ownChangesOf(child.node)});
        }
        return placed;
    }

    [[nodiscard]] std::size_t objectsInSource() const {
        std::size_t objects = 0;
        for (std::size_t record = 0; record < source_.instances.size(); ++record) {
            objects += source_.instances[record].parent == none ? source_.below[record].objects : 0;
        }
        return objects;
    }

    /// The top of a file with several roots is no product.
    void addTopsOfFile(NodeId top, std::vector<Planned> children) {
        plan_.isWhole = source_.reading.files.size() == 1 && moveOf(top) == Affine() &&
                        areAsInSource(top, children, objectsInSource());
        topsOfFile_ = children.size();
        std::ranges::move(children | std::views::reverse, std::back_inserter(waiting_[none]));
    }

    void addRoots(const std::vector<Planned>& tops) {
        plan_.isWhole = plan_.isWhole && tops.size() == topsOfFile_;
        std::unordered_set<std::uint32_t> products;
        const auto canBeRoot = [&](const Planned& top) {
            const std::uint32_t record = recordOf(top.node);
            const bool isRoot = record == none || source_.instances[record].parent == none;
            return isRoot && nearlyEqual(top.frame, Affine()) && (record == none || ownChangesOf(top.node).empty()) &&
                   (record == none || products.insert(top.variant.product).second);
        };
        if (plan_.isWhole) {
            for (const std::uint32_t root : source_.reading.model.roots) {
                plan_.roots.push_back(numberOf({Variant::Whole, root}));
            }
        } else if (task_.isLonePart || std::ranges::all_of(tops, canBeRoot)) {
            std::ranges::transform(tops, std::back_inserter(plan_.roots),
                                   [&](const Planned& top) { return numberOf(top.variant); });
            plan_.isWhole = !task_.isLonePart && source_.reading.files.size() == 1 && tops.size() == 1 &&
                            tops.front().variant.kind == Variant::Whole && tops.front().objects == objectsInSource();
        } else {
            plan_.roots = {numberOf({Variant::Assembly, none, provenance_.model().label, placedIn({}, tops)})};
        }
    }

    const StepSource& source_;
    const Provenance& provenance_;
    const ExportTask& task_;
    const Scene& scene_;
    const std::vector<NodeId>& nodes_;
    AssemblyPlan plan_;
    std::unordered_map<NodeId, std::vector<Planned>> waiting_; ///< by group, those in it that are planned, last first
    std::unordered_map<std::string, std::uint32_t> numbers_;   ///< of the variants, by signature
    std::size_t topsOfFile_ = 0;
};

} // namespace

AssemblyPlan planAssembly(const StepSource& source, const ExportTask& task) {
    return AssemblyPlanner(source, task).plan();
}

} // namespace lariat::step
