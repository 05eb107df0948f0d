#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// Knows one format and the builder, and nothing else.
using Reader = void (*)(const Source&, SceneBuilder&);

/// The extensions that have a reader of their own, in lower case and without the dot.
[[nodiscard]] QStringList ownExtensions();

/// Reads a model with the reader for its extension, or with the one that its options ask for.
/// Throws `Error` with the cause.
[[nodiscard]] SceneData readModel(const Source& source);

/// Imports a model in this process, which a bad file can crash or hang: all but the helper and tests want `load`.
/// Throws `Error` with the cause. LC_NUMERIC must be "C".
[[nodiscard]] Contents importModel(const QString& path, const ImportOptions& options, Progress& progress,
                                   Warnings& warnings, Cleanup cleanup = Cleanup::Free,
                                   const step::Kernel* kernel = nullptr);

/// Reads glTF 2, as text or binary. Version 1 goes on to Assimp.
void readGltf(const Source& source, SceneBuilder& scene);

/// Wavefront OBJ, with the MTL libraries that it names.
void readObj(const Source& source, SceneBuilder& scene);

/// AutoCAD's DXF as text: its meshes, faces and lines, with their blocks and layers.
void readDxf(const Source& source, SceneBuilder& scene);

/// Stanford PLY, as text or binary.
void readPly(const Source& source, SceneBuilder& scene);

/// STL, as text or binary.
void readStl(const Source& source, SceneBuilder& scene);

/// Reads 3MF, with its materials and production extensions and what slicers' projects say of their parts.
void readThreeMf(const Source& source, SceneBuilder& scene);

/// IFC2X3, IFC4 and IFC4X3 as STEP text, plain or zipped.
void readIfc(const Source& source, SceneBuilder& scene);

/// STEP, plain or packed with gzip or zip. Exact shapes need `source.kernel`. A file that is really IFC is read so.
void readStep(const Source& source, SceneBuilder& scene);

/// Needs `source.kernel`.
void readIges(const Source& source, SceneBuilder& scene);

/// The general reader: FBX, Collada and all else that Assimp reads. LC_NUMERIC must be "C".
void readWithAssimp(const Source& source, SceneBuilder& scene);

/// The extensions that Assimp has a reader for, in lower case and without the dot.
[[nodiscard]] QStringList assimpExtensions();

} // namespace lariat
