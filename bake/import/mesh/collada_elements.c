#include "bake/import/mesh/collada.h"

#include <libxml/parserInternals.h>

#include <math.h>
#include <string.h>

static void release_parser(void* parser) {
    xmlFreeDoc(((xmlParserCtxt*)parser)->myDoc);
    xmlFreeParserCtxt(parser);
}

static void release_ids(void* ids) {
    xmlHashFree(ids, NULL);
}

xmlNode* wendi_collada_open(wendi_collada* file, wendi_mesh_reader* reader) {
    enum { PIECE_BYTES = 1 << 30 };
    *file = (wendi_collada){reader, xmlHashCreate(0)};
    wendi_hold(reader, file->ids, release_ids);
    wendi_file text = wendi_mesh_text(reader).file;
    xmlParserCtxt* parser = xmlCreatePushParserCtxt(NULL, NULL, NULL, 0, NULL);
    wendi_hold(reader, parser, release_parser);
    xmlCtxtUseOptions(parser, XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_BIG_LINES |
                                  XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_IGNORE_ENC);
    parser->sax->entityDecl = NULL; // Entities can expand without end.
    // Exporters declare UTF-8 and then write names in the system's code page. In Latin-1 every
    // byte passes.
    xmlSwitchEncoding(parser, XML_CHAR_ENCODING_8859_1);
    for (size_t at = 0; at < text.size; at += PIECE_BYTES)
        xmlParseChunk(parser, text.bytes + at,
                      text.size - at < PIECE_BYTES ? (int32_t)(text.size - at) : PIECE_BYTES, 0);
    const char* hint = parser->wellFormed ? WENDI_CUT_SHORT : "export it again";
    xmlParseChunk(parser, NULL, 0, 1);
    const xmlError* fault = xmlCtxtGetLastError(parser);
    wendi_require_memory(reader, !fault || fault->code != XML_ERR_NO_MEMORY);
    if (!parser->wellFormed && fault)
        wendi_refuse_mesh(reader, "line %d is not XML (%.*s); %s", fault->line,
                          (int32_t)strcspn(fault->message, "\n"), fault->message, hint);
    xmlNode* root = xmlDocGetRootElement(parser->myDoc);
    if (!parser->wellFormed || !wendi_xml_is(root, "COLLADA"))
        wendi_refuse_mesh(reader, "this is not COLLADA");
    wendi_collada_index(file, root);
    return root;
}

static void enter(wendi_collada* file, const char* id, const xmlChar* kind, xmlNode* element) {
    wendi_require_memory(file->reader, !*id || xmlHashUpdateEntry2(file->ids, (const xmlChar*)id,
                                                                   kind, element, NULL) == 0);
}

static void index_within(wendi_collada* file, xmlNode* element, uint32_t depth) {
    wendi_enter_node(file->reader, depth);
    enter(file, wendi_xml_attribute(element, "id"), element->name, element);
    if (wendi_xml_is(element, "node"))
        enter(file, wendi_xml_attribute(element, "sid"), (const xmlChar*)"joint", element);
    WENDI_EACH_CHILD(child, element) index_within(file, child, depth + 1);
}

void wendi_collada_index(wendi_collada* file, xmlNode* element) {
    index_within(file, element, 1);
}

bool wendi_xml_is(const xmlNode* node, const char* name) {
    return node && xmlStrEqual(node->name, (const xmlChar*)name);
}

xmlNode* wendi_xml_child(const xmlNode* element, const char* name) {
    WENDI_EACH_CHILD(child, element) {
        if (wendi_xml_is(child, name)) return child;
    }
    return NULL;
}

const char* wendi_xml_attribute(const xmlNode* element, const char* name) {
    const xmlAttr* found = xmlHasProp(element, (const xmlChar*)name);
    bool has_text =
        found && found->type == XML_ATTRIBUTE_NODE && found->children && found->children->content;
    return has_text ? (const char*)found->children->content : "";
}

xmlNode* wendi_collada_find(const wendi_collada* file, const char* url, const char* name) {
    return xmlHashLookup2(file->ids, (const xmlChar*)url + (*url == '#'), (const xmlChar*)name);
}

xmlNode* wendi_collada_follow(wendi_collada* file, const xmlNode* element, const char* attribute,
                              const char* name) {
    const char* url = wendi_xml_attribute(element, attribute);
    xmlNode* found = wendi_collada_find(file, url, name);
    if (!found)
        WENDI_COLLADA_REFUSE(file, element,
                             "needs the <%s> \"%s\", which is not in the file; export it again, "
                             "as one file",
                             name, url);
    return found;
}

char* wendi_collada_text(wendi_collada* file, const xmlNode* element) {
    char* text = (char*)(element ? xmlNodeGetContent(element) : xmlCharStrdup(""));
    wendi_hold(file->reader, text, xmlFree);
    wendi_spend(file->reader, strlen(text));
    return text;
}

static wendi_numbers parse_numbers(wendi_collada* file, char* text) {
    // Some exporters follow the system's locale. Only spaces part numbers, so a comma is a point.
    for (char* at = text; (at = strchr(at, ','));) *at = '.';
    wendi_numbers numbers = {0};
    for (const char* end = text; *(end += strspn(end, " \t\r\n"));) {
        const char* begin = end;
        end += strcspn(end, " \t\r\n");
        double number = 0;
        WENDI_APPEND(file->reader, numbers, wendi_parse_number(begin, end, &number) ? number : NAN);
    }
    return numbers;
}

double wendi_collada_number(wendi_collada* file, const xmlNode* element, const char* attribute,
                            double fallback) {
    const char* text = wendi_xml_attribute(element, attribute);
    char* copy = wendi_scratch(file->reader, strlen(text) + 1, 1);
    wendi_numbers numbers = parse_numbers(file, memcpy(copy, text, strlen(text) + 1));
    return numbers.count ? numbers.items[0] : fallback;
}

wendi_numbers wendi_collada_numbers(wendi_collada* file, const xmlNode* element) {
    return parse_numbers(file, wendi_collada_text(file, element));
}

xmlNode* wendi_collada_source(wendi_collada* file, const xmlNode* element, const char* semantic) {
    WENDI_EACH_CHILD(input, element) {
        if (strcmp(wendi_xml_attribute(input, "semantic"), semantic) == 0)
            return wendi_collada_follow(file, input, "source", "source");
    }
    return NULL;
}
