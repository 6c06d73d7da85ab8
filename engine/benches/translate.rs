//! Measures what translating a shader costs, and how that grows with its size. The driver's compile time is left out.

use husk2d::{Assets, ProgramSource, Result};
use husk2d_shaders::GALLERY;
use std::time::{Duration, Instant};

const ROUNDS: usize = 31;
const HELPER_COUNTS: [usize; 3] = [10, 100, 1000];

fn median_time(text: &str) -> Result<Duration> {
    let source = ProgramSource::text("bench", text);
    let time = |_| {
        let start = Instant::now();
        source.translate(&Assets::default()).map(|_| start.elapsed())
    };
    let mut times = (0..ROUNDS).map(time).collect::<Result<Vec<_>>>()?;
    Ok(*times.select_nth_unstable(ROUNDS / 2).1)
}

/// An effect with `count` helper functions. Each adds a property, a uniform, a switch and a macro, and calls the
/// previous helper so that no helper is dropped as unused.
fn effect_with_helpers(count: usize) -> String {
    let each = |part: fn(usize) -> String| (1..=count).map(part).collect::<String>();
    let properties = each(|i| format!("        level{i}: {{ value: 0.5, editor: {{ range: [0, 1] }} }}\n"));
    let helpers = each(|i| {
        format!(
            "uniform Block{i} {{ float level{i}; }};
            #define SCALE{i}(x) ((x) * level{i})
            vec4 helper{i}(vec2 at) {{
                #if MIRROR{i}
                    at.x = 1.0 - at.x;
                #endif
                return mix(helper{}(at), texture(cc_spriteTexture, SCALE{i}(at)), saturate(cc_time.x));
            }}\n",
            i - 1
        )
    });
    format!(
        "CCEffect %{{\n  techniques:\n  - passes:\n    - vert: vs\n      frag: fs:frag\n      properties:\n{properties}}}%
        CCProgram fs %{{
            #include <common/common-define>
            in vec2 v_uv;
            vec4 helper0(vec2 at) {{ return vec4(0.0); }}
            {helpers}
            vec4 frag() {{ return helper{count}(v_uv); }}
        }}%"
    )
}

fn main() -> Result {
    for sample in &GALLERY {
        let milliseconds = median_time(sample.source)?.as_secs_f64() * 1000.0;
        println!("{:<16} {:>7} bytes {milliseconds:7.2} ms", sample.name, sample.source.len());
    }
    let mut smallest_rate = None;
    for count in HELPER_COUNTS {
        let text = effect_with_helpers(count);
        let milliseconds = median_time(&text)?.as_secs_f64() * 1000.0;
        let rate = milliseconds / text.len() as f64;
        let name = format!("{count} helpers");
        let ratio = rate / *smallest_rate.get_or_insert(rate);
        println!("{name:<16} {:>7} bytes {milliseconds:7.2} ms {ratio:5.2}× the first's time a byte", text.len());
    }
    Ok(())
}
