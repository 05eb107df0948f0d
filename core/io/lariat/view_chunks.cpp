// From where the scene is seen, and what stands in the view. What a reader would refuse is left out: it must not cost
// the user the document.
//
// VIEW         view?, then a list of saved views: text name, view, list<id> hidden nodes
// view         f64[3] eye, target and up, f64 vertical field of view in degrees, orthographic height (0 for
//              perspective), near and far, section?
// section      f64[3] min and max, and f64[3] the degrees by which it is turned about its centre, about X, then Y, then
//              Z
// MEAS         list<measurement>
// measurement  u8 kind, f64[9] three points in the world: 0 a distance and 1 a gap, between the first two; 2 an angle
//              at the second; 3 a diameter, by the centre and two points a quarter turn apart. Then id[3]: the object
//              that each point follows, or none

#include "core/io/lariat/chunks.h"

namespace lariat {
namespace {

static_assert(sizeof(Box) == 6 * sizeof(double));

constexpr const char* impossibleView = QT_TRANSLATE_NOOP("lariat::Text", "the view is impossible");

void writeView(ByteWriter& out, const Camera& camera, const std::optional<Section>& section) {
    writeCamera(out, camera);
    const bool cuts = section && section->inRange();
    out.value(cuts);
    if (cuts) {
        out.value(section->box);
        out.value(section->turn);
    }
}

SavedView readView(ByteReader& in) {
    SavedView view{readCamera(in), readSectionBox(in)};
    if (view.section) {
        readTurn(in, view.section);
    }
    return view;
}

void writeViews(ByteWriter& out, const Contents& contents) {
    const bool hasCamera = contents.view && contents.view->camera.valid();
    out.value(hasCamera);
    if (hasCamera) {
        writeView(out, contents.view->camera, contents.view->section);
    }
    std::vector<NamedView> views = contents.scene.views;
    std::erase_if(views, [](const NamedView& view) { return !view.camera.valid(); });
    out.count(views.size());
    for (const NamedView& view : views) {
        out.text(view.name);
        writeView(out, view.camera, view.section);
        out.array(view.hidden.toVector());
    }
}

void readViews(ByteReader& in, Contents& contents) {
    if (in.choice(true)) {
        contents.view = readView(in);
    }
    for (std::uint32_t left = in.count(sizeof(Camera)); left > 0; --left) {
        const std::string name = in.text();
        const SavedView view = readView(in);
        contents.scene.views.push_back({name, view.camera, view.section, readNodeSet(in, contents.scene)});
    }
}

bool isPossible(const Measurement& measurement) {
    return std::ranges::all_of(measurement.points, inRange);
}

void writeMeasurements(ByteWriter& out, const Contents& contents) {
    std::vector<Measurement> measurements = contents.scene.measurements;
    std::erase_if(measurements, std::not_fn(isPossible));
    out.count(measurements.size());
    for (const Measurement& measurement : measurements) {
        out.value(measurement.kind);
        out.value(measurement.points);
        out.value(measurement.objects);
    }
}

void readMeasurements(ByteReader& in, Contents& contents) {
    for (std::uint32_t left = in.count(sizeof(Measurement::points)); left > 0; --left) {
        Measurement& measurement = contents.scene.measurements.emplace_back(readMeasurement(in));
        measurement.objects = in.value<std::array<NodeId, 3>>();
        for (const NodeId id : measurement.objects) {
            require(id == none || (id < contents.scene.size() && contents.scene.meshIds.at(id) != none),
                    QT_TRANSLATE_NOOP("lariat::Text", "a measurement is on an object that is not there"));
        }
    }
}

} // namespace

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

std::optional<Section> readSectionBox(ByteReader& in) {
    const std::optional<Section> section = in.choice(true) ? std::optional<Section>(in.value<Box>()) : std::nullopt;
    require(!section || section->inRange(), impossibleView);
    return section;
}

void readTurn(ByteReader& in, std::optional<Section>& section) {
    const auto turn = in.value<Vec3>();
    if (section) {
        section->turn = turn;
        require(section->inRange(), impossibleView);
    }
}

Measurement readMeasurement(ByteReader& in) {
    const Measurement measurement{in.choice(Measurement::Diameter), in.value<std::array<Vec3, 3>>()};
    require(isPossible(measurement), QT_TRANSLATE_NOOP("lariat::Text", "a measurement is out of range"));
    return measurement;
}

const ChunkKind viewsChunk{"VIEW", writeViews, readViews};
const ChunkKind measurementsChunk{"MEAS", writeMeasurements, readMeasurements};

} // namespace lariat
