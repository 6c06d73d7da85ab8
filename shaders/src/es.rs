//! Turns a stage of GLSL 330 into GLSL ES 3.00, for OpenGL ES and WebGL 2.

use crate::emit::VERSION;

/// Desktop GL computes everything in full precision. No line is added, so a driver's line numbers fit both versions.
const HEADER: &str = "#version 300 es\n\
    precision highp float; precision highp int; precision highp sampler2D; precision highp isampler2D; ";

/// `glsl` starts with its `#version` line, and has no directive on the next.
pub fn to_glsl_es(glsl: &str) -> String {
    [HEADER, glsl.strip_prefix(VERSION).and_then(|rest| rest.strip_prefix('\n')).unwrap_or(glsl)].concat()
}
