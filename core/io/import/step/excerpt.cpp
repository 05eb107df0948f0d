#include "core/io/import/step/excerpt.h"

#include "core/io/import/part21/tokens.h"

namespace lariat::step {
namespace {

int idOf(const Entity& entity) {
    return static_cast<int>(entity.index()) + 1;
}

} // namespace

Excerpt::Excerpt(const File& file)
    : file_(file), text_("ISO-10303-21;HEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');"
                         "FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));ENDSEC;DATA;\n") {}

int Excerpt::add(const Entity& face) {
    // The second try keeps a face whose edges lead to a neighbour's missing surface.
    return tryAdding(face, Curves::All) || tryAdding(face, Curves::InSpace) ? idOf(face) : 0;
}

std::string Excerpt::finish() && {
    return std::move(text_) + "ENDSEC;END-ISO-10303-21;\n";
}

bool Excerpt::tryAdding(const Entity& face, Curves curves) {
    const std::size_t length = text_.size();
    std::vector<Entity> queue;
    if (written_.insert(face.index()).second) {
        queue.push_back(face);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        if (!write(queue[next], curves, queue)) {
            text_.resize(length);
            for (const Entity& entity : queue) {
                written_.erase(entity.index());
            }
            return false;
        }
    }
    return true;
}

bool Excerpt::write(Entity entity, Curves curves, std::vector<Entity>& queue) {
    using namespace part21;
    text_.append("#").append(std::to_string(idOf(entity))).append("=").append(entity.type());
    const std::string_view written = entity.written();
    const char* const end = written.data() + written.size();
    for (const char* at = written.data(); at < end;) {
        if (*at == '#') {
            std::optional<Entity> target = Value(&file_, at, end).target();
            if (target && curves == Curves::InSpace && target->isAnyOf({"SURFACE_CURVE", "SEAM_CURVE"})) {
                target = (*target)[schema::SurfaceCurve::Curve3D].target();
            }
            if (!target) {
                return false;
            }
            if (written_.insert(target->index()).second) {
                queue.push_back(*target);
            }
            text_.append("#").append(std::to_string(idOf(*target)));
            at = std::find_if_not(at + 1, end, isDigit);
        } else if (*at == '\'') {
            text_ += "''";
            at = afterString(at, end);
        } else if (const char* const next = afterBlanks(at, end); next != at) {
            at = next;
        } else {
            text_ += *at++;
        }
    }
    text_ += ";\n";
    return true;
}

} // namespace lariat::step
