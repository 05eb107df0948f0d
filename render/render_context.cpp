#include "render/render_context.h"

#include <QOpenGLContext>

namespace lariat {
namespace {

/// Lets depth run from 0 to 1 in clip space where the driver can, which makes a float depth buffer equally fine at
/// every distance.
bool useZeroToOneDepth() {
    const QOpenGLContext& context = *QOpenGLContext::currentContext();
    const auto clipControl =
        reinterpret_cast<void(QOPENGLF_APIENTRYP)(GLenum, GLenum)>(context.getProcAddress("glClipControl"));
    if (clipControl == nullptr || !context.hasExtension("GL_ARB_clip_control")) {
        return false;
    }
    constexpr GLenum zeroToOne = 0x935F;
    clipControl(GL_LOWER_LEFT, zeroToOne);
    return true;
}

} // namespace

RenderContext::RenderContext(const QualityLimits& quality)
    : gl(currentFunctions()), zeroToOne(useZeroToOneDepth()),
      budget(quality.refines ? DrawBudget() : DrawBudget(DrawBudget::atFirst)), cache(gl, quality.largestTexture),
      painter(gl, zeroToOne, cache), caps(gl, zeroToOne, cache) {}

} // namespace lariat
