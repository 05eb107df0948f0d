#pragma once

#include "core/io/import/step/kernel.h"

#include <Message_ProgressIndicator.hxx>
#include <NCollection_DataMap.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <TopoDS_Shape.hxx>

namespace lariat::step {

using NumbersOfShapes = NCollection_DataMap<TopoDS_Shape, int, TopTools_ShapeMapHasher>;

/// A body of Open CASCADE's.
struct Exact {
    TopoDS_Shape shape;
    std::vector<TopoDS_Shape> faces; ///< what each of the file's has become: one face, several, or null
};

/// Runs `work`, and returns false if Open CASCADE failed or crashed in it.
bool survives(const std::function<void()>& work);

/// Passes the progress of one of Open CASCADE's algorithms on, as the stretch of a task from `from` to `to`.
class Stretch final : public Message_ProgressIndicator {
public:
    Stretch(const Report& report, double from, double to) : report_(report), from_(from), to_(to) {}

private:
    void Show(const Message_ProgressScope&, const bool) override { report_(std::lerp(from_, to_, GetPosition())); }

    const Report& report_;
    double from_;
    double to_;
};

[[nodiscard]] double diagonalOf(const TopoDS_Shape& shape);

/// Triangles that meet along shared edges, with the normals of the true surfaces. Reports from a half to 1.
[[nodiscard]] FaceMesh faceMeshOf(const Exact& body, const Fineness& fineness, const Report& report);

/// Make only one. It turns a crash within Open CASCADE into the loss of a face or a body, for the whole process.
class OpenCascade final : public Kernel {
public:
    OpenCascade();

    [[nodiscard]] FaceMesh mesh(const Brep& brep, const Fineness& fineness, const Report& report) const override;
    [[nodiscard]] Model readIges(const Source& source, SceneBuilder& scene) const override;

private:
    mutable std::mutex translating_; ///< its parser and its units are global
};

} // namespace lariat::step
