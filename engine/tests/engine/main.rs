//! The public API, through `Headless`. Pictures are compared with arithmetic done on the CPU.

mod batching;
mod callbacks;
mod cameras;
mod gpu_objects;
mod images;
mod input;
mod materials;
mod outlines;
mod picture;
mod post_passes;
mod readme;
mod scene_file_errors;
mod scene_files;
mod sprites;
mod support;
mod transforms;
mod tree;
