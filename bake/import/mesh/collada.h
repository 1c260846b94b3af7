// A COLLADA file's elements, and the geometry that they describe.
#ifndef WENDI_BAKE_IMPORT_MESH_COLLADA_H
#define WENDI_BAKE_IMPORT_MESH_COLLADA_H

#include "bake/import/mesh/reader.h"

#include <libxml/hash.h>
#include <libxml/tree.h>

typedef struct wendi_collada {
    wendi_mesh_reader* reader;
    xmlHashTable* ids; // Elements by id and by name, as exporters give different kinds one id.
} wendi_collada;

typedef WENDI_ARRAY(double) wendi_numbers;

// Returns the root element.
xmlNode* wendi_collada_open(wendi_collada* file, wendi_mesh_reader* reader);

// Exporters repeat ids from mesh to mesh. This lets those within `element` win.
void wendi_collada_index(wendi_collada* file, xmlNode* element);

bool wendi_xml_is(const xmlNode* node, const char* name);

// These two take NULL, and give NULL or "" for what is absent.
xmlNode* wendi_xml_child(const xmlNode* element, const char* name);
const char* wendi_xml_attribute(const xmlNode* element, const char* name);

// The element called `name` that the URL leads to, or NULL. A "joint" is a node, by its sid.
xmlNode* wendi_collada_find(const wendi_collada* file, const char* url, const char* name);

// The same for an attribute's URL, which must lead to one.
xmlNode* wendi_collada_follow(wendi_collada* file, const xmlNode* element, const char* attribute,
                              const char* name);

// The <source> that one of the element's inputs names, or NULL.
xmlNode* wendi_collada_source(wendi_collada* file, const xmlNode* element, const char* semantic);

// All of an element's text, which may be changed.
char* wendi_collada_text(wendi_collada* file, const xmlNode* element);

// A word that is no number gives NaN.
wendi_numbers wendi_collada_numbers(wendi_collada* file, const xmlNode* element);
double wendi_collada_number(wendi_collada* file, const xmlNode* element, const char* attribute,
                            double fallback);

// Refuses an element that an inner <asset> gives another unit or up axis than the file's.
void wendi_collada_check_frame(wendi_collada* file, const xmlNode* element);

// A part, with the symbol of a material for each slot. `shape` is a geometry or a morph.
const wendi_mesh_instance* wendi_collada_mesh(wendi_collada* file, xmlNode* shape);

#define WENDI_EACH_CHILD(child, element)                                                           \
    for (xmlNode * (child) = xmlFirstElementChild((xmlNode*)(element)); child;                     \
         (child) = xmlNextElementSibling(child))

#define WENDI_COLLADA_REFUSE(file, element, format, ...)                                           \
    wendi_refuse_mesh((file)->reader, "line %ld: <%s> " format, xmlGetLineNo(element),             \
                      (const char*)(element)->name, __VA_ARGS__)

#endif
