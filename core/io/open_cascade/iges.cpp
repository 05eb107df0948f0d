#include "core/base/os/files.h"
#include "core/io/open_cascade/open_cascade.h"

#include <BRepBuilderAPI_Sewing.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <IGESBasic_Group.hxx>
#include <IGESBasic_SingularSubfigure.hxx>
#include <IGESBasic_SubfigureDef.hxx>
#include <IGESControl_Reader.hxx>
#include <IGESData_IGESModel.hxx>
#include <IGESGraph_Color.hxx>
#include <IGESToBRep.hxx>
#include <ShapeFix_Solid.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>
#include <TopoDS_Solid.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <gp_GTrsf.hxx>

namespace lariat::step {
namespace {

using IgesEntity = Handle(IGESData_IGESEntity);

constexpr int solidType = 186;
constexpr int faceType = 510;
constexpr double transferredShare = 0.5; ///< of the progress

/// Open CASCADE reads as much of a file as there is, and says nothing. Column 73 of each line names its section.
void requireWholeIges(const QByteArray& bytes) {
    const std::string_view text = viewOf(bytes);
    if (text.size() < 80 || text.substr(72, 4).find('S') == std::string_view::npos) {
        throw Error(Text::tr("It does not begin as an IGES file does. Binary and compressed IGES cannot be read."));
    }
    const std::string_view body = text.substr(0, text.find_last_of("0123456789"));
    if (!body.substr(0, body.find_last_not_of("0123456789 ") + 1).ends_with('T')) {
        throw cutShort();
    }
}

/// IGES mostly holds a solid as loose faces. This joins them, and turns those that close outward.
void sew(Exact& body, double resolution, const Report& report) {
    const double size = diagonalOf(body.shape);
    BRepBuilderAPI_Sewing sewing(std::clamp(resolution, 2e-5 * size, 2e-4 * size));
    for (const TopoDS_Shape& face : body.faces) {
        sewing.Add(face);
    }
    Stretch stretch(report, 0, 0.5);
    sewing.Perform(stretch.Start());

    const BRep_Builder builder;
    TopoDS_Compound all;
    builder.MakeCompound(all);
    for (TopExp_Explorer shell(sewing.SewedShape(), TopAbs_SHELL); shell.More(); shell.Next()) {
        builder.Add(all, BRep_Tool::IsClosed(shell.Current())
                             ? ShapeFix_Solid().SolidFromShell(TopoDS::Shell(shell.Current()))
                             : shell.Current());
    }
    for (TopExp_Explorer face(sewing.SewedShape(), TopAbs_FACE, TopAbs_SHELL); face.More(); face.Next()) {
        builder.Add(all, face.Current());
    }
    Exact sewn{all, {}};
    for (const TopoDS_Shape& face : body.faces) {
        sewn.faces.push_back(sewing.Modified(face));
    }
    body = std::move(sewn);
}

/// Subfigures, groups and solids become products. The loose faces of each are one body.
class IgesReader {
public:
    IgesReader(const Source& source, SceneBuilder& scene) : source_(source), scene_(scene) {}

    Model read() {
        std::vector<IgesEntity> roots;
        const std::string path = os::nativePath(source_.path).string(); // UTF-8 under MinGW, as Open CASCADE expects
        const bool loaded = survives([&] {
            if (reader_.ReadFile(path.c_str()) == IFSelect_RetDone) {
                for (int root = 1, count = reader_.NbRootsForTransfer(); root <= count; ++root) {
                    roots.push_back(IgesEntity::DownCast(reader_.RootForTransfer(root)));
                }
            }
        });
        if (!loaded || !reader_.IGESModel()) {
            throw Error(Text::tr("It is damaged: Open CASCADE cannot read it as IGES."));
        }
        const IGESData_GlobalSection& header = reader_.IGESModel()->GlobalSection();
        model_.unit = header.UnitValue() > 0 ? header.UnitValue() : 1;
        model_.roots = {productFor({}, {}, std::move(roots))};
        for (std::uint32_t product = 0; product < members_.size(); ++product) {
            fill(product);
        }

        std::vector<std::size_t> weights(exact_.size());
        std::ranges::transform(exact_, weights.begin(), [](const Exact& body) { return body.faces.size(); });
        const Fineness fineness(source_.options, model_.unit);
        shareOut(weights, source_.progress, transferredShare, [&](std::size_t body, const Report& report) {
            if (!TopExp_Explorer(exact_[body].shape, TopAbs_SOLID).More() && exact_[body].faces.size() > 1) {
                survives([&] { sew(exact_[body], header.Resolution() * model_.unit, report); });
            }
            const std::size_t lost = model_.bodies[body].facets.lostFaces;
            model_.bodies[body].facets = faceMeshOf(exact_[body], fineness, report);
            model_.bodies[body].facets.lostFaces += lost;
        });
        return std::move(model_);
    }

private:
    [[nodiscard]] std::string textOf(const Handle(TCollection_HAsciiString) & text) const {
        return text ? source_.decodeName(trimmed(text->ToCString())) : std::string();
    }

    std::uint32_t productFor(const IgesEntity& entity, std::string name, std::vector<IgesEntity> members) {
        const auto [known, isNew] = products_.try_emplace(entity.get(), model_.products.size());
        if (isNew) {
            model_.products.push_back({.name = std::move(name), .material = entity ? colourOf(entity) : none});
            members_.push_back(std::move(members));
        }
        return known->second;
    }

    template <class Holder>
    static std::vector<IgesEntity> membersOf(const Holder& holder) {
        std::vector<IgesEntity> members;
        for (int member = 1; member <= holder->NbEntities(); ++member) {
            members.push_back(IgesEntity::DownCast(holder->Value(member)));
        }
        return members;
    }

    Affine placementOf(const IgesEntity& entity) const {
        const gp_GTrsf location = entity->CompoundLocation();
        Affine placement;
        for (int row = 0; row < 3; ++row) {
            placement.translation[row] = location.Value(row + 1, 4) * model_.unit;
            for (int column = 0; column < 3; ++column) {
                placement.linear[column][row] = location.Value(row + 1, column + 1);
            }
        }
        return placement;
    }

    std::optional<Occurrence> occurrenceOf(const IgesEntity& entity, bool alone) {
        const std::string name = textOf(entity->NameValue());
        if (const auto instance = Handle(IGESBasic_SingularSubfigure)::DownCast(entity);
            instance && instance->Subfigure()) {
            const Handle(IGESBasic_SubfigureDef) figure = instance->Subfigure();
            const gp_XYZ offset = instance->Translation() * model_.unit;
            const Affine own{Mat3(instance->HasScaleFactor() ? instance->ScaleFactor() : 1),
                             {offset.X(), offset.Y(), offset.Z()}};
            const auto key = static_cast<Key>(reader_.Model()->Number(entity));
            if (const MaterialId material = colourOf(entity); material != none) {
                model_.repaints.push_back({{key}, 0, material});
            }
            const std::uint32_t product = products_.contains(figure.get())
                                              ? products_.at(figure.get())
                                              : productFor(figure, textOf(figure->Name()), membersOf(figure));
            return Occurrence{product, placementOf(entity) * own * placementOf(figure), name, key};
        }
        if (const auto group = Handle(IGESBasic_Group)::DownCast(entity)) {
            return Occurrence{productFor(entity, name, membersOf(group)), placementOf(entity)};
        }
        if (entity->TypeNumber() == solidType && (!alone || !name.empty()) && !products_.contains(entity.get())) {
            return Occurrence{productFor(entity, name, {entity})};
        }
        return std::nullopt;
    }

    void fill(std::uint32_t product) {
        const std::vector<IgesEntity> members = std::move(members_[product]);
        std::map<bool, std::uint32_t> bodies; // by whether they are hidden
        for (const IgesEntity& entity : members) {
            if (!entity) {
                continue;
            }
            if (std::optional<Occurrence> child = occurrenceOf(entity, members.size() == 1)) {
                model_.products[product].children.push_back(std::move(*child));
            } else if (IGESToBRep::IsTopoCurve(entity)) {
                ++model_.curves;
            } else if (IGESToBRep::IsTopoSurface(entity) || IGESToBRep::IsBRepEntity(entity)) {
                const bool hidden = entity->BlankStatus() == 1 && entity->SubordinateStatus() == 0;
                const auto [body, isNew] = bodies.try_emplace(hidden, exact_.size());
                if (isNew) {
                    TopoDS_Compound all;
                    BRep_Builder().MakeCompound(all);
                    exact_.push_back({all, {}});
                    model_.bodies.push_back({.hidden = hidden});
                    model_.products[product].bodies.push_back(body->second);
                }
                transfer(entity, exact_[body->second], model_.bodies[body->second]);
            }
        }
    }

    void transfer(const IgesEntity& entity, Exact& exact, Body& body) {
        TopoDS_Shape shape;
        const Report report = [&](double done) {
            const double reached = transferredShare * (mapped_ + done) / (reader_.Model()->NbEntities() + mapped_);
            source_.progress.report(reached);
        };
        survives([&] {
            Stretch stretch(report, 0, 1);
            shape = reader_.TransferEntity(entity, stretch.Start()) ? reader_.Shape(reader_.NbShapes()) : shape;
        });
        if (!TopExp_Explorer(shape, TopAbs_FACE).More()) {
            ++body.facets.lostFaces;
            return;
        }
        const Handle(Transfer_TransientProcess)& process = reader_.WS()->TransferReader()->TransientProcess();
        NumbersOfShapes colours; // of the faces of a solid
        for (; mapped_ < process->NbMapped(); ++mapped_) {
            const auto part = IgesEntity::DownCast(process->Mapped(mapped_ + 1));
            if (part && part->TypeNumber() == faceType) {
                const TopoDS_Shape face = TransferBRep::ShapeResult(process->MapItem(mapped_ + 1));
                if (face.IsNull()) {
                    ++body.facets.lostFaces;
                } else if (colourOf(part) != none) {
                    colours.Bind(face.Located({}), static_cast<int>(colourOf(part)));
                }
            }
        }
        BRep_Builder().Add(exact.shape, shape);
        const MaterialId whole = colourOf(entity);
        for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next()) {
            const int* const own = colours.Seek(face.Current().Located({}));
            exact.faces.push_back(face.Current());
            body.faceStyles.push_back({own != nullptr ? static_cast<MaterialId>(*own) : whole, own != nullptr});
        }
    }

    MaterialId colourOf(const IgesEntity& entity) {
        constexpr std::array<Vec3, 8> numbered{
            {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}};
        if (const auto colour = Handle(IGESGraph_Color)::DownCast(entity->Color())) {
            Vec3 percent;
            colour->RGBIntensity(percent.r, percent.g, percent.b);
            return scene_.addMaterial(materialOf(percent / 100.0, 1, textOf(colour->ColorName())));
        }
        const int number = entity->RankColor();
        return number >= 1 && number <= 8 ? scene_.addMaterial(materialOf(numbered.at(number - 1))) : none;
    }

    const Source& source_;
    SceneBuilder& scene_;
    IGESControl_Reader reader_;
    Model model_;
    std::map<const IGESData_IGESEntity*, std::uint32_t> products_;
    std::vector<std::vector<IgesEntity>> members_; ///< of each product
    std::vector<Exact> exact_;                     ///< of each body
    int mapped_ = 0;                               ///< how many of the entities that were transferred have been seen
};

} // namespace

Model OpenCascade::readIges(const Source& source, SceneBuilder& scene) const {
    requireWholeIges(source.bytes);
    return IgesReader(source, scene).read();
}

} // namespace lariat::step
