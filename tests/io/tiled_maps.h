// Small Tiled maps, as text.
#ifndef WEND_TESTS_TILED_MAPS_H
#define WEND_TESTS_TILED_MAPS_H

// Maps of 3 x 2 tiles of 10 pixels.
#define HEAD "<map width='3' height='2' tilewidth='10' tileheight='10'>\n"
#define MAP(inside) HEAD inside "</map>"
#define DATA(form, data) MAP("<layer name='Collision'><data " form ">" data "</data></layer>")
#define LAYER(more, csv) "<layer " more "><data encoding='csv'>" csv "</data></layer>"
#define WALLS(objects) "<objectgroup name='Collisions'>" objects "</objectgroup>"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define MARKED(name, value)                                                                        \
    MAP("<layer>" PROPERTY(name, value) "<data encoding='csv'>1,0,0,0,0,0</data></layer>")
#define JSON_MAP(inside)                                                                           \
    "{\"width\":3,\"height\":2,\"tilewidth\":10,\"tileheight\":10,\n" inside "}"

#endif
