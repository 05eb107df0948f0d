#pragma once

#include "core/spatial/clash/relations.h"
#include "render/frame.h"

#include <QAbstractItemModel>

namespace lariat {

/// Pairs of objects, each under one of its two.
struct PairGroups {
    struct Group {
        NodeId object;
        std::vector<std::uint32_t> pairs{}; ///< places in `pairs`
    };

    std::vector<ObjectPair> pairs{};
    std::vector<Group> groups{}; ///< the largest first

    /// A pair goes under its object that is in `first`. If both are, it goes under the one with more pairs, which is
    /// more likely to be the one at fault.
    [[nodiscard]] static PairGroups of(std::vector<ObjectPair> pairs, const NodeSet& first);
};

/// The rows of the Clashes panel: an object, and below it those that it is paired with.
class ClashList : public QAbstractItemModel {
    Q_OBJECT

public:
    /// `scene` must outlive the list, and keep its ids while there are rows.
    ClashList(const Scene& scene, QObject* parent) : QAbstractItemModel(parent), scene_(scene) {}

    void setPairs(std::shared_ptr<const PairGroups> pairs, bool withGaps);
    void clear() { setPairs(std::make_shared<const PairGroups>(), false); }
    [[nodiscard]] const std::shared_ptr<const PairGroups>& found() const { return found_; }

    /// What a row stands for.
    struct Focus {
        NodeId object = none;
        NodeSet others{};
        std::vector<Vec3> places{};
    };
    [[nodiscard]] Focus focusOf(const QModelIndex& row) const;
    /// The row of the pair of `object` and `other`, or of the group of `object` if `other` is `none`. It may be
    /// invalid.
    [[nodiscard]] QModelIndex rowOf(NodeId object, NodeId other) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 2; }
    [[nodiscard]] QVariant data(const QModelIndex& row, int role) const override;

private:
    [[nodiscard]] const PairGroups::Group& groupOf(const QModelIndex& row) const;
    /// One for a pair's row, and all for a group's.
    [[nodiscard]] std::span<const std::uint32_t> pairsOf(const QModelIndex& row) const;

    const Scene& scene_;
    std::shared_ptr<const PairGroups> found_ = std::make_shared<const PairGroups>();
    bool withGaps_ = false;
};

/// The focus's object in one colour and the others in another, with the places marked and the rest ghosted. One that
/// might hide its partner wholly is a ghost too, in its colour.
[[nodiscard]] Appearance appearanceOf(const ClashList::Focus& focus, const Scene& scene);

/// What to frame: both sides whole, unless one is so much the larger that the other would be lost to sight.
[[nodiscard]] Box boxToFrame(const ClashList::Focus& focus, const Scene& scene);
/// The places, and a little around them.
[[nodiscard]] Box boxOfPlaces(const ClashList::Focus& focus, const Scene& scene);

} // namespace lariat
