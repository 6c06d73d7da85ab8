//! The public API, through `Headless`. Pictures are compared with arithmetic done on the CPU.

mod batching;
mod callbacks;
mod cameras;
mod chunks;
mod dialects;
mod effects;
mod gpu_objects;
mod hot_reload;
mod images;
mod input;
mod mangled_shaders;
mod materials;
mod outline_distances;
mod outline_fields;
mod outlines;
mod picture;
mod post_passes;
mod readme;
mod recipes;
mod scene_file_errors;
mod scene_files;
mod shader_errors;
mod sprites;
mod support;
mod transforms;
mod tree;
