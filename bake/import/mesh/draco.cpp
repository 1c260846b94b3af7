#include "bake/import/mesh/draco.h"

#include <draco/compression/decode.h>

void* wendi_draco_decode(const char* bytes, size_t size, uint32_t* points, uint32_t* triangles) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(bytes, size);
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok()) return nullptr;
        *points = decoded.value()->num_points();
        *triangles = decoded.value()->num_faces();
        return std::move(decoded).value().release();
    } catch (const std::exception&) {
        return nullptr;
    }
}

void wendi_draco_release(void* mesh) {
    delete static_cast<draco::Mesh*>(mesh);
}

void wendi_draco_corners(const void* mesh, double* corners) {
    const auto* own = static_cast<const draco::Mesh*>(mesh);
    for (draco::FaceIndex face(0); face < own->num_faces(); ++face)
        for (draco::PointIndex point : own->face(face)) *corners++ = point.value();
}

bool wendi_draco_attribute(const void* mesh, uint32_t id, uint32_t width, double* values) {
    const auto* own = static_cast<const draco::Mesh*>(mesh);
    const draco::PointAttribute* attribute = own->GetAttributeByUniqueId(id);
    if (attribute == nullptr) return false;
    for (draco::PointIndex point(0); point < own->num_points(); ++point, values += width)
        if (!attribute->ConvertValue(attribute->mapped_index(point), static_cast<int8_t>(width),
                                     values))
            return false;
    return true;
}
