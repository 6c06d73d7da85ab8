// axmol packs arrays into vec4s for std140. Here they are plain arrays, set by a flat list of the same numbers.
#define vfloat_def(name, count) float name[count]
#define vvec2_def(name, count) vec2 name[count]
#define vvec3_def(name, count) vec3 name[count]
#define vfloat_at(name, index) name[index]
#define vvec2_at vfloat_at
#define vvec3_at vfloat_at
