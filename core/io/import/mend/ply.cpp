#include "core/io/import/limits.h"
#include "core/io/import/mend/mend.h"
#include "core/io/import/mend/ply_data.h"

#include <algorithm>
#include <bit>

namespace lariat {
namespace {

constexpr std::array channelNames{"x", "y", "z", "nx", "ny", "nz", "s", "t", "red", "green", "blue", "alpha"};
constexpr std::size_t uvChannel = 6;
constexpr std::size_t colourChannel = 8;
constexpr std::size_t noChannel = channelNames.size();
using Vertex = std::array<float, noChannel>;
using Values = std::vector<std::vector<double>>;

std::size_t channelOf(const PlyData::Field& field) {
    static const std::map<std::string, std::string> aliases{
        {"u", "s"},
        {"v", "t"},
        {"texture_u", "s"},
        {"texture_v", "t"},
        {"texture_s", "s"},
        {"texture_t", "t"},
        {"r", "red"},
        {"g", "green"},
        {"b", "blue"},
        {"a", "alpha"},
        {"normal_x", "nx"},
        {"normal_y", "ny"},
        {"diffuse_red", "red"},
        {"diffuse_green", "green"},
        {"normal_z", "nz"},
        {"diffuse_blue", "blue"},
    };
    const std::string& name = aliases.contains(field.name) ? aliases.at(field.name) : field.name;
    return field.listLength ? noChannel : std::ranges::find(channelNames, name) - channelNames.begin();
}

/// Reads the whole file, and writes what it holds as the plain binary PLY that Assimp reads without fault.
class PlyMender {
public:
    explicit PlyMender(const Source& source) : source_(source), data_(source.bytes) {}

    Mended mend() {
        for (const PlyData::Element& element : data_.elements()) {
            channels_.clear();
            std::ranges::transform(element.fields, std::back_inserter(channels_), channelOf);
            for (std::size_t item = 0; item < element.count && !element.fields.empty(); ++item) {
                data_.read(element, values_);
                readItem(element);
            }
        }
        if (data_.hasSpareText()) {
            source_.warnings.add(Text::tr("It has more values than its header lists, so it may have been misread."));
        }
        source_.warnings.addBadIndices(badFaces_);
        if (vertices_.empty() || !present_[0] || (faceCount_ == 0 && badFaces_ > 0)) {
            throw badFaces_ > 0 ? Error(Text::tr("Every face has an index out of range.")) : noGeometry();
        }
        Mended mended{.format = Format::Ply, .extension = "ply", .bytes = write()};
        if (!data_.texture().empty() && present_[uvChannel]) {
            Material& material = mended.materials[""];
            material.colour = glm::vec4(1);
            material.textures[Material::BaseColour].image = source_.companions.image(toQString(data_.texture()));
        }
        return mended;
    }

private:
    [[nodiscard]] std::span<const double> field(const PlyData::Element& element, std::string_view prefix) const {
        const auto found =
            std::ranges::find_if(element.fields, [&](const auto& f) { return f.name.starts_with(prefix); });
        return found == element.fields.end() ? std::span<const double>() : values_[found - element.fields.begin()];
    }

    void readItem(const PlyData::Element& element) {
        if (element.name == "vertex") {
            setChannels(vertices_.emplace_back(Vertex{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1}), element, 0);
            stated_ = vertices_.size();
        } else if (element.name == "face") {
            if (std::ranges::none_of(element.fields, [](const auto& f) { return f.name.starts_with("vertex_ind"); })) {
                throw Error(Text::tr("Its faces have no property “vertex_indices”."));
            }
            addFace(element, field(element, "vertex_ind"));
        } else if (element.name == "edge" && !field(element, "vertex1").empty() && !field(element, "vertex2").empty()) {
            addFace(element, std::array{field(element, "vertex1")[0], field(element, "vertex2")[0]});
        } else if (element.name == "tristrips") {
            const std::span<const double> strip = field(element, "vertex_ind");
            for (std::size_t i = 0, start = 0; i < strip.size(); ++i) {
                if (strip[i] < 0) {
                    start = i + 1;
                } else if (const std::size_t odd = (i - start) % 2; i >= start + 2) {
                    addFace(element, std::array{strip[i - 2 + odd], strip[i - 1 - odd], strip[i]});
                }
            }
        }
    }

    void setChannels(Vertex& vertex, const PlyData::Element& element, std::size_t from) {
        for (std::size_t f = 0; f < channels_.size(); ++f) {
            if (const std::size_t channel = channels_[f]; channel >= from && channel != noChannel) {
                const PlyData::Type type = element.fields[f].type;
                const double full = type.size == 2 ? 65535 : 255;
                vertex[channel] = toFloat(values_[f][0] / (channel >= colourChannel && type.kind != 'f' ? full : 1));
                present_[channel] = true;
            }
        }
    }

    void addFace(const PlyData::Element& element, std::span<const double> indices) {
        if (!std::ranges::all_of(indices,
                                 [&](double index) { return index >= 0 && index < static_cast<double>(stated_); })) {
            ++badFaces_;
            return;
        }
        if (indices.empty()) {
            return;
        }
        const std::span<const double> uvs = field(element, "texcoord");
        const bool hasUvs = uvs.size() == 2 * indices.size();
        const bool hasColour = std::ranges::find(channels_, colourChannel) != channels_.end();
        limits::requireMeshElements(++faceCount_);
        faces_.push_back(static_cast<std::uint32_t>(indices.size()));
        for (std::size_t corner = 0; corner < indices.size(); ++corner) {
            faces_.push_back(static_cast<std::uint32_t>(indices[corner]));
            if (hasUvs || hasColour) { // they belong to this face alone
                Vertex own = vertices_[faces_.back()];
                setChannels(own, element, colourChannel);
                for (std::size_t axis = 0; hasUvs && axis < 2; ++axis) {
                    own[uvChannel + axis] = toFloat(uvs[2 * corner + axis]);
                    present_[uvChannel + axis] = true;
                }
                faces_.back() = static_cast<std::uint32_t>(vertices_.size());
                vertices_.push_back(own);
            }
        }
    }

    [[nodiscard]] QByteArray write() const {
        QByteArray out = "ply\nformat binary_";
        out += std::endian::native == std::endian::little ? "little_endian 1.0\n" : "big_endian 1.0\n";
        // Assimp takes a first byte of 0x0A for a part of the header's last line end. The pad is always zero.
        out += "element vertex " + QByteArray::number(vertices_.size()) + "\nproperty uchar pad\n";
        for (std::size_t channel = 0; channel < noChannel; ++channel) {
            if (present_[channel]) {
                out.append("property float ").append(channelNames[channel]).append('\n');
            }
        }
        if (faceCount_ > 0) {
            out += "element face " + QByteArray::number(faceCount_) + "\nproperty list uint uint vertex_indices\n";
        }
        out += "end_header\n";
        for (const Vertex& vertex : vertices_) {
            out += '\0';
            for (std::size_t channel = 0; channel < noChannel; ++channel) {
                if (present_[channel]) {
                    out.append(reinterpret_cast<const char*>(&vertex[channel]), sizeof(float));
                }
            }
        }
        return out.append(reinterpret_cast<const char*>(faces_.data()), std::ssize(faces_) * 4);
    }

    const Source& source_;
    PlyData data_;
    Values values_;
    std::vector<std::size_t> channels_; ///< of the current element's fields
    std::array<bool, noChannel> present_{};
    std::vector<Vertex> vertices_;
    std::size_t stated_ = 0;           ///< how many of the vertices are the file's own
    std::vector<std::uint32_t> faces_; ///< each as its length and its indices
    std::size_t faceCount_ = 0;
    std::size_t badFaces_ = 0;
};

} // namespace

Mended mendPly(const Source& source) {
    return PlyMender(source).mend();
}

} // namespace lariat
