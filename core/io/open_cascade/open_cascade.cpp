#include "core/io/open_cascade/open_cascade.h"
#include "core/io/open_cascade/rims.h"

#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Geom_Surface.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <OSD.hxx>
#include <STEPControl_Controller.hxx>
#include <ShapeBuild_ReShape.hxx>
#include <ShapeFix_Face.hxx>
#include <ShapeFix_Shape.hxx>
#include <ShapeFix_Solid.hxx>
#include <ShapeFix_Wire.hxx>
#include <Standard_Version.hxx>
#include <StepAP214.hxx>
#include <StepAP214_Protocol.hxx>
#include <StepData_StepModel.hxx>
#include <StepFile_Read.hxx>
#include <StepGeom_CurveBoundedSurface.hxx>
#include <StepShape_FaceSurface.hxx>
#include <StepToGeom.hxx>
#include <StepToTopoDS_NMTool.hxx>
#include <StepToTopoDS_Tool.hxx>
#include <StepToTopoDS_TranslateCurveBoundedSurface.hxx>
#include <StepToTopoDS_TranslateFace.hxx>
#include <TopoDS_Compound.hxx>
#include <TopoDS_Shell.hxx>
#include <TopoDS_Solid.hxx>
#include <Transfer_TransientProcess.hxx>
#if OCC_VERSION_HEX >= 0x070800
#include <StepData_Factors.hxx>
#else
#include <StepData_GlobalFactors.hxx>
#endif

#include <sstream>

namespace lariat::step {
namespace {

/// The widest gap that mending may close, in millimetres, as in Open CASCADE's own reader.
constexpr double widestGap = 1;

/// Turns the faces of one body into Open CASCADE's, so that they share their edges.
class Translator {
public:
    explicit Translator(const Brep& brep) : units_(brep.units) {
        std::istringstream text(brep.text);
        const Handle(StepData_StepModel) model = new StepData_StepModel;
        model->SetProtocol(StepAP214::Protocol());
        survives([&] { StepFile_Read("", &text, model, StepAP214::Protocol()); });
        for (int number = 1; number <= model->NbEntities(); ++number) {
            entities_.emplace(model->IdentLabel(model->Value(number)), model->Value(number));
        }
        process_->SetModel(model);
        process_->SetTraceLevel(0);
        shared_.Init({}, process_);
    }

    /// Null if it fails.
    TopoDS_Shape face(int id) {
        TopoDS_Shape shape;
#if OCC_VERSION_HEX >= 0x070800
        StepData_Factors factors;
        factors.InitializeFactors(units_.length, units_.angle, 1);
        survives([&] { shape = translate(entities_[id], factors); });
#else
        StepData_GlobalFactors::Intance().InitializeFactors(units_.length, units_.angle, 1);
        survives([&] { shape = translate(entities_[id]); });
#endif
        return shape;
    }

private:
    TopoDS_Shape translate(const Handle(Standard_Transient) & entity, const auto&... factors) {
        if (const auto face = Handle(StepShape_FaceSurface)::DownCast(entity)) {
            StepToTopoDS_TranslateFace translator;
            translator.SetPrecision(units_.tolerance);
            translator.SetMaxTol(widestGap);
            StepToTopoDS_NMTool manifoldOnly;
            translator.Init(face, shared_, manifoldOnly, factors...);
            return translator.IsDone() ? translator.Value() : TopoDS_Shape();
        }
        if (const auto bounded = Handle(StepGeom_CurveBoundedSurface)::DownCast(entity)) {
            StepToTopoDS_TranslateCurveBoundedSurface translator;
            translator.SetPrecision(units_.tolerance);
            translator.SetMaxTol(widestGap);
            return translator.Init(bounded, process_, factors...) ? translator.Value() : TopoDS_Face();
        }
        const auto whole = Handle(StepGeom_Surface)::DownCast(entity);
        const Handle(Geom_Surface) surface =
            whole ? StepToGeom::MakeSurface(whole, factors...) : Handle(Geom_Surface)();
        return surface ? BRepBuilderAPI_MakeFace(surface, units_.tolerance).Shape() : TopoDS_Shape();
    }

    decltype(Brep::units) units_;
    std::unordered_map<int, Handle(Standard_Transient)> entities_;
    Handle(Transfer_TransientProcess) process_ = new Transfer_TransientProcess;
    StepToTopoDS_Tool shared_;
};

/// Reports up to a quarter.
Exact translated(const Brep& brep, const Report& report) {
    std::size_t count = 0;
    for (const std::vector<Brep::Face>& faces : brep.shells) {
        count += faces.size();
    }
    const BRep_Builder builder;
    TopoDS_Solid solid;
    TopoDS_Compound surfaces;
    builder.MakeSolid(solid);
    builder.MakeCompound(surfaces);
    Exact body{brep.solid ? TopoDS_Shape(solid) : TopoDS_Shape(surfaces), {}};

    Translator translator(brep);
    for (const std::vector<Brep::Face>& faces : brep.shells) {
        TopoDS_Shell shell;
        builder.MakeShell(shell);
        for (const auto& [id, reversed] : faces) {
            const TopoDS_Shape& face = body.faces.emplace_back(translator.face(id));
            if (!face.IsNull()) {
                builder.Add(shell, reversed ? face.Reversed() : face);
            }
            report(0.25 * static_cast<double>(body.faces.size()) / static_cast<double>(count));
        }
        if (shell.NbChildren() > 0) {
            shell.Closed(BRep_Tool::IsClosed(shell));
            builder.Add(body.shape, shell);
        }
    }
    return body;
}

/// Adds the seams and the curves on surfaces that STEP leaves out, and turns solids outward.
void mend(Exact& body, double tolerance, const Report& report) {
    const TopoDS_Shape mendable = withoutPerforated(body.shape);
    ShapeFix_Shape mender(mendable);
    mender.SetPrecision(tolerance);
    mender.SetMaxTolerance(widestGap);
    mender.FixWireTool()->FixSameParameterMode() = 0; // done once, for the whole shape
    mender.FixSolidTool()->CreateOpenSolidMode() = false;
    Stretch stretch(report, 0.25, 0.5);
    mender.Perform(stretch.Start());
    Exact mended{mendable.IsSame(body.shape) ? mender.Shape() : mender.Context()->Apply(body.shape), {}};
    for (const TopoDS_Shape& face : body.faces) {
        mended.faces.push_back(mender.Context()->Apply(face, TopAbs_FACE));
    }
    body = std::move(mended);
}

} // namespace

OpenCascade::OpenCascade() {
    OSD::SetSignal(false);
    Message::DefaultMessenger()->ChangePrinters().Clear();
    STEPControl_Controller::Init();
}

FaceMesh OpenCascade::mesh(const Brep& brep, const Fineness& fineness, const Report& report) const {
    std::unique_lock lock(translating_);
    Exact body = translated(brep, report);
    lock.unlock();
    survives([&] { mend(body, brep.units.tolerance, report); });
    return faceMeshOf(body, fineness, report);
}

} // namespace lariat::step
