#pragma once

#include "core/io/export/task.h"
#include "core/io/import/source.h"
#include "core/scene/baseline.h"

namespace lariat {

/// What the nodes of one model were in its file, and what the user has made of them.
class Provenance {
public:
    /// The model must have a baseline, and `scene` must outlive this.
    Provenance(const Scene& scene, ModelId model);

    [[nodiscard]] ModelId modelId() const { return id_; }
    [[nodiscard]] const Model& model() const { return scene_.model(id_); }
    [[nodiscard]] const Baseline& baseline() const { return *model().baseline; }

    // Each is `none` for a node that came from no entity of this model.
    [[nodiscard]] std::uint32_t rowOf(NodeId id) const;
    [[nodiscard]] std::uint32_t recordOf(NodeId id) const;
    /// That of the group which its file has it in. An element's own body goes by the element.
    [[nodiscard]] std::uint32_t recordAbove(NodeId id) const;

    // These are for the nodes that did.
    /// Whether it is the object that holds a group's own shape.
    [[nodiscard]] bool isOwnBody(NodeId id) const;
    /// Takes it from where its file has it to where it stands, in the file's coordinates. Nothing unless that is rigid.
    [[nodiscard]] std::optional<Affine> moveOf(NodeId id) const;

private:
    const Scene& scene_;
    ModelId id_;
    std::vector<Affine> worlds_; ///< by row
    Affine fromFile_;
};

/// Tells whether objects can be written as their source has them.
class SourceCheck {
public:
    /// For any of `nodes`. `scene` must outlive this.
    SourceCheck(const Scene& scene, const NodeSet& nodes);

    /// Throws `Error`, with their names, unless the objects among `nodes` are all from one source of that format, none
    /// is reshaped or scaled, and that source is there as it was read. Adds to `notes` the edits that the file will
    /// lack.
    void require(std::span<const NodeId> nodes, const ExportFormat& format, const QString& path, QStringList& notes);

private:
    const Scene& scene_;
    NodeSet reshaped_;
    NodeSet painted_;
    IdSet present_; ///< the models whose sources have been looked at
};

/// A model's file, opened again with the options that it was read with.
class ReopenedSource {
public:
    /// Throws `Error` if it is not as it was then.
    ReopenedSource(const Model& model, Progress& progress);
    ReopenedSource(const ReopenedSource&) = delete;

    [[nodiscard]] const Source& source() const { return source_; }
    /// Unpacked and decoded.
    [[nodiscard]] QByteArray text(const QStringList& extensions);
    /// Throws `Error` unless the other files that have been read with it are as they were too.
    void requireSameSidecars() const;
    /// Tells of any text that could not be decoded.
    void noteBadText(ExportTask& task) const;

private:
    Model model_;
    Warnings warnings_;
    SidecarFiles sidecars_;
    Source source_;
};

/// The `Opened` of the model of the task's objects. It is kept from one file of an export to the next.
template <class Opened>
Opened& openSourceOf(ExportTask& task) try {
    const ModelId model = task.scene.origin(task.objects.front()).model;
    const auto* const known = std::any_cast<std::shared_ptr<Opened>>(task.carried);
    if (known == nullptr || (*known)->provenance.modelId() != model) {
        task.carried->reset();
        *task.carried = std::make_shared<Opened>(task.scene, model, task.progress);
    }
    return *std::any_cast<std::shared_ptr<Opened>>(*task.carried);
} catch (const Error& failure) {
    throwCannotWrite(task.path, messageOf(failure));
}

} // namespace lariat
