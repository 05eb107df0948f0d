// From where the scene is seen, and what stands in the view. What a reader would refuse is left out: it must not cost
// the user the document.
#include "core/io/lariat/chunks.h"

namespace lariat {
namespace {

static_assert(sizeof(Box) == 6 * sizeof(double));

constexpr const char* impossibleView = QT_TRANSLATE_NOOP("lariat::Text", "the view is impossible");

void writeCamera(ByteWriter& out, const Camera& camera) {
    out.value(std::array{camera.eye, camera.target, camera.up});
    out.value(std::array{camera.fov, camera.height, camera.nearDepth, camera.farDepth});
}

Camera readCamera(ByteReader& in) {
    const auto [eye, target, up] = in.value<std::array<Vec3, 3>>();
    const auto [fov, height, nearDepth, farDepth] = in.value<std::array<double, 4>>();
    const Camera camera{eye, target, up, fov, height, nearDepth, farDepth};
    require(camera.valid(), impossibleView);
    return camera;
}

void writeSectionBox(ByteWriter& out, const std::optional<Section>& section) {
    const bool usable = section && section->inRange();
    out.value(usable);
    if (usable) {
        out.value(section->box);
    }
}

std::optional<Section> readSectionBox(ByteReader& in) {
    return in.choice(true) ? std::optional<Section>(in.value<Box>()) : std::nullopt;
}

void writeTurn(ByteWriter& out, const std::optional<Section>& section) {
    out.value(section && section->inRange() ? section->turn : Vec3(0.0));
}

void readTurn(ByteReader& in, std::optional<Section>& section) {
    const auto turn = in.value<Vec3>();
    if (section) {
        section->turn = turn;
        require(section->inRange(), impossibleView);
    }
}

void writeView(ByteWriter& out, const Contents& contents) {
    const bool hasCamera = contents.view && contents.view->camera.valid();
    out.value(hasCamera);
    if (hasCamera) {
        writeCamera(out, contents.view->camera);
        writeSectionBox(out, contents.view->section);
    }
}

void readView(ByteReader& in, Contents& contents) {
    if (in.choice(true)) {
        contents.view = {readCamera(in), readSectionBox(in)};
        require(!contents.view->section || contents.view->section->inRange(), impossibleView);
    }
}

void writeSectionTurn(ByteWriter& out, const Contents& contents) {
    writeTurn(out, contents.view ? contents.view->section : std::nullopt);
}

void readSectionTurn(ByteReader& in, Contents& contents) {
    std::optional<Section> nowhere;
    readTurn(in, contents.view ? contents.view->section : nowhere);
}

void writeNamedViews(ByteWriter& out, const Contents& contents) {
    std::vector<NamedView> views = contents.scene.views;
    std::erase_if(views, [](const NamedView& view) { return !view.camera.valid(); });
    out.count(views.size());
    for (const NamedView& view : views) {
        out.text(view.name);
        writeCamera(out, view.camera);
        writeSectionBox(out, view.section);
        out.array(view.hidden.toVector());
        writeTurn(out, view.section);
    }
}

void readNamedViews(ByteReader& in, Contents& contents) {
    for (std::uint32_t left = in.count(sizeof(Camera)); left > 0; --left) {
        NamedView view{in.text(), readCamera(in), readSectionBox(in), readNodeSet(in, contents.scene)};
        readTurn(in, view.section);
        contents.scene.views.push_back(std::move(view));
    }
}

bool isPossible(const Measurement& measurement) {
    return std::ranges::all_of(measurement.points, inRange);
}

std::vector<Measurement> possibleMeasurements(const Contents& contents) {
    std::vector<Measurement> measurements = contents.scene.measurements;
    std::erase_if(measurements, std::not_fn(isPossible));
    return measurements;
}

void writeMeasurements(ByteWriter& out, const Contents& contents) {
    const std::vector<Measurement> measurements = possibleMeasurements(contents);
    out.count(measurements.size());
    for (const Measurement& measurement : measurements) {
        out.value(measurement.kind);
        out.value(measurement.points);
    }
}

void readMeasurements(ByteReader& in, Contents& contents) {
    for (std::uint32_t left = in.count(sizeof(Measurement::points)); left > 0; --left) {
        const Measurement measurement{in.choice(Measurement::Diameter), in.value<std::array<Vec3, 3>>()};
        require(isPossible(measurement), QT_TRANSLATE_NOOP("lariat::Text", "a measurement is out of range"));
        contents.scene.measurements.push_back(measurement);
    }
}

void writeMeasuredObjects(ByteWriter& out, const Contents& contents) {
    for (const Measurement& measurement : possibleMeasurements(contents)) {
        out.value(measurement.objects);
    }
}

void readMeasuredObjects(ByteReader& in, Contents& contents) {
    for (Measurement& measurement : contents.scene.measurements) {
        measurement.objects = in.value<std::array<NodeId, 3>>();
        for (const NodeId id : measurement.objects) {
            require(id == none || (id < contents.scene.size() && contents.scene.meshIds.at(id) != none),
                    QT_TRANSLATE_NOOP("lariat::Text", "a measurement is on an object that is not there"));
        }
    }
}

} // namespace

const ChunkKind viewChunk{"view", writeView, readView};
const ChunkKind sectionTurnChunk{"turn", writeSectionTurn, readSectionTurn};
const ChunkKind measurementsChunk{"meas", writeMeasurements, readMeasurements};
const ChunkKind measuredObjectsChunk{"meon", writeMeasuredObjects, readMeasuredObjects};
const ChunkKind namedViewsChunk{"vews", writeNamedViews, readNamedViews};

} // namespace lariat
